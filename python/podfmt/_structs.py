"""The structures of include/podfmt/*.h. Each has its C name, less `podfmt_`, in CamelCase."""

from ctypes import (
    POINTER,
    Structure,
    c_char,
    c_char_p,
    c_double,
    c_float,
    c_int32,
    c_int64,
    c_size_t,
    c_uint8,
    c_uint16,
    c_uint32,
    c_void_p,
)
from typing import Any

FX_ONE = 65536


class Fx(c_int32):
    """Signed 16.16 fixed point."""


Vec3 = Fx * 3


def _members(**types: Any) -> list[tuple[str, Any]]:
    return list(types.items())


class Error(Structure):
    _fields_ = _members(offset=c_int64, code=c_int32, path=c_char * 252, message=c_char * 1024)


class Layout(Structure):
    _fields_ = _members(kind=c_int32, version=c_int32, release=c_int32, variant=c_int32)


class Cipher(Structure):
    _fields_ = _members(key=c_uint32, block_size=c_uint32)


class Face(Structure):
    _fields_ = _members(
        material=c_char_p,
        corner_count=c_uint32,
        vertices=c_uint32 * 4,
        normal=Vec3,
        shading=c_uint32,
        paint=c_uint32,
        uvs=c_int32 * 2 * 4,
        reserved=c_uint32,
        quad_reserved=c_uint8 * 12,
        reflection=c_uint32,
        flags=c_uint32,
    )


class Wheel(Structure):
    _fields_ = _members(
        index=c_uint32,
        position=Vec3,
        radius=Fx,
        mass=Fx,
        suspension=Fx,
        friction=Fx,
        grip=Fx * 3,
        stiffness=Fx,
        viscosity=Fx,
        z_empty=Fx,
        z_max=Fx,
        z_min=Fx,
    )


class Placement(Structure):
    _fields_ = _members(animated=c_uint32, model=c_uint32, position=Vec3, rotation=Fx * 3 * 3)


class Picture(Structure):
    _fields_ = _members(
        pixels=c_void_p,
        width=c_uint32,
        height=c_uint32,
        stride=c_int32,
        bits=c_uint32,
        masks=c_uint32 * 3,
        flags=c_uint32,
        color_count=c_uint32,
        id=c_uint32,
        palette=c_uint8 * 768,
    )


class Sound(Structure):
    _fields_ = _members(
        samples=c_void_p,
        first=c_uint32,
        count=c_uint32,
        frame_count=c_uint32,
        bits=c_uint32,
        rate=c_uint32,
        loops=c_uint32,
        loop_start=c_uint32,
        loop_length=c_uint32,
        id=c_uint32,
        volume=c_uint32,
        file=c_char * 64,
        description=c_char * 776,
    )


class String(Structure):
    _fields_ = _members(offset=c_uint32, length=c_uint32, more=c_uint32, text=c_char * 3076)


class Entry(Structure):
    _fields_ = _members(
        surplus=c_uint32,
        flags=c_uint32,
        version=c_uint32,
        id=c_uint32,
        meters=c_uint32,
        laps=c_uint32,
        splits=c_uint32,
        file=c_char * 64,
        title=c_char * 196,
        pictures=c_char * 44 * 3,
    )


class Pose(Structure):
    _fields_ = _members(
        frame=c_uint32, player=c_int32, time=Fx, position=Vec3, x_axis=Vec3, y_axis=Vec3
    )


class VobObject(Structure):
    _fields_ = _members(
        index=c_uint32,
        flags=c_uint32,
        type=c_uint32,
        point_count=c_uint32,
        triangle_count=c_uint32,
        color_count=c_uint32,
        page_count=c_uint32,
        rotation=c_int32 * 3,
        position=Vec3,
        name=c_char * 52,
    )


class VobPoint(Structure):
    _fields_ = _members(flags=c_uint32, position=Vec3)


class VobTriangle(Structure):
    _fields_ = _members(
        flags=c_uint8,
        layer=c_uint8,
        color=c_uint8,
        normal_weight=c_uint8,
        lod=c_uint8,
        group=c_uint8,
        points=c_uint16 * 3,
    )


class SmxPoint(Structure):
    _fields_ = _members(position=Vec3, bgra=c_uint8 * 4)


class SmxTriangle(Structure):
    _fields_ = _members(points=c_uint16 * 3, reserved=c_uint16)


class PthNode(Structure):
    _fields_ = _members(
        flags=c_uint8,
        reserved_01=c_uint8 * 3,
        center=Vec3,
        direction=c_float * 3,
        outer_left=c_float,
        outer_right=c_float,
        road_left=c_float,
        road_right=c_float,
    )


class Field(Structure):
    _fields_ = _members(
        offset=c_int64,
        integer=c_int64,
        real=c_double,
        path=c_char_p,
        text=c_void_p,
        bytes=c_void_p,
        type=c_uint32,
        flags=c_uint32,
        text_size=c_uint32,
        size=c_uint32,
        chunk_start=c_uint32,
        chunk_size=c_uint32,
    )


class Value(Structure):
    _fields_ = _members(
        number=c_double,
        text=c_char_p,
        bytes=c_char_p,
        text_size=c_size_t,
        size=c_size_t,
        gives=c_uint32,
    )


class Node(Structure):
    _fields_ = _members(
        name=c_char_p,
        path=c_char_p,
        positions=c_void_p,
        normals=c_void_p,
        uvs=c_void_p,
        colors=c_void_p,
        indices=c_void_p,
        materials=c_void_p,
        faces=c_void_p,
        vertex_count=c_uint32,
        triangle_count=c_uint32,
        role=c_uint32,
        layer=c_int32,
        transform=c_float * 4 * 3,
    )


class Material(Structure):
    _fields_ = _members(
        name=c_char_p,
        texture=c_char_p,
        color=c_float * 4,
        image=c_int32,
        flags=c_uint32,
        shading=c_uint32,
        face_flags=c_uint32,
    )


class Image(Structure):
    _fields_ = _members(
        name=c_char_p, path=c_char_p, rgba=c_void_p, width=c_uint32, height=c_uint32
    )


class Context(Structure):
    _fields_ = _members(
        allocate=c_void_p,
        deallocate=c_void_p,
        allocator_user=c_void_p,
        listen=c_void_p,
        listener_user=c_void_p,
        twin=c_void_p,
        max_input=c_int64,
        max_memory=c_int64,
        body_set=c_uint32,
        lod=c_uint32,
    )


class KindInfo(Structure):
    _fields_ = _members(title=c_char_p, group=c_char_p, extension=c_char_p, traits=c_uint32)


class NameInfo(Structure):
    _fields_ = _members(kind=c_int32, version=c_int32, bits=c_int32, family=c_char * 256)


class FieldInfo(Structure):
    _fields_ = _members(item_name=c_char_p, label=c_char_p, unit=c_char_p, hint=c_char_p)


class MeshParts(Structure):
    _fields_ = _members(
        vertices=c_char_p,
        vertex_count=c_size_t,
        faces=POINTER(Face),
        face_count=c_size_t,
        normals=c_char_p,
        face_normals=c_char_p,
        brightness=c_char_p,
    )


class SceneParts(Structure):
    _fields_ = _members(
        nodes=POINTER(Node),
        materials=POINTER(Material),
        images=POINTER(Image),
        node_count=c_size_t,
        material_count=c_size_t,
        image_count=c_size_t,
        kind=c_int32,
        simplify=c_void_p,
    )


class Variant(Structure):
    _fields_ = _members(name=c_char * 12, layers=c_uint32)


class Layers(Structure):
    _fields_ = _members(
        chosen=c_uint32, used=c_uint32, variant_count=c_uint32, variants=Variant * 16
    )


class Camera(Structure):
    _fields_ = _members(
        eye=c_double * 3,
        yaw=c_double,
        pitch=c_double,
        zoom=c_double,
        right=c_double * 3,
        up=c_double * 3,
        forward=c_double * 3,
        pixel=c_double,
        radius=c_double,
    )


class Ground(Structure):
    _fields_ = _members(point=c_double * 3, normal=c_double * 3, under=c_int32)


class Difference(Structure):
    _fields_ = _members(
        old_path=c_char_p,
        new_path=c_char_p,
        text=c_char_p,
        old_field=POINTER(Field),
        new_field=POINTER(Field),
        count=c_uint32,
        change=c_int32,
    )
