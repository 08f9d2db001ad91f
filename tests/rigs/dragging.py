"""Drop one item on an X11 window, as a file manager does: `dragging WINDOW TYPE TEXT`."""

import sys
from ctypes import POINTER, byref, c_ubyte, cast

from pyglet.libs.x11 import xlib

XDND_VERSION = 5


def drop(target, kind, text):
    display = xlib.XOpenDisplay(None)
    source = xlib.XCreateSimpleWindow(
        display, xlib.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0
    )

    def atom(name):
        return xlib.XInternAtom(display, name.encode(), False)

    def send(event):
        xlib.XSendEvent(display, target, False, 0, byref(event))
        xlib.XSync(display, False)

    def tell(message, *words):
        event = xlib.XEvent()
        event.xclient.type, event.xclient.format = xlib.ClientMessage, 32
        event.xclient.window, event.xclient.message_type = target, atom(message)
        event.xclient.data.l[: 1 + len(words)] = [source, *words]
        send(event)

    xlib.XSetSelectionOwner(display, atom("XdndSelection"), source, xlib.CurrentTime)
    tell("XdndEnter", XDND_VERSION << 24, atom(kind))
    tell("XdndPosition", 0, 100 << 16 | 100)
    tell("XdndDrop")
    if kind != "text/uri-list":
        return
    event = xlib.XEvent()
    while event.type != xlib.SelectionRequest:
        xlib.XNextEvent(display, byref(event))
    asked, data = event.xselectionrequest, f"{text}\r\n".encode()
    where = (asked.requestor, asked.property, asked.target)
    xlib.XChangeProperty(display, *where, 8, 0, cast(data, POINTER(c_ubyte)), len(data))
    answer = xlib.XEvent()
    answer.xselection.type = xlib.SelectionNotify
    for field in ("requestor", "selection", "target", "property"):
        setattr(answer.xselection, field, getattr(asked, field))
    send(answer)


if __name__ == "__main__":
    drop(int(sys.argv[1]), *sys.argv[2:])
