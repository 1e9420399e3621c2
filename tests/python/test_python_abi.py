"""The package's declarations, held against the headers and the C compiler."""

import ctypes
import re
import subprocess

import podfmt
from harness import ROOT
from podfmt import (
    _about,
    _build,
    _calls,
    _convert,
    _fields,
    _library,
    _modding,
    _records,
    _scene,
    _structs,
    _task,
)

HEADERS = re.sub(
    r"/\*.*?\*/",
    "",
    "".join(path.read_text() for path in (ROOT / "include/podfmt").glob("*.h")),
    flags=re.S,
)
FUNCTIONS = dict(re.findall(r"PODFMT_API [^;(#]*\b(podfmt_\w+)\(([^)]*)\);", HEADERS))
STRUCTURES = {
    "podfmt" + re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), name): structure
    for name, structure in vars(_structs).items()
    if isinstance(structure, type) and hasattr(structure, "_fields_")
}


def in_c(expressions, folder):
    lines = "".join(f'printf("%lld\\n", (long long)({each}));\n' for each in expressions)
    source = f"#include <podfmt/exchange.h>\n#include <stdio.h>\nint main(void) {{\n{lines}}}\n"
    compiler = ["cc", f"-I{ROOT}/include", "-xc", "-", "-o", folder / "print"]
    subprocess.run(compiler, input=source, text=True, check=True)
    values = subprocess.check_output([folder / "print"]).split()
    return dict(zip(expressions, map(int, values), strict=True))


def test_structures_have_the_sizes_and_offsets_of_c(tmp_path):
    declared = set(re.findall(r"typedef struct (\w+) \{", HEADERS))
    assert declared == {*STRUCTURES, "podfmt_vec3"}
    ours = {"sizeof(podfmt_vec3)": ctypes.sizeof(_structs.Vec3)}
    for name, structure in STRUCTURES.items():
        ours[f"sizeof({name})"] = ctypes.sizeof(structure)
        for member, _ in structure._fields_:
            ours[f"offsetof({name}, {member})"] = getattr(structure, member).offset
            ours[f"sizeof((({name} *)0)->{member})"] = getattr(structure, member).size
    assert ours == in_c(ours, tmp_path)


def test_constants_have_the_values_of_c(tmp_path):
    ours = {"PODFMT_FX_ONE": _structs.FX_ONE}
    for prefix, members in {
        "ERROR": podfmt.Code.__members__,
        "SHADING": podfmt.Shading.__members__,
        "FACE": podfmt.FaceFlags.__members__,
        "MATERIAL": podfmt.MaterialFlags.__members__,
        "OPTION": _calls.OPTIONS,
        "ROLE": {name: number for number, name in _scene.ROLES.items()},
        "VISIT": {name: getattr(_fields, name) for name in ("ITSELF", "MEMBERS", "LEAVES", "ALL")},
        "TRAIT": podfmt.Traits.__members__,
        "LEVEL": {name: number for number, name in enumerate(_task.LEVELS)},
        "CHANGE": {name: number for number, name in enumerate(_about.CHANGES)},
    }.items():
        group = {
            f"PODFMT_{prefix}_{name.upper().replace('-', '_')}": members[name] for name in members
        }
        assert set(group) == set(re.findall(rf"(PODFMT_{prefix}_\w+) = (?!PODFMT)", HEADERS))
        ours |= group
    for module in (_build, _convert, _modding, _records, _scene):
        for name, value in vars(module).items():
            if re.match("(GIVES|FIELD|PICTURE|SET|ADD)_", name):
                ours[f"PODFMT_{name}"] = value
    assert ours == in_c(ours, tmp_path)


def test_every_function_is_declared_with_as_many_arguments_as_in_c():
    # The first is of no use in Python, and others do what the rest do.
    spare = {"options_set_allocator", "save_memory", "get_text", "get_bytes", "set_int", "version"}
    spare |= {"options_copy", "options_chosen", "status_name", "image_new"}
    # These are only handed back to the library.
    spare |= {"find_texture", "simplify"}
    assert len(FUNCTIONS) > 80
    for name, arguments in FUNCTIONS.items():
        if name.removeprefix("podfmt_") not in spare:
            count = 0 if arguments == "void" else arguments.count(",") + 1
            library = _library.lib if hasattr(_library.lib, name) else _library.exchange()
            assert len(getattr(library, name).argtypes) == count, name


def test_every_callback_and_accessor_has_its_python_name():
    for name in FUNCTIONS:
        if name.startswith("podfmt_reader_on_"):
            assert name.removeprefix("podfmt_reader_") in podfmt.stream.__kwdefaults__
    for name in (*_library.LISTS, *_library.RECORDS):
        assert callable(getattr(podfmt.File, name))


def test_everything_public_has_a_docstring():
    for name in set(podfmt.__all__) - {"KINDS", "ArrayLike", "Source", "Folder"}:
        thing = getattr(podfmt, name)
        assert thing.__doc__ and not thing.__doc__.startswith(f"{name}("), name
        for member, value in vars(thing).items():
            if not member.startswith("_") and (callable(value) or isinstance(value, property)):
                assert value.__doc__, f"{name}.{member}"
