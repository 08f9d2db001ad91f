import pytest

from p2p_arena.lan.addresses import Interfaces, NetworkError, choose_interfaces, parse_address


def test_address_with_no_port_gives_the_first_door_ports():
    assert parse_address(" 127.0.0.1:5 ") == ("127.0.0.1:5",)
    assert parse_address("localhost")[:2] == ("127.0.0.1:28700", "127.0.0.1:28701")


@pytest.mark.parametrize(
    "typed", ["127.0.0.1:0", "127.0.0.1:70000", "127.0.0.1:x", "::1", "", ":5"]
)
def test_bad_address_is_refused(typed):
    with pytest.raises(NetworkError):
        parse_address(typed)


def test_port_padded_with_zeros_is_read_whole():
    with pytest.raises(NetworkError):
        parse_address("127.0.0.1:0000801234")


def test_interface_comes_from_the_option_before_the_environment():
    assert choose_interfaces(None).addresses == ("127.0.0.1",)
    assert choose_interfaces("127.0.0.2").bind == "127.0.0.2"
    with pytest.raises(NetworkError, match=r"no address 'wifi'.*127\.0\.0\.1"):
        choose_interfaces("wifi")


def test_peer_kept_to_loopback_would_dial_nothing_else():
    loopback = Interfaces("127.0.0.1", ("127.0.0.1",))
    assert loopback.reaches("127.0.0.9:1")
    assert not any(map(loopback.reaches, ["192.0.2.1:1", "0.0.0.0:1", "999.1.1.1:1"]))
