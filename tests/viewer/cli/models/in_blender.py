"""Runs with Blender's bpy: opens a model, makes the edits of editors.py, and saves it in place."""

import json
import sys

import bpy
import numpy as np
from mathutils import Matrix

job = json.loads(sys.argv[-1])
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=job["path"], merge_vertices=True)

meshes = [item for item in bpy.data.objects if item.type == "MESH"]
points = np.array([item.matrix_world @ v.co for item in meshes for v in item.data.vertices])
across, along, up = np.ptp(points, axis=0).tolist()
pictures = [image for image in bpy.data.images if image.size[0] > 0]
print("REPORT", json.dumps({"size": [across, up, along], "pictures": len(pictures)}))

for item in meshes:
    if job["stretch"] and item.name.startswith(job["stretch"][0]):
        item.data.transform(Matrix.Scale(job["stretch"][1], 4, (0, 1, 0)))
if job["sheet"]:
    cuts = job["sheet"] - 1
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=cuts, y_subdivisions=cuts, location=(0, 0, 3))
    bpy.context.object.name = "sheet"

bpy.ops.export_scene.gltf(filepath=job["path"])
