"""Giving a software renderer's textures back to the system when they are deleted."""

import ctypes
import sys

_M_MMAP_THRESHOLD = -3
_LARGE_BYTES = 512 * 1024


def map_large_blocks() -> None:
    """glibc moves such blocks to its heap once one has been freed, and their holes then stay."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)
