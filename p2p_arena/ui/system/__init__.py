"""What pyglet leaves undone on real laptops. Each piece says why it is there.

`window.py` is what all platforms share, and `x11.py`, `win32.py` and `cocoa.py` are each one's
part. Only this package uses pyglet's private names, so check it against each new pyglet.
"""
