"""A Windows with no Python in it. Whatever mends wine's own faults is here, and not in the game."""

import os
import shutil
import subprocess
from importlib.resources import files

DEJAVU = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
# Rust's standard library takes its random numbers from this DLL, which wine 8 lacks.
PROCESS_PRNG = """
__declspec(dllimport) unsigned char SystemFunction036(void *buffer, unsigned long size);
__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long size) {
    return SystemFunction036(buffer, (unsigned long)size);
}
"""

# For a Python that runs the tests: wine 8 lacks `CopyFile2` and XInput's function 108, which
# pyglet looks up, and it can hang in `nng_fini` at exit.
SITE_CUSTOMISATION = """
import _winapi, atexit, ctypes
del _winapi.CopyFile2
look_up = ctypes.CDLL.__getitem__
ctypes.CDLL.__getitem__ = lambda dll, name: look_up(dll, 100 if name == 108 else name)
register = atexit.register
atexit.register = lambda f, *a, **k: f if "_pynng_atexit" in repr(f) else register(f, *a, **k)
"""


class Wine:
    def __init__(self, folder):
        self.environment = {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            # Its WMI hangs Python's `platform`, and the others would offer Mono and Gecko.
            "WINEDLLOVERRIDES": "wbemprox,mscoree,mshtml=d",
            "P2P_ARENA_INTERFACE": "127.0.0.1",
            "LC_ALL": "C.UTF-8",
        }
        self.call("wine", "winecfg", "-v", "win10")
        self.drive = folder / "prefix" / "drive_c"
        # It has none of Windows' own fonts.
        shutil.copy(DEJAVU, self.drive / "windows" / "Fonts")
        (source := folder / "prng.c").write_text(PROCESS_PRNG)
        compiler = [
            str(files("ziglang") / "zig"),
            "cc",
            "-target",
            "x86_64-windows-gnu",
            "-O2",
            "-s",
        ]
        dll = self.drive / "windows" / "system32" / "bcryptprimitives.dll"
        self.call(*compiler, "-shared", source, "-ladvapi32", "-o", dll)
        self.stop()

    def call(self, *command):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.run(command, env=os.environ | self.environment, timeout=900, **quiet)

    def set_dpi(self, dpi):
        value = ["/v", "LogPixels", "/t", "REG_DWORD", "/d", str(dpi), "/f"]
        self.call("wine", "reg", "add", r"HKCU\Control Panel\Desktop", *value)
        self.stop()

    def command(self, program):
        """Python under wine cannot start with a file for its output, so both streams get a pipe."""
        return ["bash", "-c", 'exec wine "$@" > >(cat) 2> >(cat >&2)', "wine", str(program)]

    def stop(self):
        """Every process of this prefix, and no other."""
        self.call("wineserver", "--kill")
        self.call("wineserver", "--wait")
