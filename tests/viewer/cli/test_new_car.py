"""`pod-viewer new car`, on COMET's own model and on other people's."""

import csv

import pytest
from harness import EXAMPLE_DATA, SAMPLES, raw_fields, read_with_ubipod, ubipod_wheels, viewer

COMET = EXAMPLE_DATA / "COMET.BV4"
MODELS = SAMPLES and SAMPLES.parent / "models" / "cars"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("comet") / "export"
    viewer("export", COMET, folder, "--format", "obj")
    return folder / "model.obj"


def places(path, release="retail"):
    wheels = ubipod_wheels(read_with_ubipod(path, release))
    return [(wheel.offset[0], wheel.offset[1], wheel.radius) for wheel in wheels]


def test_comet_comes_back_on_its_wheels_in_any_version(model, tmp_path):
    for name, release in (("CAB.BV3", "oem"), ("cab.bv9", "retail")):
        out = tmp_path / release / name
        out.parent.mkdir()
        made = viewer("new", "car", model, out, "--like", COMET, "--release", release)
        assert "warning" not in made.err
        assert "180 to 280" in made.err and "tried in the game" in made.out
        assert raw_fields(out)["name"].strip('"') == "CAB"
        # COMET's middle lies 0.08 before its origin.
        for (x, y, radius), old in zip(places(out, release), places(COMET), strict=True):
            assert (x + 0.08, y, radius) == pytest.approx(old, abs=0.005)


def test_options_that_take_nodes_may_be_repeated(model, tmp_path):
    without = ("--without", "wheel_front*", "--without", "WHEEL_REAR*")
    made = viewer("new", "car", model, tmp_path / "A.BV4", *without)
    assert "found no wheels" in made.err and "0 in the wheels" in made.err


def test_missing_texture_gives_a_warning_that_names_it(model, tmp_path):
    for path in model.parent.iterdir():
        if path.suffix in (".obj", ".mtl"):
            (tmp_path / path.name).write_bytes(path.read_bytes())
    made = viewer("new", "car", tmp_path / model.name, tmp_path / "A.BV4")
    assert "warning" in made.err and ".png" in made.err


@pytest.mark.parametrize(
    ("what", "out", "options", "status", "words"),
    [
        ("boat", "A.BV4", (), 2, "a car or a track"),
        ("car", "A.BL4", (), 2, "such as .BV4"),
        ("car", "A", (), 2, "such as .BV4"),
        ("car", "A.BV4", ("--forward", "north"), 2, "--forward takes an axis"),
        ("car", "A.BV4", ("--without", "floor"), 2, "it has rear_right"),
        ("car", "A.BV4", ("--without", "*"), 1, "no triangles"),
        ("car", "A.BV4", ("--like", EXAMPLE_DATA / "ISLAND.BL4"), 1, "--like takes a POD car"),
    ],
)
def test_refusal_says_what_to_do_and_writes_nothing(
    model, tmp_path, what, out, options, status, words
):
    assert words in viewer("new", what, model, tmp_path / out, *options, status=status).err
    assert not list(tmp_path.iterdir())


def test_existing_file_stays_without_force(model, tmp_path):
    out = tmp_path / "A.BV4"
    out.write_bytes(b"mine")
    assert "--force" in viewer("new", "car", model, out, status=1).err
    assert out.read_bytes() == b"mine"


if MODELS and MODELS.is_dir():
    ROWS = list(csv.DictReader((MODELS / "manifest.tsv").read_text().splitlines(), delimiter="\t"))

    @pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"].split("/")[0])
    def test_published_car_passes_check_and_ubipod_reads_its_wheels(row, tmp_path):
        out = tmp_path / "CAR.BV4"
        without = ("--without", "Sphere*,Cube*") if "collision" in row["notes"] else ()
        made = viewer("new", "car", MODELS / row["file"], out, *without)
        assert f"faces {row['faces']} with {row['up']} up" in made.err
        assert "warning" not in made.err and "0 with warnings" in viewer("check", out).out
        signs = [(x > 0, y > 0) for x, y, radius in places(out) if 0.2 < radius < 0.8]
        assert signs == [(True, False), (False, False), (True, True), (False, True)]
