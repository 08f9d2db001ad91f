"""One sample of everything that crosses the network, as the bytes that this version sends."""

from msgspec import Struct, msgpack

from p2p_arena.games.game import Placing
from p2p_arena.games.lineup import Entrant, Lineup, Picture
from p2p_arena.lan.records import to_record
from p2p_arena.lockstep import messages as link
from p2p_arena.lockstep.channel import Channel
from p2p_arena.lockstep.desync_report import DesyncReport, Phase, TickTrace
from p2p_arena.party import entries, log, model
from p2p_arena.party.model import Build
from p2p_arena.peer.api.effects import Card
from p2p_arena.peer.credentials.keys import lobby_key, token_for, token_hash
from p2p_arena.peer.handshake import messages as door
from p2p_arena.sim.world import Event

HOST, GUEST, MATCH_ID = "0123456789ab", "ba9876543210", "00112233445566ff"
SALT, DOOR_NONCE, NONCE = bytes(range(16)), bytes(range(16, 40)), bytes(range(40, 56))
DOOR = ("192.0.2.1:28700", "198.51.100.1:28700")
KEY = lobby_key("K7M-2QX", SALT)
TOKEN = token_for(bytes(32), SALT)

TERM = model.Term(3, HOST, 4_000_000_000)
BUILD = Build("0.2.0", "Linux", "0123456789ab", "gcc 12", False)
TRACE = TickTrace(bytes(4), 5, (Phase("serve", 6, 2),), (Event(698, 1, 0, -1, 3, 0.5, 1.5),))
PEOPLE = (model.Person(0, "Zoë", 3, 15), model.Person(2, "Ida", 15, 0))
MEMBER = model.Member(GUEST, "Zoë", token_hash(TOKEN), DOOR, PEOPLE, "away", True, True, 7, BUILD)
ENTRANTS = (Entrant("Ann"), Entrant("李", 5, 2))
PICTURE = Picture(1, 1, bytes.fromhex("78dafbcfc0f01f0004ff01ff"))
RECAP = model.Recap(model.Highlight(300, 510, 600), {"bot/0": {"kills": 4}})
SHARES = (
    model.Share(HOST, "Ada", bytes(32), bytes(range(32))),
    model.Share(GUEST, "Zoë", bytes(32)),
)
PAST_DRAWS = (model.PastDraw(1, "abandoned", 2, ("Ann",), ("Zoë",)),)
MATCH = model.Match(
    id=MATCH_ID,
    number=2,
    game="tanks",
    settings={"lives": 3, "map": "maze", "teams": True},
    config={"setup": {"rules_version": 1}, "cells": [[0, 1]]},
    seed=99,
    date=1_700_000_000,
    seats=(
        model.Player(f"{GUEST}/1", "Zoë P2", GUEST, 1, 0, 3, 15),
        model.Player("bot/0", "Bot Bolt", None, 0, 1),
    ),
    stand_ins=(0,),
    paused_by="Zoë",
    lineup=Lineup(ENTRANTS, PICTURE),
    unseated=(GUEST,),
    taken_over_at=600,
    absences=(model.Absence(0, 30, 90),),
    by_stand_ins={f"{GUEST}/1": 2},
    recap=RECAP,
    cup=MATCH_ID,
    proof=model.Proof(2, {"health": 3}, 900, SHARES, ("Ida",), "plum", PAST_DRAWS),
)
CUP = model.Cup(
    id=MATCH_ID,
    seed=99,
    length=5,
    played=5,
    scores={"bot/0": model.CupScore(MATCH.seats[1], 7, 2, 4, 1, {"kills": 4})},
    sitting_out=(f"{GUEST}/0",),
    history=("tanks",),
    offer=("pong",),
    votes={f"{GUEST}/0": "pong"},
    tied=("bot/0",),
    champions=("bot/0",),
    over=True,
)
FINISHER = model.Finisher("bot/0", "Bot Bolt", Placing(0, 4, {"Kills": 4}))
RESULT = model.Result(MATCH_ID, "tanks", 1_700_000_000, 900, 0xDEADBEEF, (FINISHER,))
PARTY = model.Party(
    term=TERM,
    members=(MEMBER,),
    game="tanks",
    settings={"lives": 3},
    bots=1,
    plan=model.Plan(2, 99, 900, True),
    teams={"bot/0": 1},
    queue=(f"{GUEST}/0",),
    kicked=(HOST,),
    chat=(model.ChatLine(GUEST, "Zoë", "Hello"),),
    standings={"bot/0": model.Standing("Bot Bolt", 3, 2, 4)},
    match=MATCH,
    result=RESULT,
    entrants=ENTRANTS,
    picture=PICTURE,
    pending_result=RESULT,
    former_voters=(model.Voters((HOST, GUEST), HOST),),
    results={1: RESULT.checksum},
    other_settings={"pong": {"points": 3}},
    cup=CUP,
    reactions=(model.Reaction(7, "Zoë", 3),),
    draw=model.Draw(MATCH_ID, 1_700_000_000, ENTRANTS, "bytes", SHARES, ("Ida",), "plum", (GUEST,)),
    past_draws=PAST_DRAWS,
)
SUMMARY = log.Summary(710, MATCH_ID, (log.Span(TERM, 700),), 0xC0FFEE)
TICKS = entries.Ticks(3, b"\x08\x01")
EXCHANGE = door.Exchange(KEY, DOOR_NONCE, NONCE)
CARD = Card(SALT, KEY.tag, "Zoë", "tanks", 3, 8, True, "K7M-2QX")
VISITOR = door.Visitor(GUEST, DOOR, True)
STATUS = door.Status(HOST, "guest", 3, DOOR, True, 77)

AT_A_DOOR: list[door.DoorMessage] = [
    door.Knock(),
    door.Challenge(CARD, DOOR_NONCE, {"pong": 1, "tanks": 2}),
    door.Prove(DOOR_NONCE, NONCE, VISITOR, EXCHANGE.proof_of(VISITOR)),
    door.Proven(STATUS, EXCHANGE.proof_of(STATUS)),
    door.Rejected("too_many_tries"),
]
ON_A_LINK: list[Struct] = [
    link.Input(3, 2, 700, (21, 2**32 - 1), 2, 0xDEADBEEF),
    link.Attach(GUEST, "Zoë", TOKEN, DOOR, PEOPLE, SUMMARY, TERM, True, True, 77, 1500, BUILD),
    link.Vote(TERM),
    link.Ack(TERM, 702),
    link.RequestVote(TERM),
    link.Split(RESULT.checksum, GUEST, True),
    link.Request(8, entries.SetReady(True)),
    link.Echo(65_535),
    link.Part(b"\x01\x02", True),
    link.HashMismatch(3, 2, 698),
    link.Reported(
        DesyncReport(GUEST, "Zoë", BUILD, b"\x01\0\0\0", 1, 2, 3, 690, False, b"x", TRACE), 702
    ),
    link.Sealed(701, b"\x08\x01", 0xDEADBEEF),
    link.Logged(702, entries.Away(GUEST)),
    link.Pace(-12),
    link.Heartbeat(65_535, True, (0, 14), (1,)),
    link.Fetch(SUMMARY),
    link.Denied(8, "A match is being played"),
    link.Refused("kicked"),
    link.ReportRequest(698, 702),
    link.InquiryDone(700),
]
IN_THE_LOG: list[Struct] = [
    TICKS,
    entries.NewTerm(TERM, MEMBER),
    entries.Committed(),
    entries.Acted(GUEST, 8, entries.Quit()),
    entries.Joined(MEMBER),
    entries.Settled(GUEST),
    entries.Away(GUEST),
    entries.StandIn(1, True),
    entries.Ended(RESULT, {f"{GUEST}/1": 2}, RECAP),
    entries.Unseated(GUEST),
    entries.SetOpen(True),
    entries.SetReady(True),
    entries.Say("Hello"),
    entries.SetTeams({"bot/0": 1}),
    entries.Configure("tanks", {"lives": 3}, 2),
    entries.Kick(GUEST),
    entries.SetPaused(True),
    entries.Quit(),
    entries.SetEntrants(ENTRANTS),
    entries.SetPicture(PICTURE),
    entries.Reset(),
    entries.Start(True),
    entries.Started(MATCH),
    entries.SetPeople(PEOPLE),
    entries.React(3),
    entries.TakeSeat(2),
    entries.SeatTaken(1, MATCH.seats[0]),
    entries.CastVote(2, "pong"),
    entries.EndCup(),
    entries.DrawOpened(MATCH_ID, 1_700_000_000),
    entries.Pledge(MATCH_ID, bytes(32)),
    entries.CallWord(MATCH_ID, "plum"),
    entries.Reveal(MATCH_ID, bytes(range(32))),
    entries.HashesClosed(),
    entries.Abandoned(MATCH_ID, 1_700_000_000),
]


def _frame(*messages: bytes) -> bytes:
    channel = Channel()
    channel.acknowledged, channel.received = 300, 200
    for message in messages:
        channel.send(message)
    return channel.flush(0.0)[0]


def samples() -> dict[str, bytes]:
    """By where each is sent and its class, such as `link/Input`."""
    return {
        "zeroconf/record": "\n".join(map("=".join, to_record(CARD, 5).items())).encode(),
        **{f"door/{type(each).__name__}": door.wrap(each) for each in AT_A_DOOR},
        **{f"link/{type(each).__name__}": link.encode(each) for each in ON_A_LINK},
        **{f"log/{type(each).__name__}": msgpack.encode(each) for each in IN_THE_LOG},
        "tail/whole": msgpack.encode(log.Tail(SUMMARY, PARTY, 697, TICKS.changes)),
        "frame/one": _frame(b"first"),
        "frame/list": _frame(b"first", b"second"),
    }


def as_text() -> str:
    """The golden file: a line for each sample, with its bytes in hex."""
    return "".join(f"{name} {data.hex()}\n" for name, data in samples().items())
