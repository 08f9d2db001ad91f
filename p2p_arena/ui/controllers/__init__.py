"""The controllers at this computer: which there are, which slot each has, and what each asks for.

A controller here is half a keyboard or a gamepad. Phones need no window, and are in `phones`. For
another kind, subclass `Controller`, give one to `Controllers.plug_in`, and send its buttons to the
shell as `ControllerButton` events.
"""
