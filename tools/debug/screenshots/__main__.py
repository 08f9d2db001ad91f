"""Render every screen and game to PNG."""

import argparse
import sys
from pathlib import Path

from p2p_arena.store.preferences import CHOICES
from tools.debug.screenshots import phone_page
from tools.debug.screenshots.tours import screenshots


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 720), metavar=("W", "H"))
    parser.add_argument("--only", default="", help="only the screens with this in their name")
    parser.add_argument("--colours", choices=CHOICES["colours"], default="dark")
    parser.add_argument("--background", choices=CHOICES["background"], default="horizon")
    parser.add_argument("--grey", action="store_true", help="in greyscale")
    parser.add_argument("--phone", action="store_true", help="the phones' page, which needs root")
    arguments = parser.parse_args()
    look = {"colours": arguments.colours, "background": arguments.background}
    arguments.folder.mkdir(parents=True, exist_ok=True)
    of_window = screenshots(tuple(arguments.size), arguments.only, **look)
    for name, image in phone_page.screenshots(arguments.only) if arguments.phone else of_window:
        image.convert("L" if arguments.grey else "RGB").save(
            path := arguments.folder / f"{name}.png"
        )
        print(path)
    return 0


if __name__ == "__main__":
    sys.exit(main())
