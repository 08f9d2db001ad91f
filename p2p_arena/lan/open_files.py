"""The process's limit on open files, of which every socket and connection takes some."""

import os
import sys

WANTED = 4096
RESERVE = 128
"""For replays, pictures and the next guest's link."""


def make_room() -> None:
    """macOS starts a program with room for 256 and Linux for 1,024. A link takes 16."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < WANTED:
            allowed = WANTED if hard == resource.RLIM_INFINITY else min(WANTED, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def running_short() -> bool:
    """The system hands out the lowest free number, so one high number in use tells."""
    if sys.platform == "win32":
        return False
    import resource

    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    try:
        os.fstat((limit if 0 <= limit < WANTED else WANTED) - RESERVE)
    except OSError:
        return False
    return True
