"""file.json: its spelling, and edits made in it."""

import json
import struct

import pytest
from exported import BANK, CAR, CAR_LIST, TRACK, Exported
from harness import DATA, changed_fields, raw_fields, read_with_ubipod, viewer


@pytest.fixture
def car(tmp_path):
    return Exported(tmp_path, CAR)


@pytest.fixture
def car_list(tmp_path):
    return Exported(tmp_path, CAR_LIST)


def test_values_stand_under_their_names_and_each_on_a_line(car):
    root, theirs = car.json, read_with_ubipod(CAR)
    layout = [root[key] for key in ("format_version", "kind", "version", "release")]
    assert layout == [1, "car", 4, "retail"]
    assert root["fields"]["name"] == theirs.name
    assert root["fields"]["params"]["mass"] == pytest.approx(theirs.params.chassis_mass, abs=1e-5)
    lines = [line.strip(" ,") for line in (car / "file.json").read_text("utf-8").splitlines()]
    assert f'"speed": {theirs.speed}' in lines
    assert json.dumps(root["fields"]["wheels"][0]["mesh"]["vertices"][0]) in "\n".join(lines)


@pytest.mark.parametrize("value", ["0.55", "-1.2", "3.0", "32767.99998", "-32768.0"])
def test_fixed_point_value_comes_back_as_it_was_typed(tmp_path, value):
    viewer("set", CAR, tmp_path / "SET.BV4", f"params.mass={value}")
    exported = Exported(tmp_path, tmp_path / "SET.BV4")
    assert f'"mass": {value},' in (exported / "file.json").read_text("utf-8")
    assert exported.gives_the_original()


def test_tuned_car_is_read_by_ubipod(car):
    with car.editing_fields() as fields:
        fields["ratings"]["speed"] = 90
        fields["params"]["wheels"][0]["radius"] = 0.55
    assert "applied file.json" in car.build().out
    assert changed_fields(CAR, car.out) == {"ratings.speed", "params.wheels[0].radius"}
    theirs = read_with_ubipod(car.out)
    assert theirs.speed == 90
    assert theirs.params.wheel_fr.radius == round(0.55 * 65536) / 65536


def test_copy_of_the_ratings_follows(tmp_path):
    car = Exported(tmp_path, DATA / "car-v9-retail.BV9")
    with car.editing_fields() as fields:
        assert "ratings_copy" not in fields
        fields["ratings"]["speed"] = 101
    car.build()
    assert changed_fields(car.original, car.out) == {"ratings.speed", "ratings_copy.speed"}


def test_longer_car_list_is_read_by_ubipod(car_list):
    with car_list.editing_fields() as fields:
        pictures = ["NEW.TGA", "NEWE.TGA", "NEWA.TGA"]
        fields["entries"].append(
            fields["entries"][0] | {"title": "Éclair", "file": "NEW", "pictures": pictures}
        )
    car_list.build()
    *old, new = read_with_ubipod(car_list.out).infos
    assert old == read_with_ubipod(CAR_LIST).infos
    assert (new.name, new.car_name, new.small_a_name) == ("Éclair", "NEW", "NEWA.TGA")


def test_list_that_would_crash_the_game_is_written_with_a_warning(car_list):
    with car_list.editing_fields() as fields:
        fields["entries"] *= 11
    assert "warning" in car_list.build().err
    assert len(read_with_ubipod(car_list.out).infos) == 33


@pytest.mark.parametrize("copies", [0, 300])
def test_totals_and_offsets_follow_a_list_that_grows_or_shrinks(tmp_path, copies):
    track = Exported(tmp_path, TRACK)
    with track.editing_fields() as fields:
        mesh = fields["sectors"][0]["mesh"]
        assert mesh["faces"] and not {"triangle_count", "quad_count"} & mesh.keys()
        mesh["faces"] *= copies
    warnings = track.build().err.replace(str(tmp_path), "")
    quads = sum(face["corner_count"] == 4 for face in mesh["faces"])
    assert raw_fields(track.out)["sectors[0].mesh.quad_count"] == str(quads)
    assert "offset" not in warnings and "file_size" not in warnings
    assert len(read_with_ubipod(track.out).route_file.sectors[0].object.faces) == len(mesh["faces"])


def test_derived_value_is_kept_as_given(car, tmp_path):
    with car.editing_fields() as fields:
        fields["wheels"][0]["mesh"]["quad_count"] = 777
    assert "quad_count" in car.build().err
    again = Exported(tmp_path / "again", car.out)
    assert again.json["fields"]["wheels"][0]["mesh"]["quad_count"] == 777
    assert again.gives_the_original()


def test_junk_after_a_nul_is_kept_around_a_new_text(tmp_path):
    record = b"Long title\0" + b"J" * 53 + b"ARC".ljust(64, b"\0")
    original = tmp_path / "VOITURES.BIN"
    original.write_bytes(b"\1\0\0\0" + bytes(byte ^ 0x68 for byte in record))
    exported = Exported(tmp_path, original)
    with exported.editing_fields() as fields:
        entry = fields["entries"][0]
        assert entry["title"] == {"text": "Long title", "junk": "00" * 11 + "4a" * 53}
        assert entry["file"] == "ARC"
        entry["title"]["text"] = "New"
    exported.build()
    title = bytes(byte ^ 0x68 for byte in exported.out.read_bytes()[4:68])
    assert title == b"New".ljust(11, b"\0") + b"J" * 53


def test_every_kind_of_float_keeps_its_bits(tmp_path):
    bits = [0x7FC00001, 0x7F800001, 0xFF800000, 0x80000000, 0x00000001, 0x7F7FFFFF, 0x3DCCCCCD]
    original = tmp_path / "path.pth"
    original.write_bytes(b"LFSPTH\0\0" + struct.pack("<II3i7I", 1, 0, 0, 0, 0, *bits))
    exported = Exported(tmp_path, original)
    node = exported.json["fields"]["nodes"][0]
    assert node["direction"] == ["0x7fc00001", "0x7f800001", "0xff800000"]
    assert node["road_right"] == 0.1
    assert exported.gives_the_original()
    exported.replace("file.json", '"outer_left": -0.0', '"outer_left": -0')
    assert exported.gives_the_original()


def test_text_may_hold_a_nul_and_control_characters(car, tmp_path):
    with car.editing_fields() as fields:
        fields["name"] = 'A\0\x1b"€\x81'
    car.build()
    assert Exported(tmp_path / "again", car.out).json["fields"]["name"] == fields["name"]


RESAVED = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "no last newline": str.rstrip,
    "tabs": lambda text: json.dumps(json.loads(text), indent="\t"),
    "one line": lambda text: json.dumps(json.loads(text), separators=(",", ":")),
    "sorted keys": lambda text: json.dumps(json.loads(text), sort_keys=True),
}


@pytest.mark.parametrize("original", [CAR, BANK], ids=lambda path: path.name)
@pytest.mark.parametrize("way", RESAVED)
def test_way_of_saving_makes_no_difference(tmp_path, original, way):
    exported = Exported(tmp_path, original)
    path = exported / "file.json"
    path.write_bytes(RESAVED[way](path.read_text("utf-8")).encode())
    assert exported.gives_the_original()


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(car_list, encoding):
    path = car_list / "file.json"
    path.write_bytes(path.read_text("utf-8").encode(encoding))
    assert "save the file as UTF-8" in car_list.refusal()


@pytest.mark.parametrize(
    "old, new, words",
    [
        ('"speed": 68', '"sped": 68', ["ratings.speed is missing", "sped"]),
        ('"ratings":', '"rating":', ["ratings is missing", "rating,"]),
        ('"speed": 68', '"speed": 68, "turbo": 1', ["turbo", "ratings", "acceleration"]),
        ('"speed": 68', '"speed": 68, "speed": 90', ["ratings.speed", "stands twice", "line "]),
        ('"speed": 68', '"speed": null', ["ratings.speed is missing"]),
        ('"speed": 68', '"speed": "90"', ["ratings.speed", "number"]),
        ('"speed": 68', '"speed": 1.5', ["ratings.speed"]),
        ('"speed": 68', '"speed": 3000000000', ["ratings.speed", "2147483647"]),
        ('"speed": 68', '"speed": 1e999', ["ratings.speed"]),
        ('"radius": 306.62897', '"radius": 40000', ["params.wheels[0].radius", "32767"]),
        ('"radius": 306.62897', '"radius": 0,55', ["params.wheels[0]", "line ", "a point"]),
        ('"name": "AV1"', f'"name": "{"A" * 256}"', ["name", "255"]),
        ('"name": "AV1"', '"name": "Ж"', ["name", "1252"]),
        ('"name": "AV1"', '"name": "AV1", "ratings.speed": 9', ["ratings.speed"]),
        ('"faces":', '"quad_cuont": 1, "faces":', ["body_sets[0].pieces[0].mesh", "quad_cuont"]),
        ('"downforce": [', '"downforce": [1, ', ["params.downforce", "3", "2"]),
        ('"reserved_524": "', '"reserved_524": "00', ["params.reserved_524", "4"]),
        ('"reserved_524": "', '"reserved_524": "x', ["params.reserved_524", "hexadecimal"]),
        ('"format_version": 1', '"format_version": 2', ["format_version is 2"]),
        ('"kind": "car"', '"kind": "bus"', ["kind", "bus"]),
        ('"release":', '"relaese":', ["release is missing", "relaese"]),
        ('"version": 4', '"version": 2', ["version"]),
        ('"original":', '"lod": 7, "original":', ["export.lod"]),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_mistake_is_an_error_with_its_path(car, old, new, words):
    car.replace("file.json", old, new)
    message = car.refusal()
    assert "file.json" in message
    assert [word for word in words if word not in message] == [], message


@pytest.mark.parametrize("grown", ["vertices", "normals"])
def test_lists_that_share_a_count_must_agree(car, grown):
    with car.editing_fields() as fields:
        fields["wheels"][1]["mesh"][grown].append([0, 0, 1])
    assert "wheels[1].mesh.normals" in car.refusal()


def test_text_too_long_for_its_field_gives_the_room(car_list):
    with car_list.editing_fields() as fields:
        fields["entries"][2]["file"] = "X" * 21
    assert "entries[2].file" in car_list.refusal()


def test_script_may_leave_out_what_export_recorded(car):
    with car.editing_json() as root:
        del root["export"]
    (car / "page-0.png").unlink()
    for model in car.folder.glob("*.glb"):
        model.unlink()
    assert car.gives_the_original()
