"""pyglet skips a gamepad that it has no mapping for. Here it becomes one with no button named."""

import importlib
import sys
from typing import Any

_MODULES = {
    "win32": "pyglet.input.win32.directinput",
    "darwin": "pyglet.input.macos.darwin_hid",
    "linux": "pyglet.input.linux.evdev",
}


def controller_manager() -> Any:
    from pyglet import input as devices

    module = importlib.import_module(_MODULES[sys.platform])
    (admit_joysticks if sys.platform == "linux" else admit_unmapped)(module)
    return devices.ControllerManager()


def is_mapped(controller: Any) -> bool:
    """An XInput pad names its own buttons, and has no mapping."""
    return controller.guid == "XINPUTCONTROLLER" or len(controller._mapping.keys() - {"name"}) > 1


def admit_unmapped(module: Any) -> None:
    mapping_of = module.get_mapping
    module.get_mapping = lambda guid: mapping_of(guid) or {"guid": guid}


def admit_joysticks(evdev: Any) -> None:
    """Linux names a gamepad's buttons itself. Many cheap ones call themselves joysticks, though."""
    create = evdev._create_controller

    def create_any(device: Any) -> Any:
        controller, guid = create(device), device.get_guid()
        codes = {(control.event_type, control.event_code) for control in device.controls}
        if not controller and (evdev.EV_KEY, evdev.BTN_JOYSTICK) in codes:
            return evdev.Controller(device, evdev.get_mapping(guid) or {"guid": guid})
        return controller

    evdev._create_controller = create_any
