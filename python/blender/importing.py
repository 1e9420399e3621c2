"""File > Import, and a file that is dropped on the window."""

import contextlib
from pathlib import Path
from typing import Any, ClassVar

import bpy
import podfmt
from bpy.props import CollectionProperty, EnumProperty, StringProperty
from bpy_extras.io_utils import ImportHelper
from mathutils import Vector
from podfmt import Traits

from . import gltf, names
from .jobs import Job

ALL_LAYERS = "all"
BODY_SETS = [("0", "Intact", ""), ("1", "Damaged", ""), ("2", "Wrecked", "")]
LODS = [("0", "Visible", ""), ("1", "Shadow", ""), ("2", "Collision", "")]
MARKERS = [
    ("grid", "Grid", "The start slots, as empties"),
    ("checkpoints", "Checkpoints", "As planes"),
    ("lines", "Lines", "What the opponents drive"),
    ("hidden", "Hidden Faces", "Those that are only collided with"),
    ("lights", "Lights", "As empties"),
    ("speakers", "Speakers", "As empties"),
    ("repair", "Repair Areas", "As planes, or pits as empties"),
]


def texture_folder(given: str, car: Path) -> Path | None:
    """Live for Speed keeps its cars in a folder beside those of their textures."""
    if given:
        return names.path_of(given)
    inner = (folder / name for folder in car.parents[:2] for name in ("dds", "skins"))
    return next((each.parent for each in inner if each.is_dir()), None)


def suggest_variants(self: Any, context: bpy.types.Context, typed: str) -> list[str]:
    with contextlib.suppress(podfmt.Error):
        return [*podfmt.load(names.path_of(self.filepath)).variants(), ALL_LAYERS]
    return []


def suggest_skins(self: Any, context: bpy.types.Context, typed: str) -> list[str]:
    folder = texture_folder(self.textures, names.path_of(self.filepath))
    return sorted(path.name for path in folder.glob("skins/*")) if folder else []


def see_all_of(context: bpy.types.Context, collection: bpy.types.Collection) -> None:
    """A track is larger than what a new viewport shows."""
    corners = (Vector(item.bound_box[0]) + item.location for item in collection.objects)
    reach = max((corner.length for corner in corners), default=0)
    for area in context.screen.areas if context.screen else ():
        if area.type == "VIEW_3D":
            area.spaces.active.clip_end = max(area.spaces.active.clip_end, 8 * reach)


class IMPORT_SCENE_OT_podfmt(Job, ImportHelper):
    """Import a car or a track of POD or Live for Speed, into a collection of its own"""

    bl_idname = "import_scene.podfmt"
    bl_label = "Import Car or Track"
    bl_options: ClassVar = {"REGISTER", "UNDO"}

    filter_glob: StringProperty(default=names.GLOB, options={"HIDDEN"})
    directory: StringProperty(subtype="DIR_PATH", options={"HIDDEN", "SKIP_SAVE"})
    files: CollectionProperty(
        type=bpy.types.OperatorFileListElement, options={"HIDDEN", "SKIP_SAVE"}
    )
    body_set: EnumProperty(name="Body Set", items=BODY_SETS, description="Of a POD car")
    show: EnumProperty(
        name="Markers",
        items=MARKERS,
        options={"ENUM_FLAG"},
        default={"grid", "checkpoints", "lines"},
    )
    variant: StringProperty(
        name="Variant",
        description="Such as XRT, or 'all' for every layer. If empty, the file's first",
        search=suggest_variants,
        options={"SKIP_SAVE"},
    )
    layers: StringProperty(
        name="Layers",
        description="Their names, with commas between them. They add to a variant that you choose",
        options={"SKIP_SAVE"},
    )
    lod: EnumProperty(name="Mesh", items=LODS, options={"SKIP_SAVE"})
    textures: StringProperty(
        name="Textures",
        description="The folder to search. If empty, the game's data folder that the car lies in",
    )
    skin: StringProperty(
        name="Skin",
        description="A picture's path, or its name among the game's skins. If empty, the one "
        "that was made with the car, or else the game's default",
        search=suggest_skins,
        options={"SKIP_SAVE"},
    )

    def paths(self) -> list[Path]:
        chosen = [names.path_of(self.directory) / each.name for each in self.files if each.name]
        return chosen or [names.path_of(self.filepath)]

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Any:
        return self.invoke_popup(context)

    def draw(self, context: bpy.types.Context) -> None:
        """Only what the chosen files can use; before there are any, everything."""
        chosen = [traits for path in self.paths() if (traits := names.traits_of(path))]
        settings = {
            Traits.BODY_SETS: ["body_set"],
            Traits.COURSE: ["show"],
            Traits.LAYERS: ["variant", "layers", "lod", "textures", "skin"],
        }
        self.layout.use_property_split = True
        for trait, group in settings.items():
            if not chosen or any(traits & trait for traits in chosen):
                for name in group:
                    self.layout.column().prop(self, name)

    def find_skin(self, path: Path) -> Path | None:
        if not self.skin:
            return names.skin_beside(path) if names.skin_beside(path).is_file() else None
        folder = texture_folder(self.textures, path) or path.parent
        places = (folder / "skins" / self.skin, path.parent / self.skin)
        return next((each for each in places if each.is_file()), names.path_of(self.skin))

    def looks(self, file: podfmt.File, path: Path) -> dict[str, Any]:
        """The choices for a car with layers. All of them together are several cars in one place."""
        variant, variants = self.variant, list(file.variants())
        if variants and not variant and not self.layers:
            variant = variants[0]
            self.note(f"this is the variant {variant}; --variant takes {', '.join(variants)}")
        return {
            "variant": variant if variant.lower() not in ("", ALL_LAYERS) else None,
            "layers": self.layers or None,
            "lod": self.lod,
            "textures": texture_folder(self.textures, path),
            "skin": self.find_skin(path),
        }

    def import_file(self, context: bpy.types.Context, path: Path) -> None:
        self.subject = path.name
        file = podfmt.load(path, partial=True)
        about = podfmt.about_kind(file.kind)
        if file.kind not in names.MODELS:
            raise podfmt.Error(f"it is a {about.title}, which has no model")
        if file.fault:
            self.warn(file.fault.message)
        looks = self.looks(file, path) if about.traits & Traits.LAYERS else {}
        exported = file.export(show=sorted(self.show), listen=self.hear, **looks)
        damaged = about.traits & Traits.BODY_SETS and self.body_set != "0"
        model = f"model-set{self.body_set}.glb" if damaged else "model.glb"

        old_images = set(bpy.data.images)
        collection = gltf.read(context, exported[model], path.name, self.scratch)
        collection.podfmt.kind, collection.podfmt.model = file.kind, model
        collection.podfmt.keep_files(path, exported)
        collection.podfmt.keep_images(set(bpy.data.images) - old_images)
        see_all_of(context, collection)

    def run(self, context: bpy.types.Context) -> str:
        paths, done = self.paths(), []
        for path in paths:
            try:
                self.import_file(context, path)
                done.append(path.name)
            except (podfmt.Error, OSError) as error:
                if not done and path == paths[-1]:
                    raise
                self.warn(str(error))
        return f"Imported {', '.join(done)}"


class PODFMT_FH_import(bpy.types.FileHandler):
    bl_label = "POD or Live for Speed"
    bl_import_operator = IMPORT_SCENE_OT_podfmt.bl_idname
    bl_file_extensions = ";".join(names.EXTENSIONS)

    @classmethod
    def poll_drop(cls, context: bpy.types.Context) -> bool:
        return context.area is not None and context.area.type != "FILE_BROWSER"


def draw_entry(menu: bpy.types.Menu, context: bpy.types.Context) -> None:
    menu.layout.operator(IMPORT_SCENE_OT_podfmt.bl_idname, text="POD, Live for Speed Car or Track")
