"""`pod-viewer new car` for Live for Speed, on COMET's model and on other people's."""

from collections import Counter

import pytest
from harness import EXAMPLE_DATA, SAMPLES, viewer
from PIL import Image, ImageChops, ImageStat

SWIFT = EXAMPLE_DATA / "SWIFT.vob"
QUICK = ("--like", SWIFT, "--size", "256x256")
MODELS = SAMPLES and SAMPLES.parent / "models" / "cars"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("comet") / "export"
    viewer("export", EXAMPLE_DATA / "COMET.BV4", folder, "--format", "obj")
    return folder / "model.obj"


def hull_of(car, folder, *options):
    """Its triangles, each as three points."""
    viewer("export", car, folder, "--format", "obj", "--lod", "2", *options)
    rows = [line.split() for line in (folder / "model.obj").read_text().splitlines() if line]
    points = [tuple(map(float, row[1:4])) for row in rows if row[0] == "v"]
    return [[points[int(c.split("/")[0]) - 1] for c in row[1:]] for row in rows if row[0] == "f"]


def assert_closed(hull):
    edges = Counter((face[i - 1], face[i]) for face in hull for i in range(3))
    assert 12 <= len(hull) <= 36
    assert all(count == edges[b, a] == 1 for (a, b), count in edges.items())


def test_car_and_skin_are_written_and_render_shows_the_skin(model, tmp_path):
    out, skin = tmp_path / "MINE.vob", tmp_path / "MINE_skin.png"
    made = viewer("new", "car", model, out, *QUICK)
    assert "warning" not in made.err and str(skin) in made.out
    assert sorted(tmp_path.iterdir()) == [out, skin]
    assert "0 with warnings" in viewer("check", out).out
    assert_closed(hull_of(out, tmp_path / "hull"))

    with Image.open(skin) as picture:
        assert picture.size == (256, 256)
        ImageChops.invert(picture.convert("RGB")).save(tmp_path / "other.png")
    means = []
    for paint in (skin, tmp_path / "other.png"):
        shot = tmp_path / f"in-{paint.name}"
        viewer("render", out, shot, "--skin", paint, "--size", "80x60", "--background", "black")
        with Image.open(shot) as picture:
            means.append(ImageStat.Stat(picture.convert("RGB")).mean)
    assert means[0] != pytest.approx(means[1], abs=3)


@pytest.mark.parametrize("there", ["A.vob", "A_skin.png"])
def test_neither_is_written_if_one_cannot_be(model, tmp_path, there):
    command = ("new", "car", model, tmp_path / "A.vob", *QUICK)
    (tmp_path / there).mkdir()
    assert "in the way" in viewer(*command, "--force", status=1).err
    (tmp_path / there).rmdir()
    (tmp_path / there).write_bytes(b"mine")
    assert "--force" in viewer(*command, status=1).err
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [(there, b"mine")]
    viewer(*command, "--force")
    assert (tmp_path / there).read_bytes() != b"mine"


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ((), 1, "needs a donor"),
        (("--like", EXAMPLE_DATA / "COMET.BV4"), 1, "the donor is a POD car"),
        (("--like", SWIFT, "--variant", "XRT"), 2, "which this car lacks"),
    ],
)
def test_refusal_says_what_to_do_and_writes_nothing(model, tmp_path, options, status, words):
    assert words in viewer("new", "car", model, tmp_path / "A.vob", *options, status=status).err
    assert not list(tmp_path.iterdir())


def test_import_names_rebuild_which_fits_the_hull_to_a_longer_car(tmp_path):
    viewer("export", SWIFT, tmp_path / "e", "--format", "obj")
    obj = tmp_path / "e" / "model.obj"
    rows = [line.split() for line in obj.read_text().splitlines()]
    for row in rows:
        if row[:1] == ["v"]:
            row[3] = str(2 * float(row[3]))
    obj.write_text("".join(" ".join(row) + "\n" for row in rows))
    assert "--rebuild builds them anew" in viewer("import", obj.parent, tmp_path / "A.vob").err
    assert "--rebuild" not in viewer("import", obj.parent, tmp_path / "B.vob", "--rebuild").err
    hull = hull_of(tmp_path / "B.vob", tmp_path / "hull")
    assert_closed(hull)
    assert max(z for face in hull for _, _, z in face) == pytest.approx(2 * 2.05, abs=0.02)


if MODELS and MODELS.is_dir():

    @pytest.mark.parametrize(
        ("name", "donor", "variant"),
        [
            ("gazebo_prius_hybrid/meshes/Hybrid.obj", "XR.vob", "XRT"),
            ("kenney_truck/vehicle-truck-red.glb", "XF.vob", "XFG"),
            ("trace_racer/racecar.glb", "FX_base_off_max_R.vob", "FXR"),
        ],
    )
    def test_published_car_passes_check_with_a_closed_hull(tmp_path, name, donor, variant):
        out, chosen = tmp_path / "CAR.vob", ("--variant", variant)
        like = ("--like", SAMPLES / "lfs" / "vob" / donor)
        assert "warning" not in viewer("new", "car", MODELS / name, out, *like, *chosen).err
        assert "0 with warnings" in viewer("check", out).out
        assert_closed(hull_of(out, tmp_path / "hull", *chosen))
