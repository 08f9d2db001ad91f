"""Pages and a real `PhoneHub` at a peer on the virtual network."""

from random import Random

from p2p_arena.peer.api.events import RequestDenied
from p2p_arena.phones.hub import PhoneHub
from tools.harness.phones import Page


class VirtualPage(Page):
    """It is its own transport, and says that it is there until it is `frozen`."""

    def __init__(self, site, address, **how):
        super().__init__(lambda frame: site.hub.receive(self, frame, site.machine.now), **how)
        self.site, self.address = site, address
        self.frozen = self.hung_up = False
        self.frames = []
        site.hub.opened(self, site.machine.now)

    def send(self, frame):
        self.frames.append(frame)
        self.take(frame)

    def hang_up(self):
        self.hung_up = True

    def do(self, kind, /, **fields):
        self.say(kind, **fields)
        self.site.machine.lan.run(0.5)
        return self

    def join(self, name, **answer):
        return self.do("join", token=self.token, name=name, **answer)

    @property
    def person(self):
        return self.screen["me"]["id"]

    @property
    def panel(self):
        return self.last("controls")["panel"]


class Site:
    def __init__(self, machine):
        self.machine, self.pages, self._seen = machine, [], len(machine.events)
        self._peer, unattended = machine.peer, machine.identity.unattended
        self.hub = PhoneHub(
            lambda: machine.snapshot, machine.command, Random(1), machine.now, unattended=unattended
        )
        self._beat()

    def _beat(self):
        machine = self.machine
        if not machine.running or machine.peer is not self._peer:
            return
        events, self._seen = machine.events[self._seen :], len(machine.events)
        for denied in (each for each in events if isinstance(each, RequestDenied)):
            self.hub.denied(denied.action, denied.reason)
        for page in self.pages:
            if page.ciphers and not (page.frozen or page.hung_up):
                page.beat()
        self.hub.advance(machine.now)
        machine.lan.after(0.05, self._beat)

    def connect(self, address=None, **how):
        page = VirtualPage(self, address or f"phone {len(self.pages)}", **how)
        self.pages.append(page)
        page.send_frame(page.greeting.encode())
        return page

    def scan(self, token=None, address=None):
        """A page that has opened the lobby's link, on a phone that may have played before."""
        page = self.connect(address)
        page.token = token or page.token
        return page.do("hello", lobby_id=self.machine.snapshot.lobby_id, token=token)

    def phone(self, name, address=None):
        page = self.scan(address=address).join(name)
        assert page.screen["is"] == "inside", page.messages
        return page
