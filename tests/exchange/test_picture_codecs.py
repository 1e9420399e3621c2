"""podfmt_read_picture and podfmt_write_picture, with Pillow as the judge."""

import ctypes
import io
import random
import struct

import pytest
from harness import BUILD
from PIL import Image, ImageChops


class Picture(ctypes.Structure):
    _fields_ = [
        ("name", ctypes.c_char_p),
        ("path", ctypes.c_char_p),
        ("rgba", ctypes.c_void_p),
        ("size", ctypes.c_uint32 * 2),
    ]


core = ctypes.CDLL(str(BUILD / "libpodfmt.so.1"))
exchange = ctypes.CDLL(str(BUILD / "libpodfmt-exchange.so.1"))
exchange.podfmt_read_picture.restype = ctypes.POINTER(Picture)
WRITE = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)


def read(data):
    """The picture, or the bytes of the error, which hold its message."""
    error = ctypes.create_string_buffer(4096)
    made = exchange.podfmt_read_picture(data, ctypes.c_size_t(len(data)), None, error)
    if not made:
        return error.raw
    width, height = made[0].size
    rgba = ctypes.string_at(made[0].rgba, width * height * 4)
    core.podfmt_image_free(made)
    return Image.frombytes("RGBA", (width, height), rgba)


def write(picture):
    out, rgba = io.BytesIO(), ctypes.create_string_buffer(picture.tobytes())
    given = Picture(b"", b"", ctypes.addressof(rgba), picture.size)
    take = WRITE(lambda _, data, size: out.write(ctypes.string_at(data, size)) != size)
    assert exchange.podfmt_write_picture(ctypes.byref(given), take, None, None, None) == 0
    return Image.open(out)


def noise(mode="RGBA"):
    return Image.frombytes("RGBA", (13, 9), random.Random(1).randbytes(13 * 9 * 4)).convert(mode)


def saved(picture, kind, **options):
    out = io.BytesIO()
    picture.save(out, kind, **options)
    # A TGA's footer is optional.
    return out.getvalue()[: -26 if kind == "TGA" else None]


def bmp_from_the_top():
    data = saved(noise("RGB"), "BMP")
    return data[:22] + struct.pack("<i", -9) + data[26:]


FILES = {
    **{f"png {mode}": saved(noise(mode), "PNG") for mode in ("RGBA", "RGB", "LA", "P", "1")},
    **{f"bmp {mode}": saved(noise(mode), "BMP") for mode in ("RGB", "L", "1")},
    **{f"tga {mode}": saved(noise(mode), "TGA") for mode in ("RGBA", "RGB", "L")},
    **{f"jpeg {mode}": saved(noise(mode), "JPEG", subsampling=0) for mode in ("RGB", "L", "CMYK")},
    "png with a clear color": saved(noise("L"), "PNG", transparency=noise("L").getpixel((0, 0))),
    "bmp from the top": bmp_from_the_top(),
    "tga in runs": saved(noise(), "TGA", rle=True),
    "tga from the top": saved(noise(), "TGA", orientation=1),
    "tga with a palette": saved(noise("RGB").quantize(16), "TGA"),
    "jpeg in passes": saved(noise("RGB"), "JPEG", subsampling=0, progressive=True),
}


@pytest.mark.parametrize("name", FILES)
def test_a_picture_has_the_pixels_that_pillow_reads(name):
    ours, theirs = read(FILES[name]), Image.open(io.BytesIO(FILES[name])).convert("RGBA")
    assert ours.size == theirs.size
    # JPEG leaves the rounding to the decoder.
    assert max(ImageChops.difference(ours, theirs).tobytes()) <= (3 if "jpeg" in name else 0)


@pytest.mark.parametrize("name", FILES)
def test_a_cut_picture_is_refused_unless_all_its_pixels_are_there(name):
    data, whole = FILES[name], read(FILES[name])
    for size in range(len(data)):
        got = read(data[:size])
        assert isinstance(got, bytes) or (got == whole and size >= len(data) - 20), size
    assert b"cut short" in read(data[:-22])


def test_a_huffman_table_of_too_many_codes_is_refused():
    table = b"\xff\xc4\x10\x03\x00" + b"\xff" * 16 + b"\x01" * 4080
    jpeg = FILES["jpeg RGB"]
    for at in 2, len(jpeg) - 2:
        assert b"over 256 codes" in read(jpeg[:at] + table + jpeg[at:])
    comment = b"\xff\xfe" + (len(table) + 2).to_bytes(2, "big") + table
    assert read(jpeg[:2] + comment + jpeg[2:]) == read(jpeg)


def test_sixteen_bits_are_rounded_to_the_nearest_of_eight():
    picture = Image.frombytes("I;16", (4, 1), struct.pack("<4H", 128, 129, 0xFF00, 0xFFFF))
    assert list(read(saved(picture, "PNG")).getchannel("R").tobytes()) == [0, 1, 254, 255]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "BMP", "TGA"])
def test_a_picture_past_the_limit_is_refused_with_its_size(kind):
    assert b"16385 x 1" in read(saved(Image.new("L", (16385, 1)), kind))


@pytest.mark.parametrize("data", [b"", b"Some text, and no picture.", saved(noise(), "GIF")])
def test_another_format_is_told_which_to_take(data):
    assert b"PNG" in read(data) and b"JPEG" in read(data)


@pytest.mark.parametrize("mode", ["RGBA", "RGB"])
def test_a_png_has_alpha_only_if_a_pixel_needs_it(mode):
    png = write(noise(mode).convert("RGBA"))
    assert (png.mode, png.tobytes()) == (mode, noise(mode).tobytes())
