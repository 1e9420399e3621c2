"""Blender's images as the library's."""

import zlib

import bpy
import numpy
import podfmt


def pixels_of(image: bpy.types.Image) -> podfmt.Image:
    """As it looks now, with paint that has not been saved."""
    width, height = image.size
    if width * height == 0 or image.channels != 4:
        raise podfmt.Error(f"the image {image.name} has no pixels: is its file missing?")
    values = numpy.empty(width * height * 4, numpy.float32)
    image.pixels.foreach_get(values)
    rows = values.reshape(height, width, 4)[::-1].clip(0, 1)
    if image.is_float:  # only these are linear
        rgb = rows[..., :3]
        rgb[:] = numpy.where(rgb > 0.0031308, 1.055 * rgb ** (1 / 2.4) - 0.055, 12.92 * rgb)
    rgba = numpy.ascontiguousarray((rows * 255).round(), numpy.uint8)
    # The holes of a cutout are clear black. Only what else is clear is worth a warning.
    rgba[~rgba.any(axis=2), 3] = 255
    return podfmt.Image(image.name, "", width, height, rgba.data)


def checksum(picture: podfmt.Image) -> str:
    return f"{picture.width} {zlib.crc32(picture.tobytes()):08x}"
