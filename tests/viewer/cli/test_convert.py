"""`convert`, with ubipod as the judge. Without SAMPLES each file goes to a few layouts only."""

import json
import re
import shutil

import numpy as np
import pytest
from harness import (
    DATA,
    EXAMPLE_DATA,
    SAMPLES,
    changed_fields,
    each,
    raw_fields,
    read_with_ubipod,
    samples,
    viewer,
)
from PIL import Image

RELEASES = {"car": ("retail", "oem"), "track": ("retail", "oem", "arcade")}
MODELS = samples("car", "track")


def convert(source, out, *options):
    return viewer("convert", source, out, "--force", "--data", out.parent, *options)


def layout_of(path):
    info = viewer("info", "--json", path).json
    return info["version"], info["release"]


def targets(sample):
    layouts = [(version, release) for release in RELEASES[sample.kind] for version in range(3, 10)]
    return layouts if SAMPLES else layouts[MODELS.index(sample) % 11 :: 11]


def shapes(model, kind):
    if kind == "track":
        return [repr(sector.object.positions) for sector in model.route_file.sectors]
    return repr(model.params.wheel_fr.offset), model.name


@each(MODELS)
def test_ubipod_reads_every_version_and_release(sample, tmp_path):
    source = sample.path
    if "not-cp1252" in source.name:  # ubipod cannot decode this one's name
        source = tmp_path / source.name
        viewer("set", sample.path, source, "name=PLAIN")
    before = shapes(read_with_ubipod(source, layout_of(source)[1]), sample.kind)
    for version, release in targets(sample):
        out = tmp_path / f"OUT{sample.path.suffix[:-1]}{version}"
        said = convert(source, out, "--release", release)
        assert f"version {version}, {release}" in said.out
        assert layout_of(out) == (version, release)
        assert shapes(read_with_ubipod(out, release), sample.kind) == before


# By docs/formats/: what a file of each version lacks. The tail is stale bytes, and the last offset
# is not used.
LACKS = {
    4: r"ratings_copy\..*",
    7: r"ratings_copy\..*|sectors\[\d+\]\.mesh\.faces\[\d+\]\.flags",
    9: r"sectors\[\d+\]\.mesh\.faces\[\d+\]\.reflection|(lighting|animation)\.source",
}
WRAPPING = r"container\.(tail|offsets\[\d\]|file_size)"
DEEP = [sample for sample in MODELS if sample.path.suffix[-1] in "479"]


@each(DEEP if SAMPLES else DEEP[::3])
def test_there_and_back_changes_only_what_a_version_lacks(sample, tmp_path):
    own = int(sample.path.suffix[-1])
    for version in {4, 7, 9} - {own}:
        there = tmp_path / f"THERE{sample.path.suffix[:-1]}{version}"
        back = tmp_path / sample.path.name
        convert(sample.path, there)
        convert(there, back)
        allowed = f"{LACKS[version]}|{WRAPPING}"
        if sample.kind == "track" and version == 9:
            allowed += "|name"
        if "5ca8" in sample.path.name:
            allowed += r"|container\.(key|block_size)"
        changed = changed_fields(sample.path, back)
        assert {path for path in changed if not re.fullmatch(allowed, path)} == set()


def page_of(car, folder):
    viewer("export", car, folder, "--force")
    return np.asarray(Image.open(folder / "page-0.png").convert("RGB"), dtype=float)


def test_car_without_a_donor_gets_a_palette_and_a_warning(tmp_path):
    shutil.copy(EXAMPLE_DATA / "COMET.BV4", tmp_path / "TAXI.BV4")
    (tmp_path / "alone").mkdir()
    out = tmp_path / "alone" / "TAXI.BV3"
    assert "the game may use its own; --like" in convert(tmp_path / "TAXI.BV4", out).err
    small, large = page_of(tmp_path / "TAXI.BV4", tmp_path / "a"), page_of(out, tmp_path / "b")
    assert np.abs(small.repeat(2, 0).repeat(2, 1) - large).mean() < 1


@pytest.mark.parametrize("name", ["TAXI", "COMET"])
def test_palette_is_that_of_the_donor_or_of_the_namesake(name, tmp_path):
    source, out = tmp_path / f"{name}.BV4", tmp_path / f"{name}.BV6"
    shutil.copy(EXAMPLE_DATA / "COMET.BV4", source)
    like = ["--like", "comet"] if name == "TAXI" else []
    said = viewer("convert", source, out, "--data", EXAMPLE_DATA, *like)
    assert "warning" not in said.err
    made, game = (read_with_ubipod(car) for car in (out, EXAMPLE_DATA / "COMET.BV3"))
    ours, theirs = (
        np.frombuffer(car.models.texture_chapter.pages[0], np.uint8) for car in (made, game)
    )
    assert (ours == theirs).mean() > 0.8


def test_zero_palette_is_recovered_from_the_twin_or_else_gray(tmp_path):
    convert(EXAMPLE_DATA / "COMET.BV3", tmp_path / "A.BV9")
    wanted = page_of(EXAMPLE_DATA / "COMET.BV4", tmp_path / "a")
    assert np.abs(page_of(tmp_path / "A.BV9", tmp_path / "b") - wanted).mean() < 3
    shutil.copy(EXAMPLE_DATA / "COMET.BV3", tmp_path / "B.BV3")
    assert "pages become gray" in convert(tmp_path / "B.BV3", tmp_path / "C.BV9").err


def test_track_keeps_its_look_in_8_bits(tmp_path):
    convert(EXAMPLE_DATA / "ISLAND.BL4", tmp_path / "ISLAND.BL3")
    wanted = page_of(EXAMPLE_DATA / "ISLAND.BL4", tmp_path / "a")
    assert np.abs(page_of(tmp_path / "ISLAND.BL3", tmp_path / "b") - wanted).mean() < 2
    assert raw_fields(tmp_path / "ISLAND.BL3")["container.key"] == str(0x0F7E)


@pytest.mark.parametrize(
    ("source", "out", "options", "status", "words"),
    [
        (EXAMPLE_DATA / "COMET.BV4", "A.BL4", [], 2, ".BV3 to .BV9"),
        (EXAMPLE_DATA / "COMET.BV4", "A.glb", [], 2, ".BV3 to .BV9"),
        (EXAMPLE_DATA / "COMET.BV4", "A.BV3", ["--release", "arcade"], 2, "retail or oem"),
        (EXAMPLE_DATA / "COMET.BV4", "A.BV3", ["--like", "island"], 1, "must name a POD car"),
        (DATA / "pictures.IMG", "A.BV3", [], 1, "only POD's cars and tracks"),
    ],
)
def test_refusal_says_why_and_writes_nothing(source, out, options, status, words, tmp_path):
    call = ["convert", source, tmp_path / out, "--data", EXAMPLE_DATA, *options]
    assert words in viewer(*call, status=status).err
    assert not list(tmp_path.iterdir())


def test_import_carries_a_repaint_and_a_field_to_the_other_versions(tmp_path):
    for version in (3, 4):
        shutil.copy(EXAMPLE_DATA / f"COMET.BV{version}", tmp_path)
    car, folder = tmp_path / "COMET.BV4", tmp_path / "comet"
    convert(car, tmp_path / "COMET.BV9", "--release", "oem")
    page = page_of(car, folder)
    corner = page[0, 0, 0]
    color = next(texel for texel in page.reshape(-1, 3) if abs(texel[0] - corner) > 99)
    page[0, 0] = color
    Image.fromarray(page.astype(np.uint8)).save(folder / "page-0.png")
    described = json.loads((folder / "file.json").read_text("utf-8"))
    described["fields"]["ratings"]["grip"] = 7
    (folder / "file.json").write_text(json.dumps(described))
    (tmp_path / "new").mkdir()
    viewer("import", folder, tmp_path / "new" / "FLAME.BV4", "--all-versions", "--data", tmp_path)

    for version, release, places in ((3, "retail", [0, 1, 256, 257]), (9, "oem", [0, 1])):
        paths = tmp_path / f"COMET.BV{version}", tmp_path / "new" / f"FLAME.BV{version}"
        changed = changed_fields(*paths) - {"ratings_copy.grip"}
        assert changed == {"ratings.grip", "textures.pages[0].pixels"}
        old, new = (read_with_ubipod(path, release) for path in paths)
        assert new.grip == 7
        pairs = zip(*(car.models.texture_chapter.pages[0] for car in (old, new)), strict=True)
        assert [i for i, (a, b) in enumerate(pairs) if a != b] == places
