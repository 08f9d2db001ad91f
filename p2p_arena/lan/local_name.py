"""A `.local` name for this machine's web page, answered by zeroconf."""

import asyncio
import secrets

from zeroconf import IPVersion, ServiceInfo, Zeroconf

from p2p_arena.lan.addresses import Interfaces

_SERVICE = "_http._tcp.local."


class LocalName:
    """The name ends as the first address does, so two laptops on one network have their own."""

    def __init__(self, interfaces: Interfaces, port: int) -> None:
        """It raises `OSError` or `RuntimeError` where zeroconf cannot start."""
        first = interfaces.addresses[0]
        self.name = f"arena-{first.rpartition('.')[2]}.local"
        self._zeroconf = Zeroconf(list(interfaces.addresses), ip_version=IPVersion.V4Only)
        service = ServiceInfo(
            _SERVICE,
            f"P2P Arena {secrets.token_hex(2)}.{_SERVICE}",
            port,
            server=f"{self.name}.",
            parsed_addresses=list(interfaces.addresses),
        )
        assert self._zeroconf.loop
        registering = self._zeroconf.async_register_service(service, cooperating_responders=True)
        asyncio.run_coroutine_threadsafe(registering, self._zeroconf.loop).result()

    def close(self) -> None:
        self._zeroconf.close()
