"""How a raffle gets its seed, between whole peers on the virtual network."""

import pytest
from msgspec.structs import replace

from p2p_arena.party.lobby.requests import Configure
from p2p_arena.party.lobby.types import Plan
from p2p_arena.party.match.requests import Reset, Start
from p2p_arena.party.raffle.flaws import flaw_in
from p2p_arena.party.raffle.requests import CallWord, Pledge, Reveal, SetEntrants
from p2p_arena.party.raffle.seed import settled_digest_of
from p2p_arena.party.raffle.types import PastRaffle
from p2p_arena.party.refusals import Rule
from p2p_arena.party.starting import seeded_match
from p2p_arena.peer.api.commands import CreateParty
from p2p_arena.peer.api.events import MatchEnded, RequestDenied
from p2p_arena.replay.replay import read_replay
from p2p_arena.store.receipts.checking import check_receipt
from p2p_arena.store.receipts.writing import receipt_text
from tests.rigs.roulette import entrants
from tools.harness.virtual.lan import VirtualLan


@pytest.fixture
def lan():
    lan = VirtualLan(round_trip=0.02)
    lan.host("Ada", CreateParty("roulette", {"health": 1}, entrants=entrants(3)))
    for name in ("Grace", "Alan"):
        lan.join(name)
        lan.run_until(lambda: lan.together)
    return lan


def reach(lan, machine, stage):
    lan.run_until(
        lambda: machine.party.raffle.seeding and machine.party.raffle.seeding.stage == stage,
        step=0.001,
    )


def receipts(lan, machines):
    """Each one's of the next raffle to be won, from its own replay."""

    def won(machine):
        return [each.result for each in machine.reported(MatchEnded) if each.result.winners]

    lan.run_until(lambda: all(map(won, machines)), within=60, step=0.2)
    replays = [read_replay(machine.replays[won(machine)[-1].match_id]) for machine in machines]
    texts = [receipt_text(replay.match, replay.result.winners) for replay in replays]
    assert len(set(texts)) == 1 and not flaw_in(replays[0].match)
    assert check_receipt(texts[0]).winners == replays[0].result.winners
    return replays[0].match.proof, texts[0]


def sharers(proof):
    return sorted(contribution.name for contribution in proof.contributions)


def test_every_peer_has_a_contribution_and_the_same_receipt(lan):
    lan.join("Watcher", local=0)
    lan.run_until(lambda: lan.together)
    lan.machines[0].command(Start())
    proof, _ = receipts(lan, lan.machines)
    assert sharers(proof) == ["Ada", "Alan", "Grace", "Watcher"]
    assert len({contribution.secret for contribution in proof.contributions}) == 4
    assert (proof.number, proof.earlier, proof.left_out) == (1, (), ())


def test_no_bytes_are_logged_until_a_majority_has_the_hashes(lan):
    host = lan.machines[0]
    host.command(Start())
    reach(lan, host, "closed")
    lan.partition([host])
    lan.run(1.9)
    assert host.party.raffle.seeding.stage == "closed"
    assert not any(
        contribution.secret
        for m in lan.machines
        for contribution in m.party.raffle.seeding.contributions
    )


@pytest.mark.parametrize("action", [SetEntrants(entrants(2)), Configure("pong", {}, 0), Start()])
def test_list_and_settings_are_locked_from_the_start(lan, action):
    host = lan.machines[0]
    host.command(Start())
    reach(lan, host, "hashes")
    host.command(action)
    lan.run(0.01)
    assert host.reported(RequestDenied) == [RequestDenied(Rule.MATCH_IS_ON)]


def test_peer_with_no_hash_in_two_seconds_is_left_out(lan):
    host, grace, alan = lan.machines
    alan.frozen = True
    host.command(Start())
    assert 2 < lan.run_until(lambda: host.party.live_match) < 2.4
    proof, text = receipts(lan, [host, grace])
    assert (sharers(proof), proof.earlier) == (["Ada", "Grace"], ())
    assert '| left out ["Alan"]' in text


def test_missing_bytes_abandon_the_raffle_and_the_next_goes_without_that_peer(lan):
    host, _, alan = lan.machines
    host.command(Start())
    reach(lan, host, "closed")
    first = host.party.raffle.seeding
    alan.frozen = True
    lan.run_until(lambda: host.party.raffle.seeding.id != first.id)
    alan.thaw()
    proof, text = receipts(lan, lan.machines)
    assert (proof.number, sharers(proof), proof.left_out) == (2, ["Ada", "Grace"], ("Alan",))
    assert proof.earlier == (PastRaffle(1, "abandoned", 3, (), ("Alan",)),)
    assert not {contribution.hash for contribution in proof.contributions} & {
        contribution.hash for contribution in first.contributions
    }
    assert '| earlier draw 1 of 3 entries abandoned no bytes from ["Alan"]' in text


@pytest.mark.sampled
@pytest.mark.parametrize("when", ["hashes", "bytes", "running", "abandoned"])
def test_raffle_that_did_not_finish_is_in_everybodys_next_receipt_whatever_its_list(lan, when):
    host, _, alan = lan.machines
    host.command(Start())
    if when == "abandoned":
        reach(lan, host, "closed")
        alan.frozen = True
        lan.run_until(lambda: host.party.raffle.past)
        alan.thaw()
    elif when == "running":
        lan.run(4)
    else:
        reach(lan, host, when)
    host.command(Reset())
    lan.run_until(lambda: lan.together and not host.party.playing)
    for action in (SetEntrants(entrants(5)), Start()):
        host.command(action)
    proof, text = receipts(lan, lan.machines)
    outcomes = [*["abandoned"] * (when == "abandoned"), "reset"]
    assert [(past.outcome, past.entries) for past in proof.earlier] == [(o, 3) for o in outcomes]
    assert (
        f"earlier draw {len(outcomes)} of 3 entries reset" in text and len(proof.contributions) == 3
    )


@pytest.mark.parametrize("silently", [False, True])
@pytest.mark.parametrize("stage", ["hashes", "closed", "bytes"])
def test_killed_host_leaves_no_stuck_raffle(lan, stage, silently):
    host, *guests = lan.machines
    host.command(Start())
    reach(lan, guests[0], stage)
    lan.run_until(
        lambda: guests[0].party.raffle.seeding.contribution_of(host.identity.peer), step=0.001
    )
    host.kill(silently=silently)
    proof, _ = receipts(lan, guests)
    # With its bytes in the log, the raffle is the one that it would have been.
    whole = sharers(proof) == ["Ada", "Alan", "Grace"] and not proof.earlier
    abandoned = [(past.outcome, past.missing) for past in proof.earlier] == [
        ("abandoned", ("Ada",))
    ]
    assert abandoned or (whole and stage == "bytes")


def test_new_host_counts_the_two_seconds_afresh(lan):
    host, *guests = lan.machines
    host.command(Start())
    reach(lan, guests[0], "closed")
    host.kill(silently=True)
    lan.run_until(lambda: lan.hosts)
    assert 2 <= lan.run_until(lambda: guests[0].party.raffle.past) < 2.3


def test_other_bytes_a_second_hash_and_a_guests_word_change_nothing(lan):
    host, grace, _ = lan.machines
    host.command(Start())
    lan.run_until(
        lambda: (
            grace.party.raffle.seeding
            and grace.party.raffle.seeding.contribution_of(grace.identity.peer)
        ),
        step=0.001,
    )
    seeding = grace.party.raffle.seeding
    for action in (
        Pledge(seeding.id, bytes(32)),
        CallWord(seeding.id, "mine"),
        Reveal(seeding.id, bytes(32)),
    ):
        grace.command(action)
    reach(lan, grace, "bytes")
    grace.command(Reveal(seeding.id, bytes(32)))
    proof, _ = receipts(lan, lan.machines)
    assert not proof.word and len(proof.contributions) == 3
    assert bytes(32) not in [
        part
        for contribution in proof.contributions
        for part in (contribution.hash, contribution.secret)
    ]


@pytest.mark.parametrize("change", ["date", "past", "list", "last tick"])
def test_host_that_picks_its_own_seed_fails_the_check_on_every_guest(lan, change, monkeypatch):
    def rigged(party, seeding):
        raffle, lobby = party.raffle, party.lobby
        raffle = replace(raffle, past=()) if change == "past" else raffle
        lobby = replace(lobby, plan=Plan(last_tick=99_999)) if change == "last tick" else lobby
        seeding = replace(seeding, date=seeding.date + 1) if change == "date" else seeding
        seeding = replace(seeding, entrants=seeding.entrants[::-1]) if change == "list" else seeding
        party = replace(party, raffle=replace(raffle, seeding=seeding), lobby=lobby)
        return seeded_match(party, seeding)

    monkeypatch.setattr("p2p_arena.peer.host.raffle.seeded_match", rigged)
    host, guest, _ = lan.machines
    for action in (Start(), Reset(), Start()):
        host.command(action)
    lan.run_until(lambda: guest.replays)
    match = read_replay(*guest.replays.values()).match
    assert "its seed is" in flaw_in(match) and len(match.proof.earlier) == 1


def test_raffle_that_its_last_tick_cuts_short_is_not_listed_as_finished():
    _, host = alone(seed=7, last_tick=200)
    assert [past.outcome for past in host.party.raffle.past] == ["cut"]
    assert "did not reach its end" in receipt_text(host.party.match, [])


def alone(**plan):
    lan = VirtualLan()
    host = lan.host("Ada", CreateParty("roulette", plan=Plan(**plan), entrants=entrants(3)))
    lan.run(0.2)
    host.command(Start())
    lan.run(10)
    return lan, host


def test_one_machine_shows_its_hash_and_waits_for_a_word_that_changes_the_seed():
    seeds, hashes = set(), set()
    for word in ("plum", " pear\x1b ", ""):
        lan, host = alone()
        (contribution,) = host.party.raffle.seeding.contributions
        assert contribution.secret is None
        digest = settled_digest_of(seeded_match(host.party, host.party.raffle.seeding))
        assert digest != settled_digest_of(
            seeded_match(host.party, replace(host.party.raffle.seeding, date=5))
        )
        host.command(CallWord(host.party.raffle.seeding.id, word))
        assert receipts(lan, [host])[0].word == word.strip(" \x1b")
        seeds.add(host.party.match.seed)
        hashes |= {digest, settled_digest_of(host.party.match)}
    assert (len(hashes), len(seeds)) == (1, 3)


def test_fixed_seed_says_so_and_the_next_raffle_lists_it():
    lan, host = alone(seed=7)
    proof, text = receipts(lan, [host])
    assert (
        not proof.contributions and "the outcome was fixed" in text and host.party.match.seed == 7
    )
    winners = tuple(host.party.result.winners)
    host.command(Start())
    reach(lan, host, "word")
    assert host.party.raffle.past == (PastRaffle(1, "finished", 3, winners),)


def test_ten_thousand_entries_reach_every_peer(lan):
    for action in (SetEntrants(entrants(10_000)), Start()):
        lan.machines[0].command(action)
    lan.run_until(lambda: all(machine.party.live_match for machine in lan.machines))
    assert len(lan.machines[2].party.match.proof.contributions) == 3
    assert lan.machines[2].party.match.lineup.entrants == entrants(10_000)
