"""What export writes, and what import makes of the folder as a whole."""

import resource
import shutil

import pytest
from exported import BANK, CAR, CAR_LIST, DICTIONARY, PICTURES, TRACK, Exported
from harness import DATA, each, samples, viewer


def contents(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


@each(samples())
def test_untouched_folder_gives_the_original(tmp_path, sample):
    """Nothing is applied, so it is file.json alone that gives it."""
    exported = Exported(tmp_path, sample.path)
    said = exported.build().out
    assert exported.out.read_bytes() == sample.path.read_bytes()
    assert "nothing changed" in said and "applied" not in said


@pytest.mark.parametrize("original", [CAR, TRACK, BANK, DICTIONARY, PICTURES])
def test_file_json_needs_no_other_file(tmp_path, original):
    exported = Exported(tmp_path, original)
    for path in set(exported.folder.iterdir()) - {exported / "file.json"}:
        path.unlink()
    assert exported.gives_the_original()


@pytest.mark.parametrize(
    "original, names",
    [
        (
            CAR,
            {"model.glb", "model-set1.glb", "model-set2.glb", "page-0.png", "page-0-outlines.png"},
        ),
        (PICTURES, {f"picture-{i}.png" for i in range(6)}),
        (BANK, {f"sound-{i}-{j}.wav" for i in range(3) for j in range(2)}),
        (DATA / "still.BBM", {"bitmap.png"}),
        (DICTIONARY, {"text.txt"}),
        (CAR_LIST, {"text.txt"}),
        (DATA / "replay.SEQ", set()),
    ],
)
def test_folder_has_a_file_for_each_thing(tmp_path, original, names):
    assert set(contents(Exported(tmp_path, original).folder)) == names | {"file.json"}


def test_container_of_unknown_contents_goes_through(tmp_path):
    payload = bytes(range(8, 252)) + bytes(8)
    words = [256, 0] + [int.from_bytes(payload[i : i + 4], "little") for i in range(0, 244, 4)]
    block = [word ^ 0x1234 for word in words] + [sum(words) % 2**32]
    original = tmp_path / "FONT.BF"
    original.write_bytes(b"".join(word.to_bytes(4, "little") for word in block))
    exported = Exported(tmp_path, original)
    assert exported.json["kind"] == "container"
    assert exported.gives_the_original()


def test_several_files_get_a_folder_each_even_with_one_name(tmp_path):
    for folder, original in (("a", CAR_LIST), ("b", DATA / "CIRCUITS.BIN")):
        (tmp_path / "data" / folder).mkdir(parents=True)
        shutil.copy(original, tmp_path / "data" / folder / "LIST.BIN")
    (tmp_path / "data" / "readme.txt").write_text("not a game file")
    viewer("export", "--all", tmp_path / "all", "--data", tmp_path / "data")
    viewer("export", "a/list", "b/list", tmp_path / "named", "--data", tmp_path / "data")
    assert contents(tmp_path / "all") == contents(tmp_path / "named")
    assert sorted(path.name for path in (tmp_path / "all").iterdir()) == ["LIST.BIN", "LIST.BIN-2"]
    assert viewer("import", tmp_path / "all/LIST.BIN", "-").bytes == CAR_LIST.read_bytes()


def test_damaged_file_fails_alone_among_several(tmp_path):
    (tmp_path / "CUT.BV4").write_bytes(CAR.read_bytes()[:20000])
    result = viewer("export", tmp_path / "CUT.BV4", BANK, tmp_path / "out", status=1)
    assert "CUT.BV4" in result.err
    assert [path.name for path in (tmp_path / "out").iterdir()] == [BANK.name]


@pytest.mark.parametrize(
    "words", [[CAR], [CAR, "out", "--all"], [CAR, "out", "--format=fbx"], [CAR, "out", "--lod=3"]]
)
def test_wrong_call_writes_nothing(tmp_path, words):
    viewer("export", *words, status=2, cwd=tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_file_from_a_pipe_is_exported(tmp_path):
    viewer("export", "-", tmp_path / "out", stdin=CAR.read_bytes())
    assert viewer("import", tmp_path / "out", "-").bytes == CAR.read_bytes()


def test_edits_are_replaced_only_with_force(tmp_path):
    exported = Exported(tmp_path, CAR)
    (exported / "page-0.png").write_bytes(b"a day's work")
    before = contents(exported.folder)
    assert "--force" in viewer("export", CAR, exported.folder, status=1).err
    assert contents(exported.folder) == before
    viewer("export", CAR, exported.folder, "--force")
    assert exported.gives_the_original()
    assert "--force" in viewer("import", exported.folder, exported.out, status=1).err


def test_force_removes_only_the_untouched_files_of_the_earlier_export(tmp_path):
    exported = Exported(tmp_path, PICTURES)
    (exported / "picture-1.png").write_bytes(b"a day's work")
    (exported / "notes.md").write_bytes(b"mine")
    viewer("export", CAR_LIST, exported.folder, "--force")
    assert set(contents(exported.folder)) == {"file.json", "text.txt", "picture-1.png", "notes.md"}


def test_import_refuses_an_extension_that_contradicts_the_file(tmp_path):
    viewer("import", Exported(tmp_path, CAR).folder, tmp_path / "CAR.BV3", status=2)
    assert not (tmp_path / "CAR.BV3").exists()


def full_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (40000, 40000))


@pytest.mark.posix("a limit on a file's size")
def test_full_disk_leaves_everything_as_it_was(tmp_path):
    exported = Exported(tmp_path, CAR)
    with exported.painting() as page:
        page.putpixel((0, 0), (255, 0, 255))
    shutil.copy(CAR, exported.out)
    before = contents(tmp_path), set(tmp_path.rglob("*"))
    for words in (
        ["export", CAR, tmp_path / "new" / "folder"],
        ["export", CAR, exported.folder],
        ["import", exported.folder, exported.out],
    ):
        assert "cannot be written" in viewer(*words, "--force", status=1, preexec_fn=full_disk).err
        assert (contents(tmp_path), set(tmp_path.rglob("*"))) == before


def test_importing_twice_into_the_folder_itself_gives_the_same(tmp_path):
    exported = Exported(tmp_path, CAR)
    with exported.painting() as page:
        page.putpixel((0, 0), (255, 0, 255))
    viewer("import", exported.folder, exported / "ONE.BV4")
    viewer("import", exported.folder, exported / "TWO.BV4")
    assert (exported / "ONE.BV4").read_bytes() == (exported / "TWO.BV4").read_bytes()
    assert (exported / "ONE.BV4").read_bytes() != CAR.read_bytes()


def test_editors_own_files_pass_and_other_pictures_get_a_warning(tmp_path):
    exported = Exported(tmp_path, CAR)
    for name in ("Thumbs.db", "._page-0.png", "page-0.xcf", "page-0.png~", "photo.jpg"):
        (exported / name).write_bytes(b"x")
    (exported / "old").mkdir()
    lines = [line for line in exported.build().err.splitlines() if "not applied" in line]
    assert len(lines) == 1 and "photo.jpg" in lines[0]


def test_second_copy_of_file_json_gets_a_warning(tmp_path):
    exported = Exported(tmp_path, CAR)
    (exported / "file (1).json").write_text("{}")
    assert "file (1).json: it is no part of the export" in exported.build().err


@pytest.mark.parametrize("name", ["red.png", "page-0 (1).png", "page-0.png.png", "page-0.bmp"])
def test_renamed_picture_is_an_error_that_gives_the_name_to_use(tmp_path, name):
    exported = Exported(tmp_path, CAR)
    (exported / "page-0.png").rename(exported / name)
    assert f"{name}: import does not read this name; save it as page-0.png" in exported.refusal()


def test_picture_saved_in_another_format_beside_the_untouched_one_is_an_error(tmp_path):
    exported = Exported(tmp_path, CAR)
    (exported / "page-0.jpg").write_bytes(b"x")
    assert "save it as page-0.png" in exported.refusal()


def test_name_in_another_letter_case_is_applied(tmp_path):
    exported = Exported(tmp_path, CAR)
    with exported.painting() as page:
        page.putpixel((0, 0), (255, 0, 255))
    (exported / "page-0.png").rename(exported / "Page-0.PNG")
    assert "textures.pages[0], 1 pixel" in exported.build().out


def test_folder_without_file_json_is_named(tmp_path):
    assert "no file.json" in viewer("import", tmp_path, tmp_path / "A.BV4", status=1).err


@pytest.mark.parametrize("beside", [False, True])
def test_changed_car_reminds_once_of_its_other_version(tmp_path, beside):
    shutil.copy(CAR, tmp_path / "ARC.BV4")
    shutil.copy(DATA / "car-v3-oem.BV3", tmp_path / "ARC.BV3")
    exported = Exported(tmp_path, tmp_path / "ARC.BV4")
    assert "ARC.BV3" not in exported.build().err
    with exported.editing_fields() as fields:
        fields["ratings"]["speed"] = 1
    out = tmp_path / "ARC.BV4" if beside else exported.out
    said = viewer("import", exported.folder, out, "--force").err
    assert said.count("ARC.BV3 is another version") == 1
