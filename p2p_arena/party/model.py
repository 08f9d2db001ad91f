"""What the log folds into. Every value here is immutable, the dicts included."""

import zlib
from collections.abc import Sized
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct, msgpack

from p2p_arena.games.game import Placing
from p2p_arena.games.lineup import Entrants, Lineup, Picture
from p2p_arena.games.settings import Chosen
from p2p_arena.sim.core import MAX_SEATS, MAX_TICKS, Tick

MAX_PEERS = 16
MAX_DOOR_ADDRESSES = 8
COLOURS = EMBLEMS = 16
REACTIONS = 4
ENTRY_KEY = "name/"
"""With its position, the key of an entry in a result."""

PeerId: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9a-f]{12}\Z")]
MatchId: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
Address: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9.]{7,15}:[0-9]{1,5}\Z")]
Door: TypeAlias = Annotated[tuple[Address, ...], Meta(max_length=MAX_DOOR_ADDRESSES)]
Word: TypeAlias = Annotated[int, Meta(ge=0, le=2**32 - 1)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**53)]
Label: TypeAlias = Annotated[str, Meta(max_length=200)]
Date: TypeAlias = Annotated[int, Meta(ge=0, lt=2**35)]
"""Seconds since 1970, by the host's clock."""
Digest: TypeAlias = Annotated[bytes, Meta(min_length=32, max_length=32)]
Team: TypeAlias = Literal[0, 1]
Slot: TypeAlias = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
"""Which of the players at one computer."""
ColourIndex: TypeAlias = Annotated[int, Meta(ge=0, lt=COLOURS)]
EmblemIndex: TypeAlias = Annotated[int, Meta(ge=0, lt=EMBLEMS)]
ReactionIndex: TypeAlias = Annotated[int, Meta(ge=0, lt=REACTIONS)]
Tally: TypeAlias = dict[str, Count]
"""How often a player did each thing that an award counts."""
PlayerKey: TypeAlias = str
"""Tells players apart for a whole evening: `PEER/0` and on for people, `bot/0` and on for bots."""


class Term(Struct, frozen=True, order=True, array_like=True):
    number: Count
    host: PeerId
    nonce: Word
    """A restarted host has forgotten its terms, and must not begin the same one twice."""


class Voters(Struct, frozen=True, array_like=True):
    """The peers that count toward a majority, and the host whose half wins a tie."""

    peers: Annotated[tuple[PeerId, ...], Meta(max_length=MAX_PEERS)]
    host: PeerId


class Build(Struct, frozen=True):
    """A fingerprint of the game that a peer runs."""

    version: Label = ""
    platform: Label = ""
    sources: Label = ""
    """A hash of the core's."""
    compiler: Label = ""
    passes_selftest: bool = True


class Person(Struct, frozen=True, array_like=True):
    """One of the people at a peer's computer: as they wish to be, or as the roster has them."""

    slot: Slot
    name: str = ""
    """An empty wish gets a name made from the peer's."""
    colour: ColourIndex = 0
    emblem: EmblemIndex = 0


People: TypeAlias = Annotated[tuple[Person, ...], Meta(max_length=MAX_SEATS)]


class Member(Struct, frozen=True):
    """A peer in the roster."""

    id: PeerId
    name: str
    token_hash: bytes
    door: Door
    people: People
    """By slot. A spectator has none."""
    presence: Literal["here", "away", "left"] = "here"
    ready: bool = False
    newcomer: bool = False
    """Its join timer is still running, so no start can be forced."""
    serial: Count = 0
    """The last of its requests to take effect."""
    build: Build = Build()

    @property
    def local(self) -> int:
        return len(self.people)

    @property
    def slots(self) -> list[Slot]:
        return [person.slot for person in self.people]


class Player(Struct, frozen=True):
    """A person or a bot who can have a seat."""

    key: PlayerKey
    name: str
    owner: PeerId | None
    """None for a bot."""
    slot: Slot
    team: Team
    colour: ColourIndex = 0
    emblem: EmblemIndex = 0


class Absence(Struct, frozen=True, array_like=True):
    """The ticks for which a bot played a person's seat."""

    seat: Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
    after: Count
    through: Count = MAX_TICKS


class Highlight(Struct, frozen=True, array_like=True):
    """The best few seconds of a match, and the deciding moment in them."""

    first: Count
    moment: Count
    last: Count


class Recap(Struct, frozen=True):
    """What a match's events add to its result."""

    highlight: Highlight | None = None
    tallies: dict[PlayerKey, Tally] = {}


class Share(Struct, frozen=True, array_like=True):
    """One peer's part of a draw's seed."""

    peer: PeerId
    name: Label
    hash: Digest
    secret: Digest | None = None
    """The random bytes with that hash, once the peer has logged them."""


class PastDraw(Struct, frozen=True, array_like=True):
    number: Count
    outcome: Literal["finished", "cut", "reset", "abandoned"]
    entries: Count
    winners: tuple[Label, ...] = ()
    """The first few."""
    missing: tuple[Label, ...] = ()
    """The peers whose bytes did not arrive."""


class Proof(Struct, frozen=True):
    """What a draw's seed follows from, beside its list."""

    number: Count
    settings: Chosen
    """Every one that the rules read, chosen or not."""
    last_tick: Tick
    shares: Annotated[tuple[Share, ...], Meta(max_length=MAX_PEERS)] = ()
    """There are none if the seed was fixed."""
    left_out: tuple[Label, ...] = ()
    """The peers that were there, and have no share."""
    word: Label = ""
    earlier: tuple[PastDraw, ...] = ()

    def is_complete_with(self, winners: Sized) -> bool:
        return len(winners) == self.settings.get("winners", 1)


class Draw(Struct, frozen=True):
    """A draw from its Start until it has a seed, and becomes a match with the same ID."""

    id: MatchId
    date: Date
    entrants: Entrants
    stage: Literal["hashes", "closed", "word", "bytes"] = "hashes"
    """What it waits for. Once the hashes are closed, that is their commit."""
    shares: Annotated[tuple[Share, ...], Meta(max_length=MAX_PEERS)] = ()
    left_out: tuple[Label, ...] = ()
    word: Label = ""
    barred: tuple[PeerId, ...] = ()
    """Peers for whose missing bytes the tries before this one were abandoned."""

    def share_of(self, peer: PeerId) -> Share | None:
        return next((share for share in self.shares if share.peer == peer), None)


class Match(Struct, frozen=True):
    """One match as the lobby knows it: what it started from, and what has been decided since."""

    id: MatchId
    number: Count
    game: str
    settings: Chosen
    config: dict[str, Any]
    seed: Word
    date: Date
    seats: Annotated[tuple[Player, ...], Meta(max_length=MAX_SEATS)]
    stand_ins: tuple[int, ...] = ()
    """People's seats that a bot is playing for now."""
    paused_by: str | None = None
    ended: bool = False
    """Its result is committed."""
    lineup: Lineup | None = None
    """In a game with no seats."""
    reset: bool = False
    """The host has called it off, or cleared it away after its end."""
    unseated: tuple[PeerId, ...] = ()
    """Peers whose build of the game turned out to be different."""
    taken_over_at: Count | None = None
    """The ticks up to this one came from a replay."""
    absences: tuple[Absence, ...] = ()
    by_stand_ins: dict[PlayerKey, int] = {}
    """What bots scored in them, once the result is logged."""
    recap: Recap = Recap()
    """Empty until then too."""
    cup: MatchId | None = None
    """The ID of the cup that it is part of."""
    proof: Proof | None = None
    """In a game with no seats."""

    @property
    def names(self) -> list[str]:
        return self.lineup.names if self.lineup else [player.name for player in self.seats]

    @property
    def rules_version(self) -> int:
        return int(self.config["setup"]["rules_version"])

    @property
    def in_teams(self) -> bool:
        return self.settings.get("teams") is True

    def seats_of(self, peer: PeerId) -> list[int]:
        return [seat for seat, player in enumerate(self.seats) if player.owner == peer]


class Finisher(Struct, frozen=True):
    key: PlayerKey
    name: str
    placing: Placing

    @property
    def drawn(self) -> int:
        """Of a draw's several winners, the last has 1, the one before 2, and so on."""
        return self.placing.score if self.key.startswith(ENTRY_KEY) else 0


class Result(Struct, frozen=True):
    match_id: MatchId
    game: str
    date: int
    tick: Tick
    hash: Word
    finishers: tuple[Finisher, ...]
    """In seat or list order. A match that was called off or void has none."""

    def fits(self, match: Match) -> bool:
        return self.match_id == match.id and len(self.finishers) in (0, len(match.names))

    def beaten_by(self, finisher: Finisher) -> int:
        return sum(other.placing.place > finisher.placing.place for other in self.finishers)

    def won(self, finisher: Finisher) -> bool:
        """First place wins, unless everybody shares it."""
        return finisher.drawn > 0 or (finisher.placing.place == 0 and self.beaten_by(finisher) > 0)

    @property
    def checksum(self) -> Word:
        return zlib.crc32(msgpack.encode(self))

    @property
    def winners(self) -> list[str]:
        """In seat order, or in the order that they were drawn."""
        winners = sorted(filter(self.won, self.finishers), key=lambda one: -one.drawn)
        return [finisher.name for finisher in winners]


class Standing(Struct, frozen=True):
    name: str
    points: int = 0
    wins: int = 0
    matches: int = 0


class CupScore(Struct, frozen=True):
    """How one player stands in a cup."""

    player: Player
    points: Count = 0
    gained: Count = 0
    """In the last match."""
    turns: Count = 0
    """The matches in which they had a seat. A latecomer starts level with the fewest."""
    worst_place: Count = 0
    """The lowest that they have stood after a match."""
    tally: Tally = {}


class Cup(Struct, frozen=True):
    """A series of matches, from the start of its first until another match starts after its end."""

    id: MatchId
    """That of its first match."""
    seed: Word
    length: Count
    played: Count = 0
    scores: dict[PlayerKey, CupScore] = {}
    sitting_out: tuple[PlayerKey, ...] = ()
    """Those who were there when the current match started, and got no seat."""
    history: tuple[str, ...] = ()
    """The game of each match."""
    offer: tuple[str, ...] = ()
    """The games to vote among. There are none during a match."""
    votes: dict[PlayerKey, str] = {}
    """An empty one only presses on."""
    tied: tuple[PlayerKey, ...] = ()
    """Those who play one more match for the cup."""
    champions: tuple[PlayerKey, ...] = ()
    over: bool = False


class Reaction(Struct, frozen=True, array_like=True):
    number: Count
    """It rises, so that a screen shows each once."""
    name: str
    kind: ReactionIndex


class ChatLine(Struct, frozen=True):
    peer: PeerId
    name: str
    text: str


class Plan(Struct, frozen=True):
    """What the founder asked for on the command line. A new host honours it too."""

    start_with: Count = 0
    """Start the first match once this many players are ready. 0 leaves it to the host."""
    seed: Word | None = None
    last_tick: Annotated[int, Meta(ge=1, le=MAX_TICKS)] = MAX_TICKS
    open: bool = False


class Party(Struct, frozen=True):
    term: Term
    members: tuple[Member, ...]
    game: str
    """A name in `PLAYABLE`: a game's, or the cup's."""
    settings: Chosen = {}
    bots: Annotated[int, Meta(ge=0, le=MAX_SEATS)] = 0
    plan: Plan = Plan()
    teams: dict[PlayerKey, Team] = {}
    """Only those that somebody chose."""
    queue: tuple[PlayerKey, ...] = ()
    """Who gets a seat first when there are too few."""
    kicked: tuple[PeerId, ...] = ()
    chat: tuple[ChatLine, ...] = ()
    standings: dict[PlayerKey, Standing] = {}
    match: Match | None = None
    """The current match, or the last one."""
    result: Result | None = None
    """Of the last match that ended."""
    by_stand_ins: dict[PlayerKey, int] = {}
    """How much of each score in that result was a bot's."""
    entrants: Entrants | None = None
    """The list for a game with no seats. Until the host sets one, it is the roster."""
    picture: Picture | None = None
    pending_result: Result | None = None
    """Of the current match, from when it is logged until it is committed. Nothing shows it."""
    former_voters: tuple[Voters, ...] = ()
    """Who counted before each change that is not committed yet."""
    results: dict[Count, Word] = {}
    """The checksums of the latest committed results, by their matches' numbers."""
    other_settings: dict[str, Chosen] = {}
    """What was last chosen for each game but the current one."""
    cup: Cup | None = None
    reactions: tuple[Reaction, ...] = ()
    draw: Draw | None = None
    past_draws: tuple[PastDraw, ...] = ()

    def settings_of(self, game: str) -> Chosen:
        return self.settings if game == self.game else self.other_settings.get(game, {})

    def member(self, peer: PeerId) -> Member | None:
        return next((member for member in self.members if member.id == peer), None)

    def name_of(self, peer: PeerId) -> str:
        return member.name if (member := self.member(peer)) else "somebody"

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members if member.presence == "here"]

    @property
    def voters(self) -> Voters:
        return Voters(tuple(member.id for member in self.present), self.term.host)

    @property
    def all_voters(self) -> tuple[Voters, ...]:
        """A commit or a new term needs a majority of each of these."""
        return *self.former_voters, self.voters

    def counts(self, peer: PeerId) -> bool:
        """That peer is present, or its going is not committed yet."""
        return any(peer in voters.peers for voters in self.all_voters)

    @property
    def committed(self) -> bool:
        closing = self.draw is not None and self.draw.stage == "closed"
        return not self.former_voters and self.pending_result is None and not closing

    @property
    def playing(self) -> bool:
        """A match is running, or a draw is getting its seed."""
        return self.live_match is not None or self.draw is not None

    @property
    def live_match(self) -> Match | None:
        return self.match if self.match and not self.match.ended else None

    @property
    def live_cup(self) -> Cup | None:
        return self.cup if self.cup and not self.cup.over else None
