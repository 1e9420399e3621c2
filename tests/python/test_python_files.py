"""Loading, detecting, making, checking and saving."""

import gzip
import io
import json
import os
import pickle
import zlib

import podfmt
import pytest
from harness import DATA, each, find_samples, samples

CAR = DATA / "car-v4-retail.BV4"
LISTED = [sample for sample in find_samples(DATA) if sample.listing_path]
ONE_OF_EACH = list({sample.kind: sample for sample in reversed(samples())}.values())


class Pipe:
    """It has nothing but `read`, and gives little at a time."""

    def __init__(self, data):
        self.file = io.BytesIO(data)

    def read(self, size):
        return self.file.read(min(size, 1000))


def listed(field):
    if field.type == "bytes":
        return f"{len(field.value)}:{zlib.crc32(field.value):08x}"
    if field.type in ("str", "chars"):
        return json.dumps(field.value, ensure_ascii=False)
    return f"0x{field.stored:08x}" if field.type == "f32" else str(field.stored)


@each(LISTED)
def test_fields_are_those_of_the_listing(sample):
    file = podfmt.load(sample.path)
    lines = [f"# {file.kind} {file.version or '-'} {file.release or '-'}"]
    lines += [f"{field.path}\t{field.type}\t{listed(field)}" for field in file.fields()]
    assert "\n".join(lines) + "\n" == sample.listing.decode()


@each(samples())
def test_every_file_is_detected_and_saved_as_it_was(sample):
    assert podfmt.detect(sample.path) == sample.kind
    assert bytes(podfmt.load(sample.path)) == sample.path.read_bytes()


@each(ONE_OF_EACH)
def test_every_kind_of_source_gives_the_same_file(sample):
    data = sample.path.read_bytes()
    later = io.BytesIO(b"junk" + data)
    later.seek(4)
    with sample.path.open("rb") as opened, gzip.open(io.BytesIO(gzip.compress(data, 0))) as zipped:
        for source in (str(sample.path), data, bytearray(data), opened, zipped, later, Pipe(data)):
            assert bytes(podfmt.load(source)) == data
    assert podfmt.detect(data) == podfmt.detect(Pipe(data)) == sample.kind


@each([sample for sample in LISTED if "-v" not in sample.path.name or "v4" in sample.path.name])
def test_a_file_is_built_again_from_plain_data(sample):
    file = podfmt.load(sample.path)
    assert bytes(podfmt.build(file.layout, file.to_dict())) == sample.path.read_bytes()


def test_building_works_out_counts_and_names_what_is_missing(car):
    data = car.to_dict()
    mesh = data["wheels"][0]["mesh"]
    assert "triangle_count" not in mesh
    mesh["faces"] = []
    built = podfmt.build(car.layout, data)
    assert (built["wheels[0].mesh.triangle_count"], built["wheels[0].mesh.quad_count"]) == (0, 0)
    del data["params"]["mass"]
    with pytest.raises(podfmt.PathError, match=r"params\.mass is missing"):
        podfmt.build(car.layout, data)
    data["params"]["mass"] = object()
    with pytest.raises(TypeError, match=r"params\.mass"):
        podfmt.build(car.layout, data)


def test_a_nan_keeps_its_bits_in_plain_data():
    path = podfmt.new("pth")
    path["nodes"].append({"road_left": b"\x01\x00\x80\x7f"})
    assert b"\x01\x00\x80\x7f" in bytes(podfmt.build("pth", path.to_dict()))


@pytest.mark.parametrize("kind", podfmt.KINDS[1:])
def test_a_new_file_of_each_kind_loads(kind):
    name = "VOITURES.BIN" if kind == "car-list" else None
    assert podfmt.load(bytes(podfmt.new(kind)), name=name).kind == kind


def test_a_layout_chooses_version_and_release():
    assert podfmt.new("car").layout == podfmt.Layout("car", 4, "retail")
    assert podfmt.new(podfmt.Layout("track", 7, "oem")).layout == podfmt.Layout("track", 7, "oem")
    for wrong in ("boat", podfmt.Layout("car", 2), podfmt.Layout("car", 2**32 + 4)):
        with pytest.raises(podfmt.Error) as caught:
            podfmt.new(wrong)
        assert caught.value.code == podfmt.Code.ARGUMENT


def test_an_open_file_lends_its_name_to_break_ties(tmp_path):
    (tmp_path / "VOITURES.BIN").write_bytes(bytes(4))
    with (tmp_path / "VOITURES.BIN").open("rb") as file:
        assert podfmt.load(file).kind == "car-list"
    assert podfmt.load(bytes(4)).kind == "track-list"


def test_saving_to_a_path_and_to_open_files(car, tmp_path):
    car.save(tmp_path / "Véloce.BV4")
    for buffering in (0, -1):
        with (tmp_path / f"{buffering}.BV4").open("wb", buffering=buffering) as file:
            car.save(file)
            assert not file.closed
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [CAR.read_bytes()] * 3
    assert podfmt.load(tmp_path / "Véloce.BV4").kind == "car"


def test_a_name_that_is_not_utf8_is_opened(tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.BV4")
    path.write_bytes(CAR.read_bytes())
    assert podfmt.load(path).kind == "car"


def test_errors_have_code_offset_path_and_name(tmp_path):
    payload, cipher = podfmt.unwrap(CAR.read_bytes())
    fields = []
    podfmt.stream(CAR, on_field=fields.append)
    field = next(field for field in fields if field.path.endswith("corner_count"))
    damaged = bytearray(payload)
    damaged[field.offset] = 7
    (tmp_path / "BAD.BV4").write_bytes(podfmt.wrap(damaged, cipher))
    with pytest.raises(podfmt.Error) as caught:
        podfmt.load(tmp_path / "BAD.BV4")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.code, error.path, error.offset) == (podfmt.Code.DAMAGED, field.path, field.offset)
    assert str(error).startswith(f"{tmp_path / 'BAD.BV4'}: {field.path} is 7")


@pytest.mark.parametrize(
    ("source", "options", "code", "words"),
    [
        ("no such file", {}, "IO", "no such file: the file cannot be opened"),
        (b"Some text of another program.", {}, "UNKNOWN", "not a file of POD"),
        (CAR, {"max_input": 100}, "LIMIT", "max_input= raises it"),
        (CAR, {"max_memory": 100}, "LIMIT", "max_memory="),
        (CAR, {"max_input": 2**64 + 10**6}, "ARGUMENT", "max_input cannot be"),
        (f"{CAR}\0.txt", {}, "ARGUMENT", "NUL"),
    ],
)
def test_a_refusal_names_its_cause(source, options, code, words):
    with pytest.raises(podfmt.Error, match=words) as caught:
        podfmt.load(source, **options)
    assert caught.value.code.name == code


def test_a_source_of_the_wrong_type_is_explained():
    with CAR.open() as text, pytest.raises(TypeError, match="'rb'"):
        podfmt.load(text)
    with pytest.raises(TypeError, match="a path, bytes or a binary file"):
        podfmt.load(3)
    assert podfmt.detect(b"Some text of another program.") is None


def test_check_tells_what_is_odd_now(comet):
    assert comet.check() == []
    comet["wheels[0].mesh.faces[0].vertices[0]"] = 9999
    (warning,) = comet.check()
    assert isinstance(warning, UserWarning)
    assert warning.path.startswith("wheels[0].mesh.faces[0]") and "9999" in str(warning)


def test_a_container_is_unwrapped_and_wrapped(car):
    payload, cipher = podfmt.unwrap(CAR.read_bytes())
    assert int.from_bytes(payload[:4], "little") == CAR.stat().st_size
    assert cipher == podfmt.Cipher(car["container.key"], car["container.block_size"])
    assert podfmt.wrap(payload, cipher) == CAR.read_bytes()
