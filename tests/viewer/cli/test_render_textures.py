"""A VOB's variants and textures in `pod-viewer render`. Pillow writes the pictures, and judges."""

import io
import random
import struct

import numpy as np
import pytest
from harness import viewer
from PIL import Image
from test_render import BLUE, GREEN, RED, colors_in, fixed, refusal, render, square, vob

XR_LAYERS = (b"main", b"GT", b"T", b"GT+T", b"In GT+T", b"wing")
XR = vob([(0, 0, RED, 1, 0), (1, 0, GREEN, 2, 0), (2, 0, BLUE, 5, 0)], XR_LAYERS)


@pytest.mark.parametrize(
    ("options", "colors"),
    [
        (["--variant", "XRG"], {RED}),
        (["--variant", "xrt"], {GREEN}),
        (["--variant", "XRT", "--layers", "wing"], {GREEN, BLUE}),
    ],
)
def test_a_variant_chooses_layers_and_more_can_be_added(options, colors):
    picture, messages = render(XR, *options)
    assert (colors_in(picture), messages) == (colors, "")


@pytest.mark.parametrize(
    ("layers", "variants"),
    [
        ("main,GT,T,GT+T,In GT+T,GTR,cage,In GTR", "XRG, XRT, XRR"),
        ("main,STOCK,GTR,cage,spoilr2,INT_GTR,INT_sto", "XFG, XFR"),
        ("main,TURBO,GTR,cage", "FXO, FXR"),
        ("main,FZ50,GTR,cage", "FZ5, FZR"),
        ("body,dash,roll_ba,seat,h_light,body_4,mudg_4,pipe_4,body_6,mudg_6,pipe_6", "LX4, LX6"),
        ("main,inside,seat,dash,h_glass,roof,roof_in,STOCK,GTR,cage", "UF1, UFR"),
    ],
)
def test_the_hint_names_a_car_s_own_variants(layers, variants):
    car = vob([(0, 0, RED, 0, 0), (1, 0, RED, 1, 0)], layers.encode().split(b","))
    assert f"--variant from {variants}, or" in render(car, size="8x8")[1]


def test_an_unknown_variant_lists_those_there_are():
    assert "it has XRG, XRT\n" in refusal(XR, "--variant", "XRR", status=2)
    assert "--layers" in refusal(vob([(0, 0, RED, 0, 0)]), "--variant", "XRR", status=2)


def tile(name=b"Dash", skin=0, transparency=0, rgb=b"\xff\xff\xff", mirrored=False, u1=0):
    """One unlit square meter that faces up, with all of a texture on it from x = u1 to 1."""
    data = b"SREOBJ\0\xfb" + struct.pack("<24x2H26xH", 4, 2, 1) + struct.pack("<3sB10xH", rgb, 1, 0)
    data += b"".join(bytes(4) + point for point in square(0, 0))
    for corners in (0, 1, 2), (0, 2, 3):
        data += struct.pack("<B5x3H", mirrored, *corners)
    data += struct.pack("<2I16s", 1, skin, name)
    data += struct.pack("<I19x5B", 1, transparency, 64, 64, 0, 0)
    return data + struct.pack("<I16xB3x16s8x", 1, 5, fixed(u1, 1, 0, 1)) + bytes(256)


def texels(car, folder, *options, side=8, **rest):
    """A pixel for each texel of a picture of that side, and the messages."""
    zoom = ["--zoom", 1 / 0.92, "--samples", "1", "--background", "0000ff"]
    options = ["--view", "top", "--data", folder, *zoom, *options]
    picture, messages = render(car, *options, size=f"{side}x{side}", **rest)
    return picture[..., :3] if len(picture) else None, messages


def noise(mode="RGBA", size=(8, 8)):
    return Image.frombytes("RGBA", size, random.Random(1).randbytes(4 * 64)).convert(mode)


def encoded(picture, kind="DDS", **options):
    data = io.BytesIO()
    picture.save(data, kind, **options)
    return data.getvalue()


def with_random_blocks(pixel_format, size=(8, 8)):
    """Unlike an encoder's, these have every mode of colors and alphas."""
    data = encoded(noise(size=size), pixel_format=pixel_format)
    start = 148 if data[84:88] == b"DX10" else 128
    return data[:start] + random.Random(3).randbytes(len(data) - start)


def with_masks(bits, *masks):
    data = encoded(noise())
    return data[:88] + struct.pack("<5I", bits, *masks) + data[108:]


PICTURES = {
    **{name: with_random_blocks(name) for name in ("DXT1", "DXT3", "DXT5", "BC3")},
    **{mode: encoded(noise(mode)) for mode in ("RGB", "RGBA", "L", "LA")},
    "4444": with_masks(16, 0xF00, 0xF0, 0xF, 0xF000),
    "1555": with_masks(16, 0x7C00, 0x3E0, 0x1F, 0x8000),
}


def put(folder, name, data):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(data)


@pytest.mark.parametrize("name", PICTURES)
def test_a_dds_shows_as_pillow_reads_it(tmp_path, name):
    wanted = Image.open(io.BytesIO(PICTURES[name])).convert("RGBA")
    put(tmp_path, "dds/DASH.DDS", PICTURES[name])
    picture, messages = texels(tile(), tmp_path)
    assert (picture.tolist(), messages) == (np.array(wanted)[..., :3].tolist(), "")
    put(tmp_path, "png/dash.png", encoded(wanted, "PNG"))
    glass = tile(transparency=2)
    assert (texels(glass, tmp_path / "dds")[0] == texels(glass, tmp_path / "png")[0]).all()


def test_a_dds_may_end_within_a_block(tmp_path):
    data = with_random_blocks("DXT5", (5, 7))
    put(tmp_path, "a/dash.dds", data)
    put(tmp_path, "b/dash.png", encoded(Image.open(io.BytesIO(data)), "PNG"))
    assert (texels(tile(), tmp_path / "a")[0] == texels(tile(), tmp_path / "b")[0]).all()


def plain(color, kind="PNG"):
    return encoded(Image.new("RGB" if kind == "JPEG" else "RGBA", (4, 4), color), kind)


@pytest.mark.parametrize(
    ("transparency", "alpha", "red"), [(0, 0, 255), (1, 100, 0), (1, 200, 255), (2, 51, 51)]
)
def test_the_cutout_says_what_alpha_does(tmp_path, transparency, alpha, red):
    put(tmp_path, "dash.png", plain((255, 0, 0, alpha)))
    assert abs(texels(tile(transparency=transparency), tmp_path)[0][4, 4, 0] - red) <= 1


def test_a_color_tints_a_texture_but_not_the_skin(tmp_path):
    put(tmp_path, "dash.png", plain("#c8c8c8"))
    assert list(texels(tile(rgb=b"\xff\x80\0"), tmp_path)[0][4, 4]) == [200, 100, 0]
    assert list(texels(tile(rgb=b"\xff\x80\0", skin=1), tmp_path)[0][4, 4]) == [200, 200, 200]


def test_a_plate_across_the_middle_reads_through_its_mirrored_half(tmp_path):
    halves = Image.new("RGB", (8, 8), "red")
    halves.paste("lime", (4, 0, 8, 8))
    put(tmp_path, "dash.png", encoded(halves, "PNG"))
    row = texels(tile(mirrored=True, u1=-0.9), tmp_path)[0][4]
    assert row[[0, 2, 5, 7]].argmax(axis=1).tolist() == [RED, RED, GREEN, GREEN]
    row = texels(tile(mirrored=True), tmp_path)[0][4]
    assert row[[0, 3, 4, 7]].argmax(axis=1).tolist() == [GREEN, RED, RED, GREEN]


def test_the_game_s_own_folder_comes_first_and_textures_takes_its_place(tmp_path):
    put(tmp_path, "dash.dds", plain("blue", "DDS"))
    put(tmp_path, "data/DDS/dash.jpg", plain("red", "JPEG"))
    put(tmp_path, "mine/deep/Dash.png", plain("lime"))
    assert colors_in(texels(tile(), tmp_path)[0]) == {RED}
    assert colors_in(texels(tile(), tmp_path, "--textures", tmp_path / "mine")[0]) == {GREEN}
    assert "no such folder" in refusal(tile(), "--textures", tmp_path / "none", status=1)


def test_a_skin_is_found_by_its_variant_or_given_by_name_or_path(tmp_path):
    car = tile(b"DEFAULT", skin=1)[:-256] + b"main\0\0\0\0TURBO".ljust(256, b"\0")
    put(tmp_path, "skins/fxo_default.jpg", plain("red", "JPEG"))
    put(tmp_path, "skins/FXO_mine.dds", plain("lime", "DDS"))
    assert colors_in(texels(car, tmp_path, "--variant", "FXO")[0]) == {RED}
    for skin in "mine", "fxo_mine.dds", tmp_path / "skins/FXO_mine.dds":
        assert colors_in(texels(car, tmp_path, "--variant", "FXO", "--skin", skin)[0]) == {GREEN}
    assert "yours: there is no such file" in texels(car, tmp_path, "--skin", "yours", status=1)[1]
    put(tmp_path, "car.vob", car)
    viewer("export", "car.vob", "out", "--variant", "FXO", "--format", "obj", cwd=tmp_path)
    assert colors_in(np.array(Image.open(tmp_path / "out/texture-skin.png"), int)) == {RED}


def test_a_skin_comes_through_a_pipe(tmp_path):
    put(tmp_path, "car.vob", tile(skin=1))
    viewer("render", tmp_path / "car.vob", tmp_path / "a.png", "--skin", "-", stdin=plain("red"))
    assert colors_in(np.array(Image.open(tmp_path / "a.png"), int)) == {RED}


def test_a_missing_texture_is_named_once_and_never_sought_outside(tmp_path):
    put(tmp_path, "dash.png", plain("red"))
    (tmp_path / "data").mkdir()
    picture, messages = texels(tile(b"../dash"), tmp_path / "data")
    assert (picture == 255).all()
    assert (messages.count("../dash"), "not found" in messages) == (1, True)


DXT1 = PICTURES["DXT1"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (DXT1[:-1], "cut short"),
        (DXT1[:60], "cut short"),
        (DXT1[:12] + struct.pack("<2I", 2**32 - 1, 2**32 - 1) + DXT1[20:], "the most is"),
        (DXT1[:12] + struct.pack("<2I", 4, 16388) + DXT1[20:] + bytes(33000), "the most is"),
        (DXT1.replace(b"DXT1", b"ATI2"), "compression ATI2"),
        (PICTURES["BC3"][:128] + b"\x62" + PICTURES["BC3"][129:], "BC7"),
    ],
    ids=["cut", "cut-header", "huge", "wide", "ati2", "bc7"],
)
def test_a_bad_dds_is_named_and_the_car_is_drawn_without_it(tmp_path, data, cause):
    put(tmp_path, "dash.dds", data)
    picture, messages = texels(tile(), tmp_path)
    assert (picture == 255).all()
    assert "dash.dds" in messages
    assert cause in messages
