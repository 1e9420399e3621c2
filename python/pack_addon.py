"""Packs python/blender/ with wheels of podfmt as a Blender extension: pack_addon.py ZIP WHEEL..."""

import json
import sys
import zipfile
from pathlib import Path

SOURCE = Path(__file__).with_name("blender")
MANIFEST = "blender_manifest.toml"
SYSTEMS = {"win": "windows", "linux": "linux", "manylinux": "linux", "macosx": "macos"}
MACHINES = {"amd64": "x64", "x86_64": "x64", "aarch64": "arm64", "arm64": "arm64"}


def platform_of(wheel: Path) -> str:
    """In Blender's spelling."""
    tag = wheel.stem.split("-")[-1]
    (machine,) = (name for ending, name in MACHINES.items() if tag.endswith(ending))
    return f"{SYSTEMS[tag.split('_')[0]]}-{machine}"


def manifest(wheels: list[Path]) -> str:
    (version,) = {wheel.name.split("-")[1] for wheel in wheels}
    keys = {
        "version": version,
        "platforms": sorted(map(platform_of, wheels)),
        "wheels": [f"./wheels/{wheel.name}" for wheel in wheels],
    }
    lines = [f"{key} = {json.dumps(value)}\n" for key, value in keys.items()]
    return "".join(lines) + (SOURCE / MANIFEST).read_text("utf-8").split("\n", 1)[1]


def pack(out: Path, wheels: list[Path]) -> None:
    own = [*sorted(SOURCE.glob("*.py")), SOURCE.parents[1] / "LICENSE"]
    files = {MANIFEST: manifest(wheels).encode()}
    files |= {path.name: path.read_bytes() for path in own}
    files |= {f"wheels/{wheel.name}": wheel.read_bytes() for wheel in wheels}
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # without a date, so that each build has the same bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    pack(Path(sys.argv[1]), sorted(map(Path, sys.argv[2:])))
