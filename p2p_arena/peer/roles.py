"""A peer's role, and every way in which it can change. Nothing else assigns a role."""

from enum import Enum, auto


class Role(Enum):
    """What a peer is in its party at one time."""

    JOINING = auto()
    """It has no log yet, and is looking for the lobby."""
    GUEST = auto()
    """It has one link, to a host or an orphan, and follows that peer's log."""
    ORPHAN = auto()
    """It has a log and no host. It looks for one, and accepts guests, but adds no entry."""
    HOST = auto()
    """A majority has voted for it, so it adds entries to the log and seals ticks."""
    CLOSED = auto()
    """It has left the party, or was put out of it."""


class Trigger(Enum):
    """Something that changes a peer's role."""

    PARTY_CREATED = auto()
    LINK_OFFERED = auto()
    """A better candidate for host has opened a link for it: see `election.rules.pick`."""
    HOST_LOST = auto()
    """Its link closed, fell silent or skipped an entry, or its host quit or handed over."""
    HOST_LOST_BEFORE_THE_LOG = auto()
    MAJORITY_GAINED = auto()
    MAJORITY_LOST = auto()
    NEWER_LOG_TAKEN = auto()
    """A guest brought a newer log than its own."""
    UNSEATED = auto()
    """An inquiry found that its build plays differently from the majority's."""
    OUTVOTED = auto()
    """A guest has voted for a higher term than its own."""
    HANDED_OVER = auto()
    """More peers can reach another than it, or its player chose "Make host"."""
    PARTY_SPLIT = auto()
    """Its log and another have parted over a result, and its side is the smaller."""
    CONTINUED_ALONE = auto()
    """Its player, or another that it can hear of, chose "Continue without them"."""
    STOPPED = auto()


TRANSITIONS: dict[Role, dict[Trigger, Role]] = {
    Role.JOINING: {
        Trigger.PARTY_CREATED: Role.ORPHAN,
        Trigger.LINK_OFFERED: Role.GUEST,
        Trigger.STOPPED: Role.CLOSED,
    },
    Role.GUEST: {
        Trigger.HOST_LOST: Role.ORPHAN,
        Trigger.HOST_LOST_BEFORE_THE_LOG: Role.JOINING,
        Trigger.PARTY_SPLIT: Role.ORPHAN,
        Trigger.CONTINUED_ALONE: Role.ORPHAN,
        Trigger.STOPPED: Role.CLOSED,
    },
    Role.ORPHAN: {
        Trigger.MAJORITY_GAINED: Role.HOST,
        Trigger.LINK_OFFERED: Role.GUEST,
        Trigger.NEWER_LOG_TAKEN: Role.ORPHAN,
        Trigger.PARTY_SPLIT: Role.ORPHAN,
        Trigger.CONTINUED_ALONE: Role.ORPHAN,
        Trigger.STOPPED: Role.CLOSED,
    },
    Role.HOST: {
        Trigger.MAJORITY_LOST: Role.ORPHAN,
        Trigger.NEWER_LOG_TAKEN: Role.ORPHAN,
        Trigger.OUTVOTED: Role.ORPHAN,
        Trigger.HANDED_OVER: Role.ORPHAN,
        Trigger.UNSEATED: Role.ORPHAN,
        Trigger.PARTY_SPLIT: Role.ORPHAN,
        Trigger.LINK_OFFERED: Role.GUEST,
        Trigger.STOPPED: Role.CLOSED,
    },
    Role.CLOSED: {},
}


class RoleMachine:
    """Holds one peer's role, and changes it only as `TRANSITIONS` allows."""

    def __init__(self) -> None:
        self._role = Role.JOINING

    @property
    def role(self) -> Role:
        return self._role

    def fire(self, trigger: Trigger) -> None:
        if trigger not in TRANSITIONS[self._role]:
            raise RuntimeError(f"{trigger.name} cannot happen in the role {self._role.name}")
        self._role = TRANSITIONS[self._role][trigger]
