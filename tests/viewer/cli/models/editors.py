"""The same edits to a model.glb, made here or, for `make check-blender`, by Blender."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
from glb import Glb, size_of

SHEET_SIDE = 200


def edit_here(path, stretch=None, sheet=False):
    """Also does what editors do unasked: it renames, reorders and rounds."""
    random = np.random.default_rng(1)
    with Glb(path) as glb:
        report = {
            "size": size_of(glb.triangles()).tolist(),
            "pictures": len(glb.json.get("images", [])),
        }
        for name, node in glb.nodes.items():
            node["name"] += ".001"
            if stretch and name.startswith(stretch[0]):
                node["scale"] = [1, 1, stretch[1]]
            glb.change(node, "POSITION", lambda p: p + random.uniform(-1e-6, 1e-6, p.shape))
            for primitive in glb.primitives(node):
                triangles = random.permutation(glb.array(primitive["indices"]).reshape(-1, 3))
                primitive["indices"] = glb.add_array(np.roll(triangles, 1, 1).reshape(-1, 1))
        for material in glb.json["materials"]:
            material["name"] += ".002"
        if sheet:
            x, z = np.meshgrid(*[np.linspace(-1, 1, SHEET_SIDE)] * 2)
            at = np.arange(SHEET_SIDE**2).reshape(SHEET_SIDE, -1)[:-1, :-1].reshape(-1, 1)
            quad = [0, SHEET_SIDE, 1, 1, SHEET_SIDE, SHEET_SIDE + 1]
            glb.add_mesh("sheet", np.stack([x, x * 0 + 3, z], 2).reshape(-1, 3), at + quad)
    return report


def edit_in_blender(path, stretch=None, sheet=False):
    job = {"path": str(path), "stretch": stretch, "sheet": sheet and SHEET_SIDE}
    script = Path(__file__).with_name("in_blender.py")
    command = [os.environ["BPY_PYTHON"], script, json.dumps(job)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout.split("REPORT ")[1].splitlines()[0])


# It returns what the editor saw on opening: the size across, up and along, and the pictures.
edit = {"here": edit_here, "blender": edit_in_blender}[os.environ.get("MODEL_EDITOR", "here")]
