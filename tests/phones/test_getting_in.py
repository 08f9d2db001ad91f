"""Who gets in by phone, and as whom. The peers are real, on the virtual network."""

import pytest

from p2p_arena.party.lobby.seating import players_of
from p2p_arena.party.roster.requests import (
    AnswerApplicant,
    Depart,
    Kick,
    KickPerson,
    SetLocked,
    UndoClaim,
)
from p2p_arena.party.values import MAX_PEOPLE
from p2p_arena.peer.api.commands import CreateParty, JoinParty
from tests.rigs.phones import Site
from tools.harness.virtual.lan import VirtualLan


def on_phones(machine):
    return [player.name for player in players_of(machine.party) if player.on_phone]


def answer(host, yes):
    (applicant,) = host.party.roster.applicants
    host.command(AnswerApplicant(applicant.peer, applicant.name, yes))
    host.lan.run(0.5)


def test_before_the_id_a_page_learns_only_the_public_card(lan, site, host):
    site.phone("Secret Zoë").do("speak", text="a secret")
    stranger = site.connect().do("hello", lobby_id="").join("Eve").do("speak", text="hi")
    stranger.do("fetch", name="", offset=0)
    assert stranger.problems == ["no_id", "no_id", "not_at_this_computer", "no_clip"]
    card = {"is": "outside", "step": "id", "host": host.name, "game": "Pong"}
    shown = [each for each in stranger.messages if each["is"] != "problem"]
    assert shown == [card | {"namesakes": [], "downloads": False}]
    assert on_phones(lan.machines[1]) == ["Secret Zoë"]


def test_id_is_taken_as_people_type_it_and_guesses_are_limited_as_at_a_door(lan, site, host):
    right, page = host.snapshot.lobby_id, site.connect("guesser")
    for guess in ["K7M", *["AAA-AAA"] * 5, right]:
        page.say("hello", lobby_id=guess)
    assert page.problems == ["not_an_id", *["wrong_id"] * 5, "too_many_tries"]
    assert site.connect("guesser").do("hello", lobby_id=right).problems == ["too_many_tries"]
    assert site.scan().screen["step"] == "name"
    lan.run(1)
    assert page.do("hello", lobby_id=f" {right.lower().replace('-', ' ')}").screen["step"] == "name"


def test_blank_or_overlong_name_is_refused_with_its_cause_and_markup_stays_text(site, host):
    page = site.scan().join(" \u200b").join("Z" * 25)
    assert page.problems == ["blank_name", "long_name"] and page.last("problem")["length"] == 25
    assert page.join(" <b>Zoë</b>").screen["me"]["name"] == "<b>Zoë</b>"
    assert page.do("edit", name="").problems[-1] == "blank_name"
    assert on_phones(host) == ["<b>Zoë</b>"]


@pytest.mark.parametrize("at", [0, 1])
def test_party_takes_32_people_and_then_says_that_it_is_full(lan, at):
    site = Site(lan.machines[at])
    pages = [site.connect() for _ in range(MAX_PEOPLE - 2)]
    for number, page in enumerate(pages):
        page.say("hello", lobby_id=site.machine.snapshot.lobby_id)
        page.say("join", token=page.token, name=f"Phone {number}")
    lan.run(4)
    assert [page.problems for page in pages] == [[]] * 29 + [["party_is_full"]]
    players = players_of(lan.machines[2].party)
    assert len({(each.colour, each.emblem) for each in players}) == MAX_PEOPLE
    pages[0].do("leave")
    assert pages[-1].join("Last").screen["is"] == "inside"


def test_reload_gives_the_person_back_and_a_second_tab_takes_over_from_the_first(site, host):
    first = site.phone("Zoë")
    second = site.scan(first.token)
    assert second.person == first.person and on_phones(host) == ["Zoë"]
    assert first.problems == ["other_tab"] and first.hung_up and not second.hung_up
    assert site.connect().do("hello", lobby_id="", token=first.token).person == first.person


def test_one_page_holds_one_person(site, host):
    page = site.phone("Zoë").do("join", token="f" * 32, name="Zoë's twin")
    assert page.problems == ["controller_is_taken"] and on_phones(host) == ["Zoë"]


def test_second_person_from_one_address_is_marked_for_the_host(lan, host):
    site = Site(lan.machines[1])
    pages = [site.phone(name, address) for name, address in [("A", "x"), ("B", "y"), ("C", "x")]]

    def marked():
        member = host.party.roster.member_with(pages[1].person)
        return [each.name for each in member.on_phones if member.phone_of(each.id).second]

    assert marked() == ["C"]
    pages[0].do("leave")
    assert marked() == []


def test_removed_phone_stays_out_until_it_joins_and_is_then_the_same_person(lan, site, host):
    page = site.phone("Zoë")
    person = page.person
    host.command(Depart(person))
    lan.run(0.5)
    page = site.scan(page.token)
    assert page.screen["step"] == "name" and on_phones(host) == []
    assert page.join("Zoë").person == person


@pytest.mark.parametrize("at", [0, 1])
def test_kick_puts_out_only_that_phone_for_good_and_locks_the_lobby(lan, host, at):
    site = Site(lan.machines[at])
    rude, other = site.phone("Rude"), site.phone("Other")
    host.command(KickPerson(rude.person))
    lan.run(0.5)
    assert rude.screen["step"] == "kicked" and on_phones(host) == ["Other"]
    assert site.scan(rude.token).join("Polite").problems == ["kicked"]
    assert site.scan().join("Polite").screen["step"] == "asking"
    assert site.scan(other.token).screen["is"] == "inside" and site.machine.running


def test_kick_of_a_computers_only_phone_leaves_the_computer_in(lan, host):
    tv = lan.join("TV", local=0)
    lan.run(1)
    page = Site(tv).phone("Rude")
    assert host.party.roster.name_of(tv.identity.peer) == "TV"
    host.command(KickPerson(page.person))
    lan.run(3)
    assert tv.running and on_phones(host) == []


@pytest.mark.parametrize("at", [0, 1])
def test_locked_lobby_asks_the_host_about_one_phone_after_another(lan, host, at):
    site = Site(lan.machines[at])
    host.command(SetLocked(True))
    lan.run(0.3)
    first, second = site.scan().join("First"), site.scan().join("Second")
    lan.run(20)
    assert (first.screen["step"], second.screen["step"]) == ("asking", "asking")
    answer(host, False)
    answer(host, True)
    assert first.problems == ["not_let_in"] and first.screen["step"] == "name"
    assert second.screen["is"] == "inside" and on_phones(host) == ["Second"]


def test_headless_host_turns_a_phone_away_from_a_locked_lobby():
    lan = VirtualLan(1)
    host = lan.add("Host", unattended=True)
    host.start(CreateParty("pong"))
    lan.run(0.5)
    host.command(SetLocked(True))
    page = Site(host).scan().join("Eve")
    lan.run(5)
    assert page.problems == ["not_let_in"] and on_phones(host) == []


def test_namesake_of_somebody_awake_is_somebody_else_and_cannot_claim_them(site, host):
    sam = site.phone("Sam")
    assert site.scan().join("Sam", claims=sam.person).problems == ["already_here"]
    assert site.phone("sam").screen["me"]["name"] == "sam 2"


@pytest.mark.parametrize("at", [0, 1])
def test_thats_me_of_a_sleeping_phone_shows_and_the_host_can_undo_it(lan, site, host, at):
    old = site.phone("Zoë")
    person, old.frozen = old.person, True
    lan.run(3)
    new = (site if at == 0 else Site(lan.machines[1])).scan().join("ZOË")
    assert [each["id"] for each in new.screen["namesakes"]] == [person]
    assert new.join("ZOË", claims=person).person == person and on_phones(host) == ["Zoë"]
    assert host.party.roster.claim_on(person) and person not in host.party.roster.asleep
    old = site.scan(old.token)
    assert old.screen["step"] == "elsewhere"
    host.command(UndoClaim(person))
    lan.run(0.5)
    assert (old.person, new.screen["is"]) == (person, "outside")


def test_person_who_moves_between_two_phones_is_only_ever_on_one(lan, site, host):
    first = site.phone("Zoë")
    person = first.person
    second = first.do("leave") and site.scan().join("Zoë", claims=person)
    assert (first.screen["is"], second.person) == ("outside", person)
    second.do("leave").frozen = True
    first.join("Zoë")
    lan.run(3)
    assert first.person == person and not host.party.roster.asleep


def test_thats_me_is_offered_again_after_a_wrong_no_and_for_the_name_on_the_screen(site):
    old = site.phone("Zoë")
    person = old.person
    new = old.do("leave") and site.scan().join("Zoë", is_new=True)
    second = new.person
    assert [each["id"] for each in new.do("leave").join("Zoë").screen["namesakes"]] == [person]
    assert [each["id"] for each in site.scan().join("zoë 2").screen["namesakes"]] == [second]


def test_thats_me_needs_the_hosts_yes_in_a_locked_lobby_even_at_the_same_computer(lan, site, host):
    old = site.phone("Zoë")
    person = old.person
    old.do("leave")
    host.command(SetLocked(True))
    new = site.scan().join("Zoë", claims=person)
    assert new.screen["step"] == "asking" and on_phones(host) == []
    answer(host, True)
    assert new.person == person and host.party.roster.claim_on(person)


def test_phones_at_a_kicked_computer_can_ask_at_another(lan, site, host):
    person = Site(lan.machines[1]).phone("Zoë").person
    host.command(Kick(lan.machines[1].identity.peer))
    lan.run(3)
    page = site.scan().join("Zoë", claims=person)
    answer(host, True)
    assert page.person == person


def test_phone_comes_back_with_no_tap_when_its_computers_game_is_started_again(lan, host):
    guest = lan.machines[1]
    page = Site(guest).phone("Zoë")
    guest.kill()
    guest.start(JoinParty(host.snapshot.lobby_id))
    lan.run(5)
    assert Site(guest).scan(page.token).person == page.person
    assert on_phones(host) == ["Zoë"] and not host.party.roster.claims
