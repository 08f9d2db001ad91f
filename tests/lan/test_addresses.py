import ifaddr
import pytest

from p2p_arena.lan.adapters import ranked
from p2p_arena.lan.addresses import Interfaces, NetworkError, choose_interfaces
from p2p_arena.lan.typed_address import parse_address

DOORS = tuple(f"127.0.0.10:{port}" for port in range(28700, 28716))


@pytest.mark.parametrize(
    "typed",
    [
        *(" 127.0.0.10:5 ", "127.000.000.010:5", "127,0,0,10:5", "127. 0. 0. 10 : 5"),
        *("tcp://127.0.0.10:5", "HTTP://127.0.0.10:5/a?b", "Address 127.0.0.10:5", "127.0.0.10 5"),
        *("“127.0.0.10:5”.", "<127.0.0.10:5>", "127.0.0.10 port 5", "\u200e127.0.0.10:5\r\n"),
        *("１２７。０。０。１０：５", "١٢٧.٠.٠.١٠:٥"),  # noqa: RUF001
    ],
)
def test_address_as_people_type_or_paste_it(typed):
    assert parse_address(typed) == ("127.0.0.10:5",)


def test_address_with_no_port_or_the_pages_gives_every_door_port():
    assert parse_address("127.0.0.10") == parse_address("127.0.0.10/8") == DOORS
    assert parse_address("http://127.0.0.10:28800/") == ("127.0.0.10:28800", *DOORS)
    assert parse_address("LocalHost.")[0] == "127.0.0.1:28700"
    assert parse_address("127.0.0.2:5 or 127.0.0.3:6") == ("127.0.0.2:5", "127.0.0.3:6")


@pytest.mark.parametrize(
    ("reason", "texts"),
    [
        (
            "a port from 1",
            ["127.0.0.1:0", "127.0.0.1:70000", "127.0.0.1:x", "127.0.0.1:", "", ":5"],
        ),
        ("a port from 1", ["127.0.0.1:0000801234", "127.0.0.1:5:6"]),
        ("four numbers", ["127.0.1", "127.0.0.256", "127.0.0.1.28700", "2130706433", "0x7f.0.0.1"]),
        ("IPv6", ["::1", "[fe80::1]:28700", "1:2:3:4:5:6:7:8"]),
        ("one machine", ["0.0.0.0", "224.0.0.251", "255.255.255.255"]),
    ],
)
def test_bad_address_is_refused_with_the_reason(reason, texts):
    for typed in texts:
        with pytest.raises(NetworkError, match=reason):
            parse_address(typed)


def test_windows_virtual_adapters_come_last_and_the_default_route_first():
    named = [
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "172.20.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1"),
        ("TAP-Windows Adapter V9", "Local Area Connection", "10.8.0.2"),
        ("Realtek USB GbE Family Controller", "Ethernet 3", "169.254.1.1"),
        ("Realtek PCIe GbE Family Controller", "Ethernet", "10.99.0.1"),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi", "10.77.0.1"),
    ]
    adapters = [
        ifaddr.Adapter(f"{{{index}}}", description, [ifaddr.IP(address, 24, name)], index)
        for index, (description, name, address) in enumerate(named)
    ]
    order = [named[index][2] for index in (5, 4, 3, 0, 1, 2)]
    assert [*map(str, ranked(adapters, 5))] == order
    assert str(ranked(adapters, 2)[0]) == "10.99.0.1"


def test_interface_comes_from_the_option_before_the_environment():
    assert choose_interfaces(None).addresses == ("127.0.0.1",)
    assert choose_interfaces("127.0.0.2").bind == "127.0.0.2"
    with pytest.raises(NetworkError, match=r"no address 'wifi'.*127\.0\.0\.1"):
        choose_interfaces("wifi")


def test_peer_kept_to_loopback_would_dial_nothing_else():
    loopback = Interfaces("127.0.0.1", ("127.0.0.1",))
    assert loopback.reaches("127.0.0.9:1")
    assert not any(map(loopback.reaches, ["192.0.2.1:1", "0.0.0.0:1", "999.1.1.1:1"]))
