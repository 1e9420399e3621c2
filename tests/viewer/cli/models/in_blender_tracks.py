"""Runs with Blender's bpy: opens each model of a job, edits it as a modder would, and saves it."""

import json
import sys

import bpy
from mathutils import Matrix, Vector


def raise_road(job):
    """By 2 m, every vertex of a road face near the pole position."""
    pole = bpy.data.objects["start0"].location
    sectors = [item for item in bpy.data.objects if item.name.startswith("sector")]
    reach = max(item.dimensions.length for item in sectors) / 8
    road = {
        item.data.vertices[vertex].co.to_tuple()
        for item in sectors
        for face in item.data.polygons
        if int(item.data.materials[face.material_index].name.split("flags")[1], 16) & 8
        for vertex in face.vertices
        if (item.data.vertices[vertex].co - pole).length < reach
    }
    job["raised"] = []
    for item in sectors:
        chosen = [vertex for vertex in item.data.vertices if vertex.co.to_tuple() in road]
        for vertex in chosen:
            vertex.co.z += 2
        job["raised"] += [item.name] * bool(chosen)


def checkered_material():
    image = bpy.data.images.new("checks", 32, 32)
    colors = [(1, 0, 1, 1), (1, 1, 0, 1)]
    image.pixels = [c for i in range(32 * 32) for c in colors[(i // 16 + i // 512) % 2]]
    image.pack()
    material = bpy.data.materials.new("Checks")
    material.use_nodes = True
    nodes = material.node_tree.nodes
    texture = nodes.new("ShaderNodeTexImage")
    texture.image = image
    material.node_tree.links.new(texture.outputs[0], nodes["Principled BSDF"].inputs["Base Color"])
    return material


def add_ramp(job):
    """20 m ahead of the pole position, with a texture that repeats three times."""
    pole = bpy.data.objects["start0"].matrix_world
    bpy.ops.mesh.primitive_plane_add(size=8)
    ramp = bpy.context.object
    ramp.name = "Ramp"
    ramp.matrix_world = pole @ Matrix.Translation((0, -20, 1.1)) @ Matrix.Rotation(-0.25, 4, "X")
    ramp.data.materials.append(checkered_material())
    for corner in ramp.data.uv_layers[0].data:
        corner.uv *= 3


def select(*names):
    bpy.ops.object.select_all(action="DESELECT")
    for name in names:
        bpy.data.objects[name].select_set(True)
    bpy.context.view_layer.objects.active = bpy.data.objects[names[-1]]


def join_ramp(job):
    select("Ramp", "sector0")
    bpy.ops.object.join()


def repaint_faces(job):
    mesh = bpy.data.objects["sector4"].data
    mesh.materials.append(bpy.data.materials.new("Wall"))
    for face in mesh.polygons[100:120]:
        face.material_index = len(mesh.materials) - 1


def darken(job):
    for corner in bpy.data.objects["sector5"].data.color_attributes[0].data:
        corner.color = (0.1, 0.1, 0.1, 1)


def make_quads(job):
    select("sector6")
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.mesh.remove_doubles()
    bpy.ops.mesh.tris_convert_to_quads(uvs=True)
    bpy.ops.object.mode_set(mode="OBJECT")


def copy_palm(job):
    select("prop0_0")
    bpy.ops.object.duplicate()
    bpy.context.object.location = bpy.data.objects["start0"].matrix_world @ Vector((6, -20, 0))


def move_grid(job):
    for item in bpy.data.objects:
        if item.name.startswith("start"):
            item.location = item.matrix_world @ Vector((0, -4, 0))


def move_markers(job):
    bpy.data.objects["trail_easy1"].data.vertices[4].co.z += 1
    bpy.data.objects["checkpoint2"].location.z += 0.5


def model_a_track(job):
    """In place of all that is there: a tiled ring of road on a lawn, and a circle over it."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.mesh.primitive_plane_add(size=300)
    bpy.ops.mesh.primitive_torus_add(major_radius=80, minor_radius=6, minor_segments=4)
    road = bpy.context.object
    road.scale.z = 0.01
    road.data.materials.append(checkered_material())
    for corner in road.data.uv_layers[0].data:
        corner.uv *= 20
    if job["lap"] == "curve":
        bpy.ops.curve.primitive_bezier_circle_add(radius=80, location=(0, 0, 3))
    else:
        bpy.ops.mesh.primitive_circle_add(vertices=6, radius=80, location=(0, 0, 3))
    bpy.context.object.name = "lap"
    mesh = bpy.context.object.to_mesh()
    first = mesh.vertices[mesh.edges[0].vertices[0]].co
    job["first"] = [first.x, -first.y]


jobs = json.loads(sys.argv[-1])
for job in jobs:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if job["path"].endswith(".obj"):
        bpy.ops.wm.obj_import(filepath=job["path"])
    else:
        bpy.ops.import_scene.gltf(filepath=job["path"], merge_vertices=job["merge"])
    job["types"] = {item.name: item.type for item in bpy.data.objects}
    for edit in job["edits"]:
        globals()[edit](job)
    if job["path"].endswith(".obj"):
        bpy.ops.wm.obj_export(filepath=job["path"], path_mode="STRIP")
    else:
        bpy.ops.export_scene.gltf(filepath=job["path"], use_mesh_edges=job["edges"])
print("REPORT", json.dumps(jobs))
