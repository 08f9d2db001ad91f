"""The build step that turns the core's headers into a cffi module."""

import re
from pathlib import Path
from typing import Any

from cffi import FFI
from setuptools.command.build_ext import build_ext

NATIVE = Path("native")
SHARED_HEADERS = ["fixed.h", "trig.h", "random.h", "hash.h", "sweep.h", "match.h", "inputs.h"]


def declarations(header: Path) -> str:
    """Reduce a header to what `ffi.cdef` reads: types, prototypes and integer constants."""
    text = header.read_text(encoding="utf-8")
    text = re.sub(r"^#(include|pragma|define \w+\().*$", "", text, flags=re.M)
    text = re.sub(r"^static inline ([^{]*?) \{.*?^\}", r"\1;", text, flags=re.M | re.S)
    # cffi forgets typedef names, but tells `int` from `int32_t`. That marks fixed-point fields.
    return text.replace("typedef int32_t Fixed;", "typedef int Fixed;")


class BuildCore(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Any) -> None:
        headers = [NATIVE / name for name in SHARED_HEADERS] + sorted(NATIVE.glob("games/*.h"))
        ffi = FFI()
        ffi.cdef("\n".join(map(declarations, headers)))
        includes = [f'#include "{header.relative_to(NATIVE).as_posix()}"' for header in headers]
        ffi.set_source(extension.name, "\n".join(includes))
        glue = Path(self.build_temp, "core_glue.c")
        glue.parent.mkdir(parents=True, exist_ok=True)
        ffi.emit_c_code(str(glue))

        extension.sources = [str(path) for path in [glue, *sorted(NATIVE.rglob("*.c"))]]
        extension.depends = [str(header) for header in NATIVE.rglob("*.h")]
        extension.include_dirs = [str(NATIVE)]
        if self.compiler.compiler_type == "msvc":
            extension.extra_compile_args = ["/std:c11"]
        else:
            extension.extra_compile_args = ["-std=c11", "-O2", "-fvisibility=hidden"]
        super().build_extension(extension)
