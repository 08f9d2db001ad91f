"""What a page may send, and what it is told when it sends anything else."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from p2p_arena import VERSION
from p2p_arena.party.match.requests import Start
from p2p_arena.party.roster.requests import UndoClaim
from p2p_arena.phones.connection import FRAMES_AT_ONCE
from p2p_arena.phones.hub import SILENT_CONNECTION, WISHES_AT_ONCE
from tests.rigs.phones import Site, VirtualPage
from tests.rigs.scenes import gathered


def test_page_of_another_version_is_told_this_one_and_gets_no_key(site):
    page = site.connect(version="0.2.9")
    assert page.messages == [{"version": VERSION, "key": ""}] and page.hung_up


@pytest.mark.parametrize(
    "greeting",
    [
        b"",
        b"\xff",
        b"[]",
        b"[" * 4000,
        *(json.dumps({"version": VERSION, "key": key}).encode() for key in ("", "zz", "00" * 32)),
    ],
)
def test_bad_greeting_is_answered_and_closed(site, greeting):
    page = VirtualPage(site, "phone")
    page.send_frame(greeting)
    assert page.problems == ["malformed"] and page.hung_up


@pytest.mark.parametrize(
    ("plain", "code"),
    [
        (b"not json", "malformed"),
        (b'{"is": "start"}', "malformed"),
        (b'{"is": "touching", "touch": {"stick": [2, 0]}}', "malformed"),
        (b'{"is": "touching", "touch": {"slider": NaN}}', "malformed"),
        (b'{"is": "touching", "touch": {"held": ["quit"]}}', "malformed"),
        (b'{"is": "edit", "colour": 16}', "malformed"),
        (b'{"is": "speak", "text": "\\ud800"}', "malformed"),
        (b'{"is": "speak", "text": "%s"}' % (b"x" * 5000), "too_long"),
    ],
    ids=range(8),
)
def test_malformed_message_is_answered_and_closed_and_the_person_can_come_back(site, plain, code):
    page = site.phone("Zoë")
    page.say_bytes(plain)
    assert page.problems == [code] and page.hung_up
    assert site.scan(page.token).person == page.person


@pytest.mark.parametrize("change", [lambda frame: frame, lambda frame: frame[:-1] + b"?"])
def test_frame_that_is_repeated_or_altered_closes_its_connection(site, host, change):
    page, sent = site.phone("Zoë"), []
    page.frozen, deliver, page.send_frame = True, page.send_frame, sent.append
    page.say("speak", text="once")
    deliver(sent[0])
    deliver(change(sent[0]))
    host.lan.run(0.5)
    assert [line.text for line in host.party.lobby.chat] == ["once"]
    assert page.problems == ["malformed"] and page.hung_up


def test_flood_is_answered_and_the_match_does_not_notice(lan, host):
    site = Site(lan.machines[1])
    page = site.phone("Flood")
    lan.run(10)
    host.command(Start(force=True))
    lan.run(1)
    before = host.log.tape.ticks
    for _ in range(FRAMES_AT_ONCE + 1):
        page.say("speak", text="spam")
    lan.run(2)
    assert set(page.problems) == {"asking_too_fast", "flood"} and page.hung_up
    assert len(host.party.lobby.chat) == WISHES_AT_ONCE
    assert host.log.tape.ticks - before >= 119


def test_silent_connection_is_closed_and_its_person_stays(lan, site, host):
    page = site.phone("Zoë")
    page.frozen = True
    lan.run(SILENT_CONNECTION + 0.2)
    assert page.hung_up and host.party.roster.asleep == {page.person}


_NUMBER = some.integers(0, 20)
_WISHES = some.one_of(
    *(
        some.fixed_dictionaries({"is": some.just(kind), **fields})
        for kind, fields in {
            "join": {"name": some.sampled_from(["Sam", "sam", "Zoë"]), "is_new": some.booleans()},
            "claim": {"whom": _NUMBER},
            "edit": {"name": some.text(max_size=30), "colour": some.integers(0, 15)},
            "vote": {"game": some.sampled_from(["", "pong", "?"])},
            "touching": {"touch": some.fixed_dictionaries({"card": _NUMBER, "turn": _NUMBER})},
            **{kind: {} for kind in ("leave", "sitdown", "sleep", "reload", "start", "undo")},
        }.items()
    )
)


@settings(max_examples=25)
@given(some.lists(some.tuples(some.integers(0, 3), _WISHES), min_size=10, max_size=30))
def test_whatever_phones_do_each_person_is_in_one_place_and_on_at_most_one_page(steps):
    lan = gathered(2)
    host, sites = lan.machines[0], [Site(machine) for machine in lan.machines]
    pages = [sites[number % 2].scan() for number in range(4)]
    for number, wish in steps:
        page, roster, fields = pages[number], host.party.roster, dict(wish)
        known = [each.person.id for each in roster.everybody()]
        match kind := fields.pop("is"):
            case "join":
                page.join(**fields)
            case "claim":
                page.join("Sam", claims=known[fields["whom"] % len(known)])
            case "sleep":
                page.frozen = True
                lan.run(2.3)
            case "reload":
                pages[number] = page.site.scan(page.token)
                page.frozen = True
            case "start":
                host.command(Start(force=True))
            case "undo":
                for claim in roster.claims[:1]:
                    host.command(UndoClaim(claim.before.person.id))
            case _:
                page.do(kind, **fields)
        lan.run(0.2)
        everybody = [each.person.id for each in host.party.roster.everybody()]
        shown = [p.person for p in pages if p.screen["is"] == "inside" and not p.hung_up]
        assert len(everybody) == len(set(everybody)) and len(shown) == len(set(shown))
        assert all(len(each.slots) == len({*each.slots}) for each in host.party.roster.members)
        assert host.party.roster == lan.machines[1].party.roster
