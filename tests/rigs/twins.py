"""Finding controls in a real window, which tells a test nothing but its caption and its pixels."""

from PIL import ImageChops

from p2p_arena.ui.drawing.offscreen import render
from tools.harness.posing import visit, wait
from tools.harness.processes import wait_for


class Twin:
    """The same screens off screen, to know where a control is and what a window should show."""

    def __init__(self, player):
        self.player, self.shell = player, player.shell

    def pose(self, party, me=0):
        visit(self.shell, party, int(party.roster.members[me].id, 16))
        wait(self.shell, 0.1)

    def place(self, name, across=0.5):
        rect = self.player.controls[name].rect
        return rect.x + rect.width * across, rect.centre[1]

    def see(self, window, area, what):
        box = (area.x, area.y, area.right, area.bottom)
        expected = render(self.shell.draw, theme=self.shell.theme).crop(box)

        def alike():
            difference = ImageChops.difference(window.screenshot().crop(box), expected)
            return difference.convert("L").getextrema()[1] < 32

        wait_for(alike, what)


def click_until(window, place, screen):
    wait_for(lambda: window.screen == screen or window.click(*place), f"the screen {screen!r}")
