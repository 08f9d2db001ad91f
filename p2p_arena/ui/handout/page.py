"""The web page that offers the downloads, with the visitor's own system first."""

import base64
import io
from functools import cache
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

from PIL import Image

from p2p_arena import VERSION
from p2p_arena.store.downloads import PLATFORMS, Download
from p2p_arena.ui.drawing.typeface import rasterise
from p2p_arena.ui.icon import draw_icon
from p2p_arena.ui.theme import BANNER, NIGHT

PLATFORM_TITLES = {
    "windows-x64": "Windows",
    "macos-arm64": "a Mac with Apple silicon",
    "macos-x64": "a Mac with Intel",
    "linux-x64": "Linux",
}

_KEEP = "If the browser calls the download insecure or unusual, choose <b>Keep</b> or <b>Allow</b>."
_JOIN = "Then choose <b>Join</b>, and type the lobby ID from your friend’s screen."


class _System(NamedTuple):
    title: str
    prefix: str
    """Of its platforms."""
    steps: tuple[str, str, str]


_WINDOWS = _System(
    "Windows",
    "windows",
    (
        f"Download the zip. {_KEEP}",
        "Right-click it and choose <b>Extract All</b>. It does not run from inside the zip.",
        "Double-click <b>P2P Arena</b>. It is not signed, so if Windows says that it protected "
        "your PC, choose <b>More info</b> and <b>Run anyway</b>. Let it through the firewall if "
        f"you are asked. {_JOIN}",
    ),
)
_MACOS = _System(
    "macOS",
    "macos",
    (
        f"Download the zip. <b>About This Mac</b>, in the Apple menu, names your chip. {_KEEP}",
        "Double-click the zip, unless Safari has opened it already, and then <b>P2P Arena</b>.",
        "It is not signed, so macOS stops it once. Go to <b>System Settings</b>, <b>Privacy &amp; "
        "Security</b>, and choose <b>Open Anyway</b>. Allow it to find devices on the local "
        f"network. {_JOIN}",
    ),
)
_LINUX = _System(
    "Linux",
    "linux",
    (
        f"Download the zip. {_KEEP}",
        "Right-click it and choose <b>Extract</b>.",
        f"Double-click <b>P2P Arena</b>, or run <b>./p2p-arena</b> in a terminal. {_JOIN}",
    ),
)


def handout_page(host: str, downloads: list[Download], user_agent: str) -> str:
    own = _system_of(user_agent)
    if own and (offer := _offer(own, downloads)):
        parts = [f"<section>{offer}</section>"]
    elif own:
        parts = [f"<section>There is no download for <b>{own.title}</b> here yet.</section>"]
    else:
        parts = ["<section>Open this page on the <b>laptop</b> that you will play on.</section>"]
    others = [
        f"<details><summary>{system.title}</summary>{offer}</details>"
        for system in (_WINDOWS, _MACOS, _LINUX)
        if system is not own and (offer := _offer(system, downloads))
    ]
    parts += ["<h2>Other systems</h2>", *others] if others else []
    page = Template(files("p2p_arena.ui.handout").joinpath("page.html").read_text("utf-8"))
    return page.substitute(_look(), host=escape(host), offers="\n".join(parts))


def _system_of(user_agent: str) -> _System | None:
    """A Mac's browser says Intel whatever its chip is, so both Macs are one system."""
    if any(word in user_agent for word in ("Android", "Mobile", "CrOS")):
        return None
    systems = {"Windows": _WINDOWS, "Macintosh": _MACOS, "Linux": _LINUX}
    return next((system for word, system in systems.items() if word in user_agent), None)


def _offer(system: _System, downloads: list[Download]) -> str:
    """The version that is handing it out comes first, as no other can join its party."""
    fitting = [each for each in downloads if each.platform.startswith(system.prefix)]
    fitting.sort(key=lambda each: (each.version != VERSION, PLATFORMS.index(each.platform)))
    links = "".join(
        f'<a href="/{each.name}" download>Download for {PLATFORM_TITLES[each.platform]}'
        f"<small>{max(1, round(each.size / 1e6))} MB, version {each.version}"
        f"{'' if each.version == VERSION else f' (your friend has {VERSION})'}</small></a>"
        for each in fitting
    )
    return links and f"{links}<ol>{''.join(f'<li>{step}</li>' for step in system.steps)}</ol>"


@cache
def _look() -> dict[str, str]:
    names = ("text", "muted", "ground", "panel", "control", "line", "accent", "on_accent")
    colours = {name: getattr(NIGHT, name) for name in names} | {
        "first_haze": NIGHT.haze[0],
        "second_haze": NIGHT.haze[1],
        "accent_shade": NIGHT.accent.mix(NIGHT.fire, 0.3),
    }
    pictures = {"icon": _inline(draw_icon(32)), "logo": _inline(_logo())}
    return {name: colour.hex for name, colour in colours.items()} | pictures


def _logo() -> Image.Image:
    first, second = (rasterise(word, BANNER, 1.5)[0] for word in ("P2P", "ARENA"))
    logo = Image.new("RGBA", (first.width + second.width - 20, first.height))
    logo.paste(NIGHT.accent.hex, (0, 0), first)
    logo.paste(NIGHT.text.hex, (first.width - 20, 0), second)
    return logo


def _inline(picture: Image.Image) -> str:
    """The server has no path for a picture."""
    file = io.BytesIO()
    picture.save(file, "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
