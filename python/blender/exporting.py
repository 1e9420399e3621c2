"""File > Export: an imported collection goes back into its file."""

from pathlib import Path
from typing import Any

import bpy
import podfmt
from bpy.props import BoolProperty, IntProperty, StringProperty
from podfmt import Traits

from . import gltf, names, sources
from .jobs import Job

NAMES_SHOWN = 8


def suggest_collections(self: Any, context: bpy.types.Context, typed: str) -> list[str]:
    return list(sources.imported(context.scene))


def likeliest(context: bpy.types.Context) -> bpy.types.Collection | None:
    """That of the active object; or else the active collection, or the only one."""
    imported = sources.imported(context.scene)
    return (
        sources.holding(context.scene, context.view_layer.objects.active)
        or imported.get(context.view_layer.active_layer_collection.name)
        or (next(iter(imported.values())) if len(imported) == 1 else None)
    )


def listed(objects: list[bpy.types.Object]) -> str:
    more = f" and {len(objects) - NAMES_SHOWN} more" if len(objects) > NAMES_SHOWN else ""
    return ", ".join(sorted(item.name for item in objects)[:NAMES_SHOWN]) + more


class EXPORT_SCENE_OT_podfmt(Job):
    """Write an imported car or track back, with your changes"""

    bl_idname = "export_scene.podfmt"
    bl_label = "Export Car or Track"

    filepath: StringProperty(subtype="FILE_PATH", options={"SKIP_SAVE"})
    filter_glob: StringProperty(default=names.GLOB, options={"HIDDEN"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    collection: StringProperty(
        name="Collection",
        description="Which import to write. If empty, that of the active object",
        search=suggest_collections,
        options={"SKIP_SAVE"},
    )
    all_sets: BoolProperty(
        name="All Body Sets", description="Give the other two body sets the changed pieces too"
    )
    rebuild: BoolProperty(
        name="Rebuild Hull and Shadows",
        description="Make what the car collides with, and its shadows, fit its new shape",
    )
    all_versions: BoolProperty(
        name="All Versions",
        description="Also write the other versions that lay beside the imported file, with the "
        "same changes. They replace any files of their names",
        options={"SKIP_SAVE"},
    )
    pages: IntProperty(
        name="Pages",
        description="The most texture pages that the track may have. If 0, 4 more than it had",
        min=0,
        max=255,
    )

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Import a car or a track first, or export a new one")
        return bool(sources.imported(context.scene))

    def chosen(self, context: bpy.types.Context) -> bpy.types.Collection | None:
        imported = sources.imported(context.scene)
        return imported.get(self.collection) if self.collection else likeliest(context)

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        collection = self.chosen(context) or next(iter(sources.imported(context.scene).values()))
        self.collection, source = collection.name, collection.podfmt
        last = source.exported_to or source.path
        self.filepath = last if Path(last).parent.is_dir() else sources.file_name(last)
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def check(self, context: bpy.types.Context) -> bool:
        """Completes the name, so that Blender can warn if that file exists."""
        collection, typed = self.chosen(context), self.filepath
        if collection:
            self.filepath = names.with_extension(typed, Path(collection.podfmt.path).suffix)
        return bool(self.filepath != typed)

    def settings(self, collection: bpy.types.Collection) -> list[str]:
        """Those that apply to its kind of file."""
        traits = podfmt.about_kind(collection.podfmt.kind).traits
        needs = {
            "all_sets": Traits.BODY_SETS,
            "rebuild": Traits.CAR,
            "pages": Traits.COURSE | Traits.POD,
            "all_versions": Traits.VERSIONS,
        }
        return [name for name, need in needs.items() if need in traits]

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.use_property_split = True
        collection = self.chosen(context)
        for name in ["collection", *(self.settings(collection) if collection else [])]:
            self.layout.prop(self, name)

    def objects(self, context: bpy.types.Context, collection: bpy.types.Collection) -> list[Any]:
        members = sources.members(collection)
        cutters = gltf.cutters(members)
        taken = cutters.union(*map(sources.members, sources.imported(context.scene).values()))
        shown = (item for item in context.view_layer.objects if item.visible_get())
        outside = [item for item in shown if item.type == "MESH" and item not in taken]
        if outside:
            tell = self.warn if any(item.select_get() for item in outside) else self.note
            tell(f"left out, for lying outside its collection: {listed(outside)}")
        return [item for item in members if item not in cutters]

    def edited(self, context: bpy.types.Context, collection: bpy.types.Collection) -> podfmt.File:
        source = collection.podfmt
        folder, others = source.files()
        folder[source.model] = gltf.write(
            context, self.objects(context, collection), "ACTIVE", self.scratch
        )
        choices = {name: getattr(self, name) or None for name in self.settings(collection)}
        seen_to = "/".join(others) if choices.pop("all_versions", None) else None
        return podfmt.import_folder(
            folder | source.painted(), other_versions=seen_to, listen=self.hear, **choices
        )

    def in_version(self, version: int | None, edited: podfmt.File, original: Path) -> podfmt.File:
        """A version that lay beside the original gets the edits. Any other is converted."""
        others = {
            podfmt.about_name(path).version: path for path in sources.other_versions(original)
        }
        if version is None or version == podfmt.about_name(original).version:
            return edited
        if version in others:
            before, other = (
                podfmt.load(each, partial=True) for each in (original, others[version])
            )
            return other.with_edits(before, edited, listen=self.hear)
        twins = (path for path in others.values() if podfmt.about_name(path).bits == 16)
        twin = next((podfmt.load(path, partial=True) for path in twins), None)
        return edited.convert(version, like=original, twin=twin, listen=self.hear)

    def warn_of_new_faults(self, edited: podfmt.File, original: Path) -> None:
        known = {warning.message for warning in podfmt.load(original, partial=True).check()}
        for warning in edited.check():
            if warning.message not in known:
                self.warn(warning.message)

    def run(self, context: bpy.types.Context) -> str:
        collection = self.chosen(context)
        if not collection:
            known = ", ".join(sources.imported(context.scene))
            raise podfmt.Error(f"choose the collection to export, one of: {known}")
        self.subject, source = collection.name, collection.podfmt
        self.check(context)
        out = names.path_of(self.filepath)
        if podfmt.about_name(out).kind not in (None, source.kind):
            raise podfmt.Error(
                f"{out.name} is no name for a {podfmt.about_kind(source.kind).title}"
            )
        edited, original = self.edited(context, collection), source.write_into(self.scratch)
        self.warn_of_new_faults(edited, original)
        versions = [original, *sources.other_versions(original)] if self.all_versions else []
        paths = [*(out.with_suffix(each.suffix) for each in versions), out]
        outs = {podfmt.about_name(path).version: path for path in paths}
        files = {path: self.in_version(version, edited, original) for version, path in outs.items()}
        for path, file in files.items():
            file.save(path)
        source.exported_to = str(out)
        return f"Wrote {', '.join(path.name for path in files)}"


def draw_entry(menu: bpy.types.Menu, context: bpy.types.Context) -> None:
    menu.layout.operator(EXPORT_SCENE_OT_podfmt.bl_idname, text="POD, Live for Speed Car or Track")
