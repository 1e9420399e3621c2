"""`pod-viewer render`. Small files are packed here from the format pages, in known colors."""

import io
import shutil
import struct
import zlib

import numpy as np
import pytest
from harness import DATA, EXAMPLE_DATA, each, samples, samples_named, viewer
from PIL import Image

CAR = EXAMPLE_DATA / "COMET.BV4"
TRACK = EXAMPLE_DATA / "ISLAND.BL4"
RED, GREEN, BLUE = range(3)


def render(source, *options, size="160x120", **rest):
    """The picture, as rows of RGBA, and the messages. `source` is a path, or a file's bytes."""
    name, stdin = ("-", source) if isinstance(source, bytes) else (source, b"")
    result = viewer(
        "render", name, "-", *(["--size", size] * bool(size)), *options, stdin=stdin, **rest
    )
    picture = result.bytes and np.array(Image.open(io.BytesIO(result.bytes)).convert("RGBA"), int)
    return picture, result.err


def picture_of(source, *options, **rest):
    return render(source, *options, **rest)[0]


def refusal(source, *options, status):
    picture, message = render(source, *options, status=status)
    assert picture == b""
    return message


def middle_of(picture, channel):
    """The mean (x, y) of the pixels that are clearly of this color; None without any."""
    others = np.delete(picture[..., :3], channel, axis=2).max(axis=2)
    rows, columns = np.nonzero(picture[..., channel] > others + 70)
    return (columns.mean(), rows.mean()) if rows.size else None


def colors_in(picture):
    return {channel for channel in (RED, GREEN, BLUE) if middle_of(picture, channel)}


def fixed(*meters):
    return struct.pack(f"<{len(meters)}i", *(round(value * 65536) for value in meters))


def square(x, y):
    return [fixed(x, y, 1), fixed(x + 1, y, 1), fixed(x + 1, y + 1, 1), fixed(x, y + 1, 1)]


def vob(squares, layers=(b"main", b"GT", b"gt")):
    """Squares of (x, y, color, layer, lod) that face up. Color 3 takes the skin from above."""
    colors = [(b"\xff\0\0", 0), (b"\0\xff\0", 0), (b"\0\0\xff", 0), (b"\x80\x80\x80", 1)]
    data = b"SREOBJ\0\xfb" + struct.pack("<24x2H26xH", 4 * len(squares), 2 * len(squares), 4)
    data += b"".join(struct.pack("<3s11xH", *color) for color in colors)
    data += b"".join(bytes(4) + point for x, y, *_ in squares for point in square(x, y))
    for index, (_, _, color, layer, lod) in enumerate(squares):
        for corners in (0, 1, 2), (0, 2, 3):
            data += struct.pack("<xBBxBx3H", layer, color, lod, *(4 * index + c for c in corners))
    data += struct.pack("<2I16s", 1, 1, b"skin") + struct.pack("<I20x4B", 1, 64, 64, 0, 0)
    data += struct.pack("<I44x16xB3x16s8x", 2, 5, fixed(0, 1, 0, 1))
    return data + b"".join(name.ljust(8, b"\0") for name in layers).ljust(256, b"\0")


# Red is at the nose, green on the right and blue behind on the left, each in its own layer.
LOPSIDED = vob([(-0.5, 1, RED, 0, 0), (1, -0.5, GREEN, 1, 0), (-2, -2, BLUE, 2, 0)])
SKINNED = vob([(0, 0, 3, 0, 0)])


def picture_set(pictures, pixels):
    """Pictures of (width, height, offset) in RGB555."""
    heads = b"".join(struct.pack("<2H2Ih2x", w, h, 0, offset, -1) for w, h, offset in pictures)
    return struct.pack("<3I", len(pictures), len(pixels), 0) + heads + pixels


@each(samples("car", "track", "vob", "smx", "pth"))
def test_every_model_is_drawn_inside_the_picture(sample):
    options = ["--background", "transparent"]
    picture, messages = render(sample.path, *options, "--view", "top")
    solid = picture[..., 3] > 200
    # A random track may have only faces that are turned away from the sky.
    seen = picture[..., 3].any() or picture_of(sample.path, *options, "--pitch", "-1")[..., 3].any()
    assert seen != ("no face to draw" in messages)
    assert not (solid[0].any() or solid[-1].any() or solid[:, 0].any() or solid[:, -1].any())


def test_a_game_file_is_never_replaced_whatever_its_name(tmp_path):
    car = shutil.copy(CAR, tmp_path / "COMET.BV4.bak")
    assert "a game file" in viewer("render", car, car, status=1).err
    assert car.read_bytes() == CAR.read_bytes()


def test_the_default_picture_is_800_by_600_and_replaces_the_old_one(tmp_path):
    out = tmp_path / "my cär.png"
    out.write_text("old")
    result = viewer("render", "comet", out, "--data", EXAMPLE_DATA)
    assert (result.out, result.err) == ("", "")
    with Image.open(out) as picture:
        assert (picture.format, picture.size) == ("PNG", (800, 600))
        assert len(picture.getcolors(800 * 600)) > 1000


def test_a_lopsided_car_is_not_mirrored():
    front = picture_of(LOPSIDED, "--yaw", "0", "--pitch", "0.8")
    nose, right, rear_left = (middle_of(front, color) for color in (RED, GREEN, BLUE))
    assert right[0] < nose[0] < rear_left[0]
    assert rear_left[1] < right[1] < nose[1]
    side = picture_of(LOPSIDED, "--yaw", "1.57", "--pitch", "0.8")
    nose, right, rear_left = (middle_of(side, color) for color in (RED, GREEN, BLUE))
    assert nose[0] < right[0] < rear_left[0]
    assert right[1] < nose[1] < rear_left[1]


@pytest.mark.parametrize(
    ("layers", "colors"),
    [
        ("main", {RED}),
        ("MAIN, 2", {RED, BLUE}),
        ("GT", {GREEN}),
        ("gt", {BLUE}),
        ("Gt", {GREEN, BLUE}),
    ],
)
def test_layers_are_chosen_by_name_or_number(layers, colors):
    picture, messages = render(LOPSIDED, "--layers", layers)
    assert (colors_in(picture), messages) == (colors, "")


def test_without_layers_all_are_drawn_with_a_hint_if_there_are_several():
    picture, messages = render(LOPSIDED)
    assert colors_in(picture) == {RED, GREEN, BLUE}
    assert "--layers from 0 main, 1 GT, 2 gt" in messages
    assert render(SKINNED)[1] == ""


@pytest.mark.parametrize("layers", ["GTR", "7", "main,", "99"])
def test_an_unknown_layer_lists_those_there_are(layers):
    assert "0 main, 1 GT, 2 gt" in refusal(LOPSIDED, "--layers", layers, status=2)


def test_lod_chooses_the_mesh_and_an_empty_one_is_a_warning():
    car = vob([(0, 0, RED, 0, 0), (0, 0, BLUE, 0, 2)])
    assert colors_in(picture_of(car)) == {RED}
    assert colors_in(picture_of(car, "--lod", "2")) == {BLUE}
    assert "no face to draw" in render(car, "--lod", "1")[1]


def test_set_chooses_the_body():
    intact, wrecked = picture_of(CAR), picture_of(CAR, "--set", "2")
    assert (intact == picture_of(CAR, "--set", "0")).all()
    assert (intact != wrecked).any()


def skin_file(mode, kind):
    """Red at the top left, green at the top right and blue below, in a size of no power of two."""
    skin = Image.new("RGB", (60, 50), "#0000ff")
    skin.paste("#ff0000", (0, 0, 30, 25))
    skin.paste("#00ff00", (30, 0, 60, 25))
    data = io.BytesIO()
    skin.convert(mode).save(data, kind, progressive=True)
    return data.getvalue()


def skinned(tmp_path, skin, **rest):
    path = tmp_path / "skin.jpg"
    path.write_bytes(skin)
    return render(SKINNED, "--skin", path, "--view", "top", **rest)


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("RGB", "PNG"), ("RGBA", "PNG"), ("P", "PNG"), ("RGB", "JPEG"), ("CMYK", "JPEG")],
)
def test_a_skin_lies_on_the_car_as_its_mapping_says(tmp_path, mode, kind):
    picture, _ = skinned(tmp_path, skin_file(mode, kind))
    red, green, blue = (middle_of(picture, color) for color in (RED, GREEN, BLUE))
    assert red[0] < blue[0] < green[0]
    assert red[1] < blue[1]


def gray_png(bits, extra=()):
    chunks = [
        (b"IHDR", struct.pack(">2I5B", 1, 1, bits, 0, 0, 0, 0)),
        *extra,
        (b"IDAT", zlib.compress(b"\0" + b"\x50" * (bits // 8))),
        (b"IEND", b""),
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
        for name, body in chunks
    )


def test_a_skin_keeps_its_values_whatever_its_depth_or_gamma(tmp_path):
    plain, _ = skinned(tmp_path, gray_png(8))
    assert (skinned(tmp_path, gray_png(16))[0] == plain).all()
    linear = gray_png(8, [(b"gAMA", struct.pack(">I", 100000))])
    assert (skinned(tmp_path, linear)[0] == plain).all()


@pytest.mark.parametrize(
    ("skin", "cause"),
    [
        (b"", "neither a PNG nor a JPEG"),
        (b"DDS |\0\0\0", "DDS is cut short"),
        (skin_file("RGB", "PNG")[:80], "cut short"),
        (skin_file("RGB", "JPEG")[:-60], "JPEG cannot be read"),
    ],
    ids=["empty", "dds", "cut-png", "cut-jpeg"],
)
def test_a_bad_skin_is_named_with_the_cause(tmp_path, skin, cause):
    _, message = skinned(tmp_path, skin, status=1)
    assert "skin.jpg" in message
    assert cause in message


def test_a_zero_palette_comes_from_the_twin_and_is_gray_without_it(tmp_path):
    car = tmp_path / "COMET.BV3"
    viewer("set", EXAMPLE_DATA / car.name, car, "textures.palette=" + "00" * 768)
    alone, messages = render(car, "--background", "white")
    assert "palette" in messages
    shutil.copy(CAR, tmp_path / "comet.bv4")
    together, messages = render(car, "--background", "white")
    assert messages == ""
    wanted = picture_of(CAR, "--background", "white")
    assert abs(together - wanted).mean() < abs(alone - wanted).mean() / 4


@each(samples_named("ISLAND.BL4", "ALDERON.BL4", "BELTANE.BL4", "NUKE.BL4"))
def test_the_road_has_no_crack_or_hole_near_the_start(sample):
    for way in [], ["--reverse"]:
        options = ["--view", "start", "--samples", "1", "--background", "transparent", *way]
        assert picture_of(sample.path, *options, size="640x480")[300:, 200:440, 3].all()


@pytest.mark.parametrize("markers", ["grid", "checkpoints", "lines"])
def test_markers_show_on_a_map(markers):
    plain, marked = (
        picture_of(TRACK, "--view", "top", *more) for more in ([], ["--show", markers])
    )
    assert 0 < (abs(plain - marked).max(axis=2) > 60).mean() < 0.2


def test_an_eye_is_in_the_coordinates_that_fields_shows():
    slot = viewer("fields", TRACK, "directions[0].grid.slots[0].position").out
    x, y, z = (float(line.split("=")[1]) for line in slot.splitlines())
    options = ["--eye", f"{x},{y},{z + 4}", "--pitch", "1.57"]
    plain, marked = picture_of(TRACK, *options), picture_of(TRACK, *options, "--show", "grid")
    assert (plain[60, 80] != marked[60, 80]).any()


def test_a_sheet_holds_every_picture_unscaled_and_in_order():
    pixels = b"\0\x7c" * 12 + b"\xe0\x03" * 10 + b"\x1f\0" * 7
    pictures = picture_set([(4, 3, 0), (2, 5, 24), (7, 1, 44)], pixels)
    sheet = picture_of(pictures, "--background", "black", size=None)
    assert [(sheet[..., color] == 255).sum() for color in (RED, GREEN, BLUE)] == [12, 10, 7]
    corners = [tuple(np.argwhere(sheet[..., color] == 255)[0]) for color in (RED, GREEN, BLUE)]
    assert corners == sorted(corners)
    scaled = picture_of(pictures, size="300x200")
    assert (scaled.shape, colors_in(scaled)) == ((200, 300, 4), {RED, GREEN, BLUE})


@each(samples("still"))
def test_a_still_is_its_bitmap(sample):
    bitmap = bytes.fromhex(viewer("fields", sample.path, "bitmap").out.split("=")[1])
    wanted = Image.open(io.BytesIO(bitmap), formats=["DIB"]).convert("RGBA")
    assert np.array_equal(picture_of(sample.path, size=None), wanted)


def test_a_picture_outside_its_data_is_left_out_with_a_warning(tmp_path):
    path = tmp_path / "A.IMG"
    path.write_bytes(picture_set([(2, 2, 0), (9, 9, 0)], b"\0\x7c" * 4))
    sheet, messages = render(path, size=None)
    assert sheet.shape == (2, 2, 4)
    assert "pictures[1]" in messages


def test_pictures_that_share_pixels_cannot_ask_for_any_sheet():
    pictures = picture_set([(256, 256, 0)] * 5000, bytes(2 * 256 * 256))
    assert "at most" in refusal(pictures, status=1)


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--size", "100000x100000", "8192"),
        ("--size", "800", "800x600"),
        ("--yaw", "0,9", "0.9"),
        ("--pitch", "30", "radians"),
        ("--show", "cones", "checkpoints"),
    ],
)
def test_a_wrong_option_is_refused_before_the_file_is_read(option, value, cause):
    message = refusal("missing.bv4", option, value, status=2)
    assert option in message
    assert cause in message


def test_an_option_for_another_kind_is_a_warning():
    assert "--lod does nothing" in render(CAR, "--lod", "1")[1]


@pytest.mark.parametrize(
    ("source", "options", "out", "status", "cause"),
    [
        (DATA / "sounds.MEG", [], "a.png", 1, "no model or picture"),
        (CAR, ["--view", "start"], "a.png", 1, "start slot"),
        (CAR, [], "a.jpg", 2, ".png"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, source, options, out, status, cause):
    assert cause in viewer("render", source, tmp_path / out, *options, status=status).err
    assert not list(tmp_path.iterdir())
