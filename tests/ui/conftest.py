from tests.rigs.screens import players
from tests.rigs.windows import windows

__all__ = ["players", "windows"]
