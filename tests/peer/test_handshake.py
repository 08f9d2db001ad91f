"""A door gives its status and a link only to a visitor who has the ID, and only once."""

from hypothesis import given
from hypothesis import strategies as st

from p2p_arena.peer.handshake.messages import GREETING, MAGIC, Proven, Rejected, unwrap, wrap
from tests.rigs.scenes import gathered
from tools.harness.fuzzing.handshake import handshake_seeds, try_handshake
from tools.harness.visitors import WANTING_A_LINK, ask, knock, reply_to, session_with


def test_wrong_ids_get_no_session_and_after_five_only_one_try_a_second():
    lan = gathered(1)
    (host,) = lan.machines
    causes = [reply_to(host, knock(host, "000-000").prove).cause for _ in range(7)]
    assert causes == ["wrong_id"] * 5 + ["too_many_tries"] * 2
    assert reply_to(host, knock(host, lan.lobby_id).prove) == Rejected("too_many_tries")
    assert isinstance(reply_to(host, knock(host, lan.lobby_id).prove, source="elsewhere"), Proven)
    lan.run(1.1)
    assert ask(host, wrap(session_with(host).request(WANTING_A_LINK))).link


def test_overheard_proof_cannot_be_used_again():
    lan = gathered(1)
    (host,) = lan.machines
    prove = knock(host, lan.lobby_id).prove
    assert isinstance(reply_to(host, prove), Proven)
    for _ in range(8):
        assert reply_to(host, prove) == Rejected("stale")
        lan.run(1)
        session_with(host)


def test_overheard_request_gets_no_second_link_and_does_not_end_the_session():
    (host,) = gathered(1).machines
    session = session_with(host)
    request = wrap(session.request(WANTING_A_LINK))
    first, again = ask(host, request), ask(host, request)
    assert first.link and first.ticket == session.ticket
    assert not again.link and unwrap(again.data) == Rejected("stale")
    assert ask(host, wrap(session.request(WANTING_A_LINK))).ticket == session.ticket != first.ticket


def test_link_that_is_offered_and_never_used_is_closed():
    lan = gathered(1)
    (host,) = lan.machines
    assert ask(host, wrap(session_with(host).request(WANTING_A_LINK))).link
    lan.run(2.1)
    assert list(host.peer.handler.guests) == [] and len(host.party.roster.members) == 1


def test_door_tells_another_version_only_its_own():
    (host,) = gathered(1).machines
    assert ask(host, MAGIC + b"\x63\x00 anything").data == GREETING


@given(st.lists(st.binary(max_size=40), max_size=5))
def test_garbage_at_a_door_gets_no_link(garbage):
    (host,) = gathered(1).machines
    for data in [*garbage, *(GREETING + data for data in garbage)]:
        answer = ask(host, data)
        assert answer is None or answer.link is None


def test_guest_gets_in_by_a_new_handshake_whichever_message_is_changed():
    assert all(map(try_handshake, handshake_seeds()))
