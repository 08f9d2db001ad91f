import pytest

from p2p_arena.peer.roles import TRANSITIONS, Role, RoleMachine, Trigger
from tests.rigs.scenes import playing
from tools.environment import ROOT


def test_transition_that_the_table_lacks_is_a_fault():
    with pytest.raises(RuntimeError, match="MAJORITY_GAINED cannot happen in the role JOINING"):
        RoleMachine().fire(Trigger.MAJORITY_GAINED)


def test_guest_becomes_an_orphan_and_then_the_host_when_its_host_dies():
    lan = playing(2)
    host, guest = lan.machines
    roles = [guest.peer.role]
    lan.on_step = lambda _: roles.append(guest.peer.role)
    host.kill()
    lan.run(1)
    assert list(dict.fromkeys(roles)) == [Role.GUEST, Role.ORPHAN, Role.HOST]


def test_the_architecture_page_has_the_same_table():
    lines = (ROOT / "docs" / "architecture.md").read_text("utf-8").splitlines()
    rows = [[cell.strip(" `") for cell in line.split("|")[1:4]] for line in lines if "|" in line]
    documented = {
        (role, trigger, after)
        for trigger, roles, after in (row for row in rows if row and row[0] in Trigger.__members__)
        for role in roles.upper().split(", ")
    }
    assert documented == {
        (role.name, trigger.name, after.name.lower())
        for role, ways in TRANSITIONS.items()
        for trigger, after in ways.items()
    }
