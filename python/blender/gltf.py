"""Objects from and to a binary glTF, by Blender's own importer and exporter."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path

import bpy
import podfmt


def leave_mode(context: bpy.types.Context) -> str:
    """Goes to object mode, which writes an edit into its mesh. Returns the mode that was left."""
    mode: str = context.view_layer.objects.active.mode if context.view_layer.objects.active else ""
    if mode in ("", "OBJECT"):
        return ""
    bpy.ops.object.mode_set(mode="OBJECT")
    return mode


def demand_gltf(context: bpy.types.Context) -> None:
    if "io_scene_gltf2" not in context.preferences.addons:
        raise podfmt.Error("turn on Blender's add-on 'glTF 2.0 format', in the preferences")


def read(
    context: bpy.types.Context, model: bytes, name: str, scratch: Path
) -> bpy.types.Collection:
    """Into a new collection. That stays the active one, so that new objects join it."""
    demand_gltf(context)
    leave_mode(context)
    path = scratch / "model.glb"
    path.write_bytes(model)
    old = set(bpy.data.objects)
    bpy.ops.import_scene.gltf(filepath=str(path), merge_vertices=True)
    collection = bpy.data.collections.new(name)
    context.scene.collection.children.link(collection)
    layer = context.view_layer
    # Where the importer puts its objects depends on Blender's version.
    for home in {context.scene.collection, layer.active_layer_collection.collection}:
        for item in [item for item in home.objects if item not in old]:
            collection.objects.link(item)
            home.objects.unlink(item)
    layer.active_layer_collection = layer.layer_collection.children[collection.name]
    layer.update()
    return collection


def realizer() -> bpy.types.NodeTree:
    """Geometry nodes that make a mesh of instances, which the exporter would leave out."""
    tree = bpy.data.node_groups.new("podfmt export", "GeometryNodeTree")
    for way in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=way, socket_type="NodeSocketGeometry")
    kinds = ("NodeGroupInput", "GeometryNodeRealizeInstances", "NodeGroupOutput")
    for first, second in itertools.pairwise([tree.nodes.new(kind) for kind in kinds]):
        tree.links.new(first.outputs[0], second.inputs[0])
    return tree


@contextlib.contextmanager
def gathered(context: bpy.types.Context, objects: Iterable[bpy.types.Object]) -> Iterator[str]:
    """The name of a collection that shows these for a while, since Blender works out neither the
    place nor the modifiers of an object that is switched off."""
    with contextlib.ExitStack() as undo:
        if mode := leave_mode(context):
            undo.callback(bpy.ops.object.mode_set, mode=mode)
        undo.callback(context.view_layer.update)
        collection, tree = bpy.data.collections.new("podfmt export"), realizer()
        undo.callback(bpy.data.collections.remove, collection)
        undo.callback(bpy.data.node_groups.remove, tree)
        context.scene.collection.children.link(collection)
        for item in objects:
            collection.objects.link(item)
            if item.hide_viewport:
                item.hide_viewport = False
                undo.callback(setattr, item, "hide_viewport", True)
            if any(modifier.type == "NODES" for modifier in item.modifiers):
                last = item.modifiers.new(tree.name, "NODES")
                undo.callback(item.modifiers.remove, last)
                last.node_group = tree
        context.view_layer.update()
        yield collection.name


def cutters(objects: Iterable[bpy.types.Object]) -> set[bpy.types.Object]:
    """What only serves the Boolean modifiers of these."""
    found = set()
    for modifier in (each for item in objects for each in item.modifiers if each.type == "BOOLEAN"):
        if modifier.operand_type == "OBJECT" and modifier.object:
            found.add(modifier.object)
        elif modifier.operand_type == "COLLECTION" and modifier.collection:
            found.update(modifier.collection.all_objects)
    return found


def write(
    context: bpy.types.Context, objects: Iterable[bpy.types.Object], colors: str, scratch: Path
) -> bytes:
    """As they look now. `colors` tells which vertex colors count: "ACTIVE" or "MATERIAL"."""
    demand_gltf(context)
    path = scratch / "model.glb"
    with gathered(context, objects) as collection:
        bpy.ops.export_scene.gltf(
            filepath=str(path),
            export_format="GLB",
            collection=collection,
            use_active_scene=True,
            use_mesh_edges=True,
            export_apply=True,
            export_skins=False,
            export_animations=False,
            export_current_frame=True,
            export_vertex_color=colors,
            export_all_vertex_colors=False,
        )
    return path.read_bytes()
