"""How a command writes a file; and `unwrap` and `wrap`."""

import resource
import shutil
import struct

import pytest
from harness import DATA, changed_fields, each, raw_fields, samples, viewer

CAR = DATA / "car-v4-retail.BV4"


def write(out, *more, source=CAR, **options):
    return viewer("set", source, out, "ratings.speed=99", *more, **options)


def test_nothing_is_replaced_without_force(tmp_path):
    out = tmp_path / "OUT.BV4"
    out.write_text("precious")
    assert "--force" in write(out, status=1).err
    assert out.read_text() == "precious"
    write(out, "--force")
    assert changed_fields(CAR, out) == {"ratings.speed"}


@pytest.mark.posix("links and modes")
def test_input_can_be_the_output_and_keeps_its_link_and_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "LINK.BV4"
    shutil.copy(CAR, real)
    real.chmod(0o600)
    link.symlink_to(real)
    write(link, "--force", source=link)
    assert link.is_symlink()
    assert real.stat().st_mode & 0o777 == 0o600
    assert changed_fields(CAR, real) == {"ratings.speed"}


@pytest.mark.posix("a limit on a file's size")
@pytest.mark.parametrize(
    "call",
    [
        ["set", "OUT", "OUT", "name=X"],
        ["unwrap", "OUT", "OUT"],
        ["wrap", "-", "OUT", "--like", "OUT"],
    ],
    ids=lambda call: call[0],
)
def test_full_disk_leaves_the_old_file_and_nothing_else(tmp_path, call):
    out = tmp_path / "OUT"
    payload = viewer("unwrap", CAR, "-").bytes
    shutil.copy(CAR, out)

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))

    result = viewer(*call, "--force", stdin=payload, cwd=tmp_path, preexec_fn=little_room, status=1)
    assert "cannot be written" in result.err
    assert list(tmp_path.iterdir()) == [out]
    assert out.read_bytes() == CAR.read_bytes()


@pytest.mark.parametrize(("out", "cause"), [("no/OUT.BV4", "no such file"), (".", "folder")])
def test_place_that_cannot_be_written_is_explained(tmp_path, out, cause):
    assert cause in write(out, "--force", cwd=tmp_path, status=1).err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["A.BV3", "a.bv9", "A.BL4", "a.vob", "a.png", "a.JSON"])
def test_contradicting_extension_is_refused(tmp_path, name):
    assert "use .BV4" in write(tmp_path / name, "--force", status=2).err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("source", "name"),
    [(CAR, "a.bv4"), (CAR, "a"), (CAR, "A.BV4.new"), (DATA / "car-v3-oem.BV3", "A.BV5")],
)
def test_other_extensions_pass(tmp_path, source, name):
    write(tmp_path / name, source=source)
    assert changed_fields(source, tmp_path / name) == {"ratings.speed"}


def test_dash_is_standard_output(tmp_path):
    write(tmp_path / "OUT.BV4")
    assert write("-").bytes == (tmp_path / "OUT.BV4").read_bytes()


def test_writing_gives_warnings_and_names_other_versions(tmp_path):
    shutil.copy(DATA / "car-v3-oem.BV3", tmp_path / "out.bv3")
    message = write(tmp_path / "OUT.BV4", "wheels[0].mesh.quad_count=77").err
    assert "out.bv3 is another version" in message
    assert any("warning" in line and "quad_count" in line for line in message.splitlines())


@each(samples("car", "track", "still", "dictionary"))
def test_unwrap_then_wrap_gives_the_same_bytes(sample):
    payload = viewer("unwrap", sample.path, "-").bytes
    wrapped = viewer("wrap", "-", "-", "--like", sample.path, stdin=payload).bytes
    assert wrapped == sample.path.read_bytes()


def container(payload, key, block_size):
    """The plain cipher of docs/formats/container.md."""
    result = b""
    for start in range(0, len(payload), block_size - 4):
        words = [word for (word,) in struct.iter_unpack("<I", payload[start:][: block_size - 4])]
        result += struct.pack(f"<{len(words) + 1}I", *(w ^ key for w in words), sum(words) % 2**32)
    return result


def test_container_of_an_unknown_key_is_unwrapped_and_grows(tmp_path):
    payload = struct.pack("<II", 128, 0) + b"unknown format".ljust(112, b".")
    (tmp_path / "FONT.BFN").write_bytes(container(payload, 0x1234, 64))
    assert viewer("info", "font", "--json", cwd=tmp_path).json["key"] == 0x1234
    assert " 0x1234\n" in viewer("info", "font", cwd=tmp_path).out
    assert "0x1234" in viewer("unwrap", "font", "payload.bin", cwd=tmp_path).err
    assert (tmp_path / "payload.bin").read_bytes() == payload
    viewer("wrap", "-", "NEW.BFN", "--like", "font", stdin=payload + b"more", cwd=tmp_path)
    longer = struct.pack("<I", 192) + payload[4:] + b"more".ljust(60, b"\0")
    assert (tmp_path / "NEW.BFN").read_bytes() == container(longer, 0x1234, 64)


def test_edited_payload_is_wrapped(tmp_path):
    payload = bytearray(viewer("unwrap", CAR, "-").bytes)
    payload[13] = ord("X") ^ 255  # after three words and the name's length
    viewer("wrap", "-", tmp_path / "OUT.BV4", "--like", CAR, stdin=payload)
    assert raw_fields(tmp_path / "OUT.BV4")["name"] == '"XV1"'


def test_payload_that_no_layout_fits_goes_both_ways(tmp_path):
    payload = viewer("unwrap", CAR, "-").bytes[:16].ljust(0x3FFC, b"\xff")
    out = tmp_path / "OUT.BV4"
    assert "cannot be read back" in viewer("wrap", "-", out, "--like", CAR, stdin=payload).err
    assert viewer("unwrap", out, "-").bytes[4:] == payload[4:]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["unwrap", DATA / "replay.SEQ", "out.bin"], 1, "container"),
        (["unwrap", CAR, "OUT.BV4"], 2, "contradicts"),
        (["wrap", CAR, "OUT.BV4", "--like", CAR], 1, "container already"),
        (["wrap", "-", "OUT.BV4", "--like", CAR], 1, "8 bytes"),
        (["wrap", "-", "OUT.BV4", "--like", DATA / "replay.SEQ"], 1, "container"),
    ],
)
def test_mix_up_of_payload_and_container_is_refused(tmp_path, arguments, status, cause):
    assert cause in viewer(*arguments, cwd=tmp_path, status=status).err
    assert not list(tmp_path.iterdir())
