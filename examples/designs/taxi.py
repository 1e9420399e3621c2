"""Models examples/taxi.glb. Run it with a Python that has the package bpy: taxi.py OUT.glb

Blender's axes hold here: the nose is toward -y, and z is up."""

import math
import sys
from typing import Any

import bpy

YELLOW, BLACK, WHITE = (1.0, 0.76, 0.08), (0.08, 0.08, 0.09), (0.96, 0.95, 0.9)
AXLES = {"front": -1.38, "rear": 1.36}
LETTERS = ["###..#..#.#.#", ".#..#.#.#.#.#", ".#..###..#..#", ".#..#.#.#.#.#", ".#..#.#.#.#.#"]
SIDE = 256  # of the picture, which covers 4.8 m by 1.2 m of each side
Color = tuple[float, float, float]


def side_color(x: int, y: int) -> Color:
    if 40 <= y < 46:
        return WHITE if (x // 3 + (y - 40) // 3) % 2 else BLACK
    if 0 <= x - 115 < 26 and 0 <= y - 25 < 10:
        return BLACK if LETTERS[4 - (y - 25) // 2][(x - 115) // 2] == "#" else YELLOW
    return (0.6, 0.44, 0.05) if x in (86, 170) and 18 < y < 51 else YELLOW


def material(name: str, color: Color) -> Any:
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    shader = made.node_tree.nodes["Principled BSDF"]
    shader.inputs["Base Color"].default_value = (*(c**2.2 for c in color), 1)
    shader.inputs["Roughness"].default_value = 0.35
    return made


def lettered() -> Any:
    image = bpy.data.images.new("side", SIDE, SIDE // 4)
    image.pixels = [
        c for y in range(SIDE // 4) for x in range(SIDE) for c in (*side_color(x, y), 1)
    ]
    image.pack()
    made = material("side", YELLOW)
    texture = made.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image, texture.interpolation = image, "Closest"
    shader = made.node_tree.nodes["Principled BSDF"]
    made.node_tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    return made


def apply(part: Any, kind: str, **settings: Any) -> None:
    modifier = part.modifiers.new(kind, kind)
    for name, value in settings.items():
        setattr(modifier, name, value)
    bpy.context.view_layer.objects.active = part
    bpy.ops.object.modifier_apply(modifier=modifier.name)


def slab(name: str, paint: Any, outline: list[tuple[float, float, float]], bevel: float) -> Any:
    """Each corner of the outline is half its width, y and z."""
    count = len(outline)
    points = [(side * x, y, z) for side in (1, -1) for x, y, z in outline]
    faces = [[i, i + count, (i + 1) % count + count, (i + 1) % count] for i in range(count)]
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], [*faces, [*range(count)], [*range(2 * count - 1, count - 1, -1)]])
    mesh.materials.append(paint)
    part = bpy.data.objects.new(name, mesh)
    bpy.context.collection.objects.link(part)
    if bevel:
        apply(part, "BEVEL", width=bevel, segments=2, angle_limit=0.3)
    return part


def box(name: str, paint: Any, middle: Color, half: Color) -> None:
    x, y, z = half
    slab(name, paint, [(x, -y, -z), (x, y, -z), (x, y, z), (x, -y, z)], 0).location = middle


def drum(name: str, paint: Any, middle: Color, radius: float, width: float) -> Any:
    turns = [i * math.tau / 16 for i in range(16)]
    outline = [(width / 2, radius * math.cos(turn), radius * math.sin(turn)) for turn in turns]
    part = slab(name, paint, outline, 0)
    part.location = middle
    return part


def body(paint: Any, rubber: Any) -> None:
    outline = [(-2.2, 0.28), (2.2, 0.3), (2.26, 0.88), (1.5, 0.98), (-0.9, 0.98), (-2.24, 0.84)]
    part = slab("body", paint, [(0.9, y, z) for y, z in outline], 0.07)
    for y in AXLES.values():
        for x in 0.85, -0.85:
            arch = drum("arch", rubber, (x, y, 0.33), 0.41, 0.6)
            apply(part, "BOOLEAN", object=arch, material_mode="TRANSFER")
            bpy.data.objects.remove(arch)
    mesh = part.data
    mesh.materials.append(lettered())
    uvs = mesh.uv_layers.new().data
    for face in mesh.polygons:
        if abs(face.center.x) > 0.89:
            face.material_index = len(mesh.materials) - 1
            for loop, vertex in zip(face.loop_indices, face.vertices, strict=True):
                x, y, z = mesh.vertices[vertex].co
                uvs[loop].uv = (0.5 + math.copysign(1, x) * y / 4.8, z / 1.2)


def main() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    paint, rubber, lamp = (
        material("paint", YELLOW),
        material("rubber", BLACK),
        material("lamp", WHITE),
    )
    glass, steel = material("glass", (0.16, 0.26, 0.36)), material("steel", (0.72, 0.74, 0.78))
    red = material("red", (0.85, 0.1, 0.08))
    body(paint, rubber)
    cabin = [(0.82, -0.95, 0.96), (0.82, 1.55, 0.96), (0.66, 1.05, 1.46), (0.66, -0.35, 1.46)]
    slab("windows", glass, cabin, 0.03)
    roof = [(0.68, -0.41, 1.44), (0.68, 1.1, 1.44), (0.62, 1.0, 1.53), (0.62, -0.3, 1.53)]
    slab("roof", paint, roof, 0.02)
    for low, high in (0.25, 0.3), (1.25, 0.85):
        ends = [(0.83, low, 0.96), (0.83, low + 0.14, 0.96), (0.67, high + 0.14, 1.45)]
        slab("pillar", paint, [*ends, (0.67, high, 1.45)], 0)
    box("sign", lamp, (0, 0.3, 1.6), (0.26, 0.07, 0.08))
    box("grille", rubber, (0, -2.22, 0.64), (0.4, 0.03, 0.1))
    for y in -2.24, 2.24:
        box("bumper", steel, (0, y, 0.38), (0.88, 0.08, 0.07))
    for side, x in ("left", 1), ("right", -1):
        box("headlight", lamp, (x * 0.64, -2.22, 0.66), (0.16, 0.03, 0.07))
        box("taillight", red, (x * 0.64, 2.24, 0.72), (0.16, 0.03, 0.07))
        for end, y in AXLES.items():
            drum(f"wheel_{end}_{side}", rubber, (x * 0.78, y, 0.34), 0.34, 0.26)
            drum(f"rim_{end}_{side}", steel, (x * 0.9, y, 0.34), 0.2, 0.04)
    bpy.ops.export_scene.gltf(filepath=sys.argv[-1])


if __name__ == "__main__":
    main()
