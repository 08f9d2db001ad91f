"""Every packet on a test's own bridge port. As a program, it writes them to a file, in hex."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ALL_PROTOCOLS = 0x0003
LONGEST_TAP_SECONDS = 300


@contextlib.contextmanager
def tapped(switch, number, path):
    """Yields a list, which holds the frames once the block has ended."""
    frames = []
    command = ["ip", "netns", "exec", switch.hub, sys.executable, "-P", __file__, f"port{number}"]
    with subprocess.Popen([*command, str(path)], stdout=subprocess.PIPE) as tap:
        tap.stdout.readline()
        try:
            yield frames
        finally:
            tap.terminate()
    frames += map(bytes.fromhex, path.read_text().splitlines())


def tcp_streams(frames):
    """The bytes sent one way on each connection, by (source port, destination port)."""
    pieces = defaultdict(dict)
    for frame in frames:
        if frame[12:14] == b"\x08\x00" and frame[23] == socket.IPPROTO_TCP:
            packet = frame[14 : 14 + int.from_bytes(frame[16:18], "big")]
            segment = packet[(packet[0] & 15) * 4 :]
            ports = int.from_bytes(segment[:2], "big"), int.from_bytes(segment[2:4], "big")
            if payload := segment[(segment[12] >> 4) * 4 :]:
                pieces[ports].setdefault(segment[4:8], payload)
    return {ports: b"".join(by_sequence.values()) for ports, by_sequence in pieces.items()}


def nng_messages(stream):
    """After an 8-byte greeting, each message is an 8-byte length and its bytes."""
    at = 8
    while at + 8 <= len(stream):
        end = at + 8 + int.from_bytes(stream[at : at + 8], "big")
        yield stream[at + 8 : end]
        at = end


if __name__ == "__main__":
    signal.alarm(LONGEST_TAP_SECONDS)
    listener = socket.socket(socket.AF_PACKET, socket.SOCK_RAW, socket.htons(ALL_PROTOCOLS))
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**24)
    listener.bind((sys.argv[1], 0))
    with Path(sys.argv[2]).open("w", buffering=1) as capture:
        os.write(sys.stdout.fileno(), b"listening\n")
        while True:
            capture.write(listener.recv(2**17).hex() + "\n")
