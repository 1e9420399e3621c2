"""What a collection remembers of the file that it came from. It is all saved in the .blend, so that
an export needs nothing from the disk."""

import base64
import io
import re
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

import bpy
import podfmt
from bpy.props import CollectionProperty, PointerProperty, StringProperty

from . import pictures

MANIFEST = "file.json"


class Picture(bpy.types.PropertyGroup):
    """Its `name` is that of its PNG in an exported folder."""

    image: PointerProperty(type=bpy.types.Image)
    checksum: StringProperty()


class Source(bpy.types.PropertyGroup):
    path: StringProperty(description="The imported file")
    exported_to: StringProperty(description="The file that was written last")
    kind: StringProperty()
    model: StringProperty(description="The name of the objects' model in an exported folder")
    archive: StringProperty(description="A zip of file.json and the other versions, in Base64")
    pictures: CollectionProperty(type=Picture)

    def keep_files(self, path: Path, exported: Mapping[str, bytes]) -> None:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(MANIFEST, exported[MANIFEST])
            for other in other_versions(path):
                archive.writestr(other.name, other.read_bytes())
        self.path, self.archive = str(path), base64.b64encode(packed.getvalue()).decode()

    def files(self) -> tuple[dict[str, bytes], dict[str, bytes]]:
        """The part of an exported folder that gives the original, and the other versions."""
        with zipfile.ZipFile(io.BytesIO(base64.b64decode(self.archive))) as archive:
            others = {file_name(name): archive.read(name) for name in archive.namelist()}
        return {MANIFEST: others.pop(MANIFEST)}, others

    def keep_images(self, images: Iterable[bpy.types.Image]) -> None:
        for image in images:
            picture = self.pictures.add()
            picture.name = re.sub(r"\.\d+$", "", image.name) + ".png"
            picture.image, picture.checksum = image, pictures.checksum(pictures.pixels_of(image))

    def painted(self) -> dict[str, bytes]:
        """The PNGs of the images that have changed."""
        kept = (picture for picture in self.pictures if picture.image)
        now = ((picture, pictures.pixels_of(picture.image)) for picture in kept)
        return {old.name: new.png() for old, new in now if pictures.checksum(new) != old.checksum}

    def write_into(self, folder: Path) -> Path:
        """Puts the file as it was imported there, with its other versions. Returns its path."""
        original, others = self.files()
        for name, data in others.items():
            (folder / name).write_bytes(data)
        path = folder / file_name(self.path)
        podfmt.import_folder(original).save(path)
        return path


def file_name(path: str) -> str:
    """A .blend may come from another system, or from anybody."""
    return re.split(r"[/\\:]", path)[-1]


def other_versions(path: Path) -> list[Path]:
    own = podfmt.about_name(path)
    beside = sorted(path.parent.iterdir()) if own.family else []
    claims = ((other, podfmt.about_name(other)) for other in beside if other.is_file())
    return [other for other, it in claims if it.family == own.family and it.version != own.version]


def imported(scene: bpy.types.Scene) -> dict[str, bpy.types.Collection]:
    """The collections that came from files, by their names."""
    return {each.name: each for each in scene.collection.children_recursive if each.podfmt.archive}


def holding(scene: bpy.types.Scene, item: bpy.types.Object | None) -> bpy.types.Collection | None:
    found = (each for each in imported(scene).values() if item in members(each))
    return next(found, None) if item else None


def members(collection: bpy.types.Collection) -> list[bpy.types.Object]:
    """Its objects at any depth, but for those of another file's collection within it."""
    inner = (members(child) for child in collection.children if not child.podfmt.archive)
    return list(dict.fromkeys([*collection.objects, *(item for each in inner for item in each)]))
