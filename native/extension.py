"""The step of setuptools that builds the core."""

import os
import sys
import sysconfig
from pathlib import Path
from typing import Any

from setuptools.command.build_ext import build_ext

# setuptools loads this file by its path, with the project nowhere on Python's.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from native.compiling import FLAGS, NATIVE, compile_with_zig, write_sources

ZIG_VARIABLE = "P2P_ARENA_ZIG"
"""The path of zig, to build with in place of the system's compiler."""


class BuildCore(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Any) -> None:
        sources = write_sources(Path(self.build_temp))
        if zig := os.environ.get(ZIG_VARIABLE):
            system = {"win32": "windows-gnu", "darwin": "macos"}.get(sys.platform, "native")
            output = Path(self.get_ext_fullpath(extension.name))
            include = Path(sysconfig.get_path("include"))
            compile_with_zig(zig, f"native-{system}", sources, include, output)
            return
        # setuptools puts each object file under its source's path, which must be relative.
        extension.sources = [*map(str, sources[:2]), *map(os.path.relpath, sources[2:])]
        extension.depends = [os.path.relpath(header) for header in NATIVE.rglob("*.h")]
        extension.include_dirs = [str(NATIVE)]
        extension.extra_compile_args = (
            ["/std:c11"] if self.compiler.compiler_type == "msvc" else FLAGS
        )
        super().build_extension(extension)
