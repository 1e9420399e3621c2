"""Usage: compare.py PRINT_MODEL FOLDER

Compares the triangles that podfmt_read_model gives with those of Blender's importers, for every
model under FOLDER. A glTF's must agree in place, facing and uvs. An OBJ's polygons can be cut in
several ways, so there only the area must agree.
"""

import subprocess
import sys
from pathlib import Path

import bpy
import numpy as np
from io_scene_gltf2.blender.imp.scene import BlenderScene
from mathutils.kdtree import KDTree


def ours(program, path):
    """Triangles of three corners, each x, y, z, u, v."""
    rows = subprocess.run([program, path], stdout=subprocess.PIPE, text=True, check=True).stdout
    corners = [row.split()[1:] for row in rows.splitlines() if row.startswith("corner ")]
    return np.array(corners, float).reshape(-1, 3, 5)


def triangles_of(thing):
    mesh = thing.to_mesh()
    mesh.calc_loop_triangles()
    uvs = mesh.uv_layers[0].data if len(mesh.uv_layers) == 1 else None
    for triangle in mesh.loop_triangles:
        corners = []
        for vertex, loop in zip(triangle.vertices, triangle.loops, strict=True):
            x, y, z = thing.matrix_world @ mesh.vertices[vertex].co
            u, v = uvs[loop].uv if uvs else (np.nan, np.nan)
            corners.append((x, z, -y, u, 1 - v))
        yield corners[::-1] if thing.matrix_world.is_negative else corners


def blenders(path):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if path.suffix == ".obj":
        bpy.ops.wm.obj_import(filepath=str(path))
    else:
        bpy.ops.import_scene.gltf(filepath=str(path), disable_bone_shape=True, loglevel=40)
    graph = bpy.context.evaluated_depsgraph_get()
    shown = [o for o in bpy.context.view_layer.objects if o.type == "MESH" and o.visible_get()]
    triangles = [t for thing in shown for t in triangles_of(thing.evaluated_get(graph))]
    return np.array(triangles, float).reshape(-1, 3, 5)


def areas(triangles):
    a, b, c = triangles[:, :, :3].swapaxes(0, 1)
    return np.linalg.norm(np.cross(b - a, c - a), axis=1) / 2


def unmatched(wanted, offered, tolerance):
    """Blender drops a triangle that has a vertex twice, so one without area needs no match."""
    tree = KDTree(len(offered))
    for index, triangle in enumerate(offered):
        tree.insert(triangle[:, :3].mean(axis=0), index)
    tree.balance()
    limits = np.array([tolerance] * 3 + [1e-4] * 2)

    def has_match(triangle):
        near = tree.find_range(triangle[:, :3].mean(axis=0), 2 * tolerance)
        turned = (np.roll(offered[index], turn, 0) for _, index, _ in near for turn in range(3))
        return any(not (abs(other - triangle) > limits).any() for other in turned)

    return sum(not has_match(triangle) for triangle in wanted[areas(wanted) > 0])


def difference(path, mine, theirs):
    if path.suffix == ".obj":
        same = np.isclose(areas(mine).sum(), areas(theirs).sum(), 1e-5)
        return "" if same else f"areas of {areas(mine).sum()} and {areas(theirs).sum()}"
    if b"KHR_texture_transform" in path.read_bytes():
        mine[:, :, 3:] = np.nan  # Blender keeps that in the material
    tolerance = 1e-5 * abs(mine[:, :, :3]).max(initial=1)
    extra, lacking = unmatched(mine, theirs, tolerance), unmatched(theirs, mine, tolerance)
    return f"{extra} too many, {lacking} lacking" if extra or lacking else ""


def main(program, folder):
    BlenderScene.create_animations = lambda _: None  # it would show a frame of the first
    paths = sorted(p for p in Path(folder).rglob("*") if p.suffix in (".glb", ".gltf", ".obj"))
    same = different = 0
    for path in paths:
        mine = ours(program, path)
        try:
            theirs = blenders(path)
        except RuntimeError as error:
            print(f"unjudged {path.name}: {len(mine)} triangles; {str(error).splitlines()[-1]}")
            continue
        fault = difference(path, mine, theirs)
        same, different = same + (not fault), different + bool(fault)
        print("DIFFERENT" if fault else "same", f"{path.name}: {len(mine)}, {len(theirs)}", fault)
    print(f"Of {len(paths)} models, {same} are the same and {different} differ.")
    return different > 0 or same == 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
