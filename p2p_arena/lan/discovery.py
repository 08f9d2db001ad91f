"""Advertising and browsing with zeroconf, on its own thread. No call here waits for the network."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from ipaddress import IPv4Address
from itertools import count
from typing import Any

from zeroconf import (  # type: ignore[attr-defined]
    DNSOutgoing,
    DNSQuestion,
    DNSQuestionType,
    Error,
    IPVersion,
    ServiceInfo,
    ServiceStateChange,
    Zeroconf,
)
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo

from p2p_arena import faults
from p2p_arena.lan.addresses import RESCAN_EVERY, Interfaces, NetworkError
from p2p_arena.lan.records import from_record, to_record
from p2p_arena.party.values import MAX_DOOR_ADDRESSES
from p2p_arena.peer.api.effects import Card, Hint
from p2p_arena.sim.core import Seconds

SERVICE = "_p2p-arena._tcp.local."
MAX_RECORDS = 512
RESOLVE_TIMEOUT_MS = 3000
ASK_EVERY: Seconds = 3.0
_QUERY, _POINTER, _INTERNET = 0, 12, 1

# It logs a traceback for each bad packet and dead adapter, and none is the player's concern.
logging.getLogger("zeroconf").setLevel(logging.CRITICAL)


def _spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    task = asyncio.create_task(work)
    task.add_done_callback(faults.record_outcome)
    return task


class Discovery:
    def __init__(self, interfaces: Interfaces, on_change: Callable[[], None]) -> None:
        """`on_change` runs on zeroconf's thread, after `hints` or `interfaces` has changed."""
        self.hints: tuple[Hint, ...] = ()
        self.interfaces = interfaces
        self.searching = True
        """Whether it goes on asking for records. It hears those that are announced either way."""
        self._on_change = on_change
        self._records: dict[str, Hint] = {}
        self._own: ServiceInfo | None = None
        self._advertised: tuple[Card | None, int] = None, 0
        self._repeating: list[asyncio.Task[None]] = []
        self._announcing: asyncio.Future[None] | None = None
        self._revisions = count()
        self._browsers: list[AsyncServiceBrowser] = []
        self._resolving: dict[str, asyncio.Task[None]] = {}
        try:
            self._zeroconf = Zeroconf(list(interfaces.addresses), ip_version=IPVersion.V4Only)
        except (OSError, RuntimeError) as error:
            raise NetworkError(
                f"Lobby discovery is not available ({error}). Joining by address still works."
            ) from None
        self._submit(self._begin())

    def advertise(self, card: Card | None, port: int) -> None:
        self._submit(self._advertise(card, port))

    def close(self) -> None:
        with suppress(TimeoutError):
            self._submit(self._stop()).result(timeout=1)
        self._zeroconf.close()

    def _submit(self, work: Coroutine[Any, Any, None]) -> Future[None]:
        assert self._zeroconf.loop
        future = asyncio.run_coroutine_threadsafe(work, self._zeroconf.loop)
        future.add_done_callback(faults.record_outcome)
        return future

    async def _begin(self) -> None:
        self._browse()
        self._repeating = [_spawn(self._rescan()), _spawn(self._keep_asking())]

    async def _keep_asking(self) -> None:
        """A browser stops asking after 14 s, and a firewall's prompt may be up for longer.

        The question lists no known answers, so it also mends a record that was heard in part or
        has changed unheard. A peer answers at most once a second, however many ask.
        """
        question = DNSOutgoing(_QUERY)
        question.add_question(DNSQuestion(SERVICE, _POINTER, _INTERNET))
        while True:
            await asyncio.sleep(ASK_EVERY)
            if self.searching:
                self._zeroconf.async_send(question)

    async def _rescan(self) -> None:
        """Follow the machine to another address, or onto a network that it joins late."""
        while True:
            await asyncio.sleep(RESCAN_EVERY)
            with suppress(OSError, RuntimeError, Error):
                if (interfaces := self.interfaces.rescanned()) != self.interfaces:
                    if interfaces.offline:
                        self.interfaces = interfaces
                    else:
                        await self._move_to(interfaces)
                    self._on_change()

    async def _move_to(self, interfaces: Interfaces) -> None:
        card, port = self._advertised
        # Withdrawn first, or zeroconf would announce the old addresses again.
        await self._advertise(None, port)
        self._advertised = card, port
        try:
            await self._zeroconf.async_update_interfaces(list(interfaces.addresses))
            self.interfaces = interfaces
        finally:
            await self._advertise(*self._advertised)
        await self._stop_browsing()
        self._browse()

    def _browse(self) -> None:
        # A multicast reply is held back for a second after the last one, so ask for a unicast one
        # too. Not on loopback: there it reaches any one of the programs that share the mDNS port,
        # and if that is its sender, the multicast reply is held back as well.
        replies = [DNSQuestionType.QM]
        if not IPv4Address(self.interfaces.addresses[0]).is_loopback:
            replies.append(DNSQuestionType.QU)
        self._browsers = [
            AsyncServiceBrowser(self._zeroconf, SERVICE, [self._changed], question_type=reply)
            for reply in replies
        ]

    def _changed(self, name: str, state_change: ServiceStateChange, **_: object) -> None:
        if earlier := self._resolving.pop(name, None):
            earlier.cancel()
        if state_change is ServiceStateChange.Removed:
            self._note(name, None)
        elif len(self._resolving) < MAX_RECORDS:
            self._resolving[name] = _spawn(self._resolve(name))

    async def _resolve(self, name: str) -> None:
        with suppress(Error):
            info = AsyncServiceInfo(SERVICE, name)
            await info.async_request(self._zeroconf, RESOLVE_TIMEOUT_MS, DNSQuestionType.QM)
            addresses = info.parsed_addresses(IPVersion.V4Only)[:MAX_DOOR_ADDRESSES]
            if addresses and info.port and (record := from_record(info.decoded_properties)):
                self._note(name, Hint(*record, tuple(f"{at}:{info.port}" for at in addresses)))
        del self._resolving[name]

    def _note(self, name: str, hint: Hint | None) -> None:
        """A killed peer's record is never removed, so the newest push out the oldest."""
        self._records.pop(name, None)
        if hint:
            self._records = dict([*self._records.items(), (name, hint)][-MAX_RECORDS:])
        self.hints = tuple(self._records.values())
        self._on_change()

    async def _advertise(self, card: Card | None, port: int) -> None:
        """It never yields to the loop, so each call is done before the next begins."""
        zeroconf, before = self._zeroconf, self._own
        self._advertised = card, port
        if self._announcing:
            self._announcing.cancel()
        if card is None:
            self._own = None
            if before:
                zeroconf.registry.async_remove(before)
                zeroconf.async_send(zeroconf.generate_service_broadcast(before, 0))
            return
        # A name of its own each time, or a former host's goodbye would remove this record.
        name = before.name if before else f"{secrets.token_hex(8)}.{SERVICE}"
        self._own = ServiceInfo(
            SERVICE,
            name,
            port,
            properties=to_record(card, next(self._revisions)),
            server=f"{name.partition('.')[0]}.local.",
            parsed_addresses=list(self.interfaces.addresses),
        )
        self._announcing = asyncio.ensure_future(await zeroconf.async_update_service(self._own))

    async def _stop(self) -> None:
        for task in self._repeating:
            task.cancel()
        await self._advertise(None, 0)
        for task in self._resolving.values():
            task.cancel()
        await self._stop_browsing()

    async def _stop_browsing(self) -> None:
        browsers, self._browsers = self._browsers, []
        for browser in browsers:
            await browser.async_cancel()
