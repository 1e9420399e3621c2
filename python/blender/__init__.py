"""The Blender add-on. The package podfmt turns a game file into glTF and back, and Blender's own
code reads and writes that. docs/blender.md is its manual."""

import bpy

from . import exporting, importing, making, materials, sources

CLASSES = (
    sources.Picture,
    sources.Source,
    materials.Flags,
    materials.PODFMT_PT_material,
    importing.IMPORT_SCENE_OT_podfmt,
    importing.PODFMT_FH_import,
    exporting.EXPORT_SCENE_OT_podfmt,
    making.EXPORT_SCENE_OT_podfmt_new,
    making.PODFMT_MT_new,
)


def register() -> None:
    for each in CLASSES:
        bpy.utils.register_class(each)
    bpy.types.Collection.podfmt = bpy.props.PointerProperty(type=sources.Source)
    bpy.types.Material.podfmt = bpy.props.PointerProperty(type=materials.Flags)
    bpy.types.TOPBAR_MT_file_import.append(importing.draw_entry)
    bpy.types.TOPBAR_MT_file_export.append(exporting.draw_entry)
    bpy.types.TOPBAR_MT_file_export.append(making.draw_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(making.draw_entry)
    bpy.types.TOPBAR_MT_file_export.remove(exporting.draw_entry)
    bpy.types.TOPBAR_MT_file_import.remove(importing.draw_entry)
    del bpy.types.Material.podfmt
    del bpy.types.Collection.podfmt
    for each in reversed(CLASSES):
        bpy.utils.unregister_class(each)
