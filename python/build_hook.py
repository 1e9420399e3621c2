"""Builds the libraries with make, and puts them in the wheel.

PODFMT_BUILT names a folder in which `make release` has already built them, and the command.
"""

import os
import re
import shutil
import struct
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

WINDOWS_MACHINES = {0x014C: "win32", 0x8664: "win_amd64", 0xAA64: "win_arm64"}
MACOS_MACHINES = {0x01000007: "x86_64", 0x0100000C: "arm64"}
# By an ELF header's word size, byte order and machine.
LINUX_MACHINES = {
    (1, 1, 3): "i686",
    (1, 1, 40): "armv7l",
    (2, 1, 21): "ppc64le",
    (2, 1, 62): "x86_64",
    (2, 1, 183): "aarch64",
    (2, 1, 243): "riscv64",
    (2, 2, 22): "s390x",
}
LC_VERSION_MIN_MACOSX, LC_BUILD_VERSION = 0x24, 0x32
OURS_OR_GLIBC = {b"podfmt", b"podfmt-exchange", b"c", b"m", b"dl", b"pthread", b"rt"}


def host_tag() -> str:
    return re.sub(r"[-.]", "_", sysconfig.get_platform())


def macos_tag(image: bytes) -> str:
    machine, _, _, command_count = struct.unpack_from("<4I", image, 4)
    at, oldest = 32, 0
    for _ in range(command_count):
        command, size, first, second = struct.unpack_from("<4I", image, at)
        oldest = {LC_VERSION_MIN_MACOSX: first, LC_BUILD_VERSION: second}.get(command, oldest)
        at += size
    major, minor = oldest >> 16, oldest >> 8 & 0xFF
    # From macOS 11 on, pip knows only the major versions.
    return f"macosx_{major}_{minor if major == 10 else 0}_{MACOS_MACHINES[machine]}"


def linux_tag(images: list[bytes]) -> str:
    first = images[0]
    number = int.from_bytes(first[18:20], "little" if first[5] == 1 else "big")
    machine = LINUX_MACHINES.get((first[4], first[5], number))
    if not machine or not host_tag().startswith("linux"):
        return host_tag()
    whole = b"".join(images)
    glibc = [int(minor) for minor in re.findall(rb"\0GLIBC_2\.(\d+)", whole)]
    # What needs nothing but glibc runs wherever that has the newest version that it names.
    if glibc and set(re.findall(rb"\0lib([\w+-]+)\.so\.\d", whole)) <= OURS_OR_GLIBC:
        return f"manylinux_2_{max(17, *glibc)}_{machine}"
    return f"linux_{machine}"


def platform_tag(files: list[Path]) -> str:
    """From the files themselves, since CC may build for another machine than this one."""
    images = [path.read_bytes() for path in files]
    if images[0].startswith(b"MZ"):
        (header,) = struct.unpack_from("<I", images[0], 0x3C)
        return WINDOWS_MACHINES[struct.unpack_from("<H", images[0], header + 4)[0]]
    if images[0].startswith(b"\xcf\xfa\xed\xfe"):
        return macos_tag(images[0])
    return linux_tag(images) if images[0].startswith(b"\x7fELF") else host_tag()


def built_files(folder: Path) -> list[Path]:
    names = [
        f"{library}{ending}"
        for library in ("libpodfmt", "libpodfmt-exchange")
        for ending in (".so.1", ".1.dylib", "-1.dll")
    ]
    paths = (folder / name for name in (*names, "pod-viewer", "pod-viewer.exe"))
    return [path for path in paths if path.exists()]


class LibraryHook(BuildHookInterface):  # type: ignore[type-arg]
    scratch: Path | None = None

    def build(self) -> Path:
        if not shutil.which("make"):
            raise SystemExit("podfmt is built with make and a C compiler, and make is missing")
        # A new folder, as objects of another compiler must not be reused. Make is given a relative
        # name, since it cannot take one with spaces.
        Path(self.root, "build").mkdir(exist_ok=True)
        self.scratch = Path(tempfile.mkdtemp(prefix="wheel-", dir=Path(self.root, "build")))
        make = ["make", "-s", f"-j{os.cpu_count() or 1}", f"BUILD=build/{self.scratch.name}"]
        make.append("INSTALL_NAME_DIR=@loader_path")
        subprocess.run([*make, "shared-lib"], cwd=self.root, check=True)
        second = subprocess.run([*make, "shared-exchange"], cwd=self.root, capture_output=True)
        if second.returncode != 0:
            self.app.display_warning(
                f"{second.stderr.decode(errors='replace')[:2000]}\nlibpodfmt-exchange is left out. "
                "'make deps exchange' installs what it needs; then install podfmt again."
            )
        return self.scratch

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        given = os.environ.get("PODFMT_BUILT")
        folder = Path(self.root, given) if given else self.build()
        files = built_files(folder)
        for path in [*files, *folder.glob("LICENSES.txt")]:
            if version == "editable":
                Path(self.root, "python/podfmt", path.name).unlink(missing_ok=True)
                shutil.copy(path, Path(self.root, "python/podfmt"))
            else:
                build_data["force_include"][str(path)] = f"podfmt/{path.name}"
        # Without the program, the script would only hide a pod-viewer that works.
        if files[-1].stem == "pod-viewer":
            self.metadata.core.scripts["pod-viewer"] = "podfmt._command:main"
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{platform_tag(files)}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self.scratch:
            shutil.rmtree(self.scratch)
