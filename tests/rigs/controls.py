"""The controls that players get at a plain keyboard, for tests of a game with no shell."""

from p2p_arena.ui.controllers.connected import Controllers
from p2p_arena.ui.controllers.keyboard import Keys
from p2p_arena.ui.controllers.slots import ControllerSlots


def at_keyboard(slots, keys=Keys):
    return ControllerSlots(Controllers(keys), lambda: slots).in_match(slots)
