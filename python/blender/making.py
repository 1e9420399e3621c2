"""File > Export: a new car or track from the selection and a donor."""

import contextlib
import re
from pathlib import Path
from typing import Any

import bpy
import podfmt
from bpy.props import BoolProperty, EnumProperty, FloatProperty, IntProperty, StringProperty
from podfmt import Traits

from . import gltf, names, sources
from .jobs import Job

ENTRIES = {".BV4": "POD Car", ".BL4": "POD Track", ".vob": "Live for Speed Car"}
# Blender's axes, and what glTF calls each.
AXES = {"-Y": "+z", "+Y": "-z", "+X": "+x", "-X": "-x", "+Z": "+y", "-Z": "-y"}
AXIS_ITEMS = [("AUTO", "Automatic", "By the wheels' names; or else -Y is forward, and +Z up")]
AXIS_ITEMS += [(axis, axis, "") for axis in AXES]


def suggest_donors(self: Any, context: bpy.types.Context, typed: str) -> list[str]:
    out = names.path_of(self.filepath)
    kind = podfmt.about_name(out).kind
    found = [name for name, it in sources.imported(context.scene).items() if it.podfmt.kind == kind]
    with contextlib.suppress(OSError):
        beside = sorted(path.name for path in out.parent.iterdir())
        found += [name for name in beside if podfmt.about_name(name).kind == kind]
    return list(dict.fromkeys(found)) if kind else []


def suggest_lines(self: Any, context: bpy.types.Context, typed: str) -> list[str]:
    return [item.name for item in context.scene.objects if is_line(item)]


def is_line(item: bpy.types.Object) -> bool:
    if item.type == "CURVE":
        return not (item.data.bevel_depth or item.data.bevel_object or item.data.extrude)
    return item.type == "MESH" and len(item.data.edges) > 0 and len(item.data.polygons) == 0


def selection(context: bpy.types.Context) -> list[bpy.types.Object]:
    """A click on a downloaded model often selects only the empty that holds it."""
    objects = context.view_layer.objects

    def is_taken(item: bpy.types.Object | None) -> bool:
        return item is not None and (item.select_get() or is_taken(item.parent))

    taken = [item for item in objects if item.visible_get() and is_taken(item)]
    cutters = gltf.cutters(taken)
    return [item for item in taken if item not in cutters and item.type not in ("CAMERA", "LIGHT")]


class EXPORT_SCENE_OT_podfmt_new(Job):
    """Make a new car or track of the selected objects and their children"""

    bl_idname = "export_scene.podfmt_new"
    bl_label = "Export New"

    filepath: StringProperty(subtype="FILE_PATH")
    filter_glob: StringProperty(default=names.GLOB, options={"HIDDEN"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    extension: StringProperty(default=next(iter(ENTRIES)), options={"HIDDEN"})
    like: StringProperty(
        name="Donor",
        description="It gives all that a model cannot: an imported collection, a file in this "
        "folder, or any file's path",
        search=suggest_donors,
    )
    forward: EnumProperty(
        name="Forward", items=AXIS_ITEMS, description="Where the car's nose points"
    )
    up: EnumProperty(name="Up", items=AXIS_ITEMS, description="Where the model's top points")
    without: StringProperty(
        name="Without", description="Objects to leave out. Commas part names; * is any text"
    )
    length: FloatProperty(
        name="Length", description="The car's, in meters. If 0, the donor's", min=0, max=100
    )
    scale: FloatProperty(
        name="Scale",
        description="Meters for each of Blender's units. If 0, a track has 1, and a car its length",
        min=0,
    )
    wheels: StringProperty(
        name="Wheels",
        description="The wheels' objects, if they are not found. Commas part names; * is any text",
    )
    variant: StringProperty(name="Variant", description="The donor's to replace, such as XRT")
    line: StringProperty(
        name="Lap",
        description="A closed curve or line of edges along the road. If empty, the selected one",
        search=suggest_lines,
    )
    triangles: IntProperty(
        name="Triangles", description="The most, from 100 on. If 0, the kind's default", min=0
    )
    pages: IntProperty(
        name="Pages", description="The most texture pages. If 0, the kind's default", min=0, max=255
    )

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Select the objects of the car or the track")
        return len(context.view_layer.objects.selected) > 0

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        last = Path(self.filepath or context.blend_data.filepath or "NEW")
        if podfmt.about_name(last).kind != podfmt.about_name("a" + self.extension).kind:
            self.filepath, self.like = str(last.with_suffix(self.extension)), ""
        if not self.like:
            imported = sources.imported(context.scene)
            donors = (name for name in suggest_donors(self, context, "") if name in imported)
            self.like = next(donors, "")
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def check(self, context: bpy.types.Context) -> bool:
        """Completes the name, so that Blender can warn if that file exists."""
        typed = self.filepath
        self.filepath = names.with_extension(typed, self.extension)
        return bool(self.filepath != typed)

    def settings(self) -> list[str]:
        """Those that apply to the kind of file that the name claims."""
        traits = names.traits_of(self.filepath)
        needs = {
            "line": Traits.COURSE,
            "variant": Traits.LAYERS,
            "forward": Traits.CAR,
            "up": Traits(0),
            "without": Traits(0),
            "length": Traits.CAR,
            "scale": Traits(0),
            "wheels": Traits.CAR,
            "triangles": Traits.CAR,
            "pages": Traits.POD,
        }
        return [name for name, need in needs.items() if need in traits]

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.use_property_split = True
        for name in ("like", *self.settings()):
            self.layout.prop(self, name)

    def reword(self, text: str) -> str:
        in_blender = {axis: name for name, axis in AXES.items()}
        return super().reword(re.sub(r"(?<= )[+-][xyz]\b", lambda axis: in_blender[axis[0]], text))

    def donor(self, context: bpy.types.Context, out: Path) -> Path | None:
        collection = sources.imported(context.scene).get(self.like)
        if collection:
            return Path(collection.podfmt.write_into(self.scratch))
        if not self.like:
            return None
        beside = out.parent / self.like
        return beside if beside.is_file() else names.path_of(self.like)

    def run(self, context: bpy.types.Context) -> str:
        self.check(context)
        out, objects = names.path_of(self.filepath), selection(context)
        self.subject = out.name
        choices: dict[str, Any] = {name: getattr(self, name) or None for name in self.settings()}
        choices |= {name: AXES.get(choices[name]) for name in ("forward", "up") if name in choices}
        if "line" in choices and self.line in context.scene.objects:  # it need not be selected
            objects = list(dict.fromkeys([*objects, context.scene.objects[self.line]]))
        files = {"model.glb": gltf.write(context, objects, "MATERIAL", self.scratch)}
        model = podfmt.read_model("model.glb", files, listen=self.hear)
        file, skin = podfmt.make(
            out.name, model, like=self.donor(context, out), listen=self.hear, **choices
        )
        for warning in file.check():
            self.warn(warning.message)
        if skin:
            skin.save(names.skin_beside(out))
        file.save(out)
        self.note("nothing made here has been tried in the game")
        return f"Wrote {out.name}" + (f" and {names.skin_beside(out).name}" if skin else "")


class PODFMT_MT_new(bpy.types.Menu):
    bl_label = "POD, Live for Speed: New from Selection"

    def draw(self, context: bpy.types.Context) -> None:
        for extension, title in ENTRIES.items():
            text = f"{title} ({extension})"
            entry = self.layout.operator(EXPORT_SCENE_OT_podfmt_new.bl_idname, text=text)
            entry.extension = extension


def draw_entry(menu: bpy.types.Menu, context: bpy.types.Context) -> None:
    menu.layout.menu(PODFMT_MT_new.__name__)
