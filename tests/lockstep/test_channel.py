from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2p_arena.lockstep import channel
from p2p_arena.lockstep.channel import STREAMS, Channel
from p2p_arena.lockstep.messages import MAX_MESSAGE_BYTES
from p2p_arena.sim.core import TICK_SECONDS

STEP = 0.001


class Pair:
    """Two ends, and streams on which a frame takes `delay(end, stream)`, or is lost for None."""

    def __init__(self, delay=lambda end, stream: STEP):
        self.ends, self.heard, self.frames = [Channel(), Channel()], [[], []], [[], []]
        self.now, self.delay, self._on_the_way = 0.0, delay, []

    def run(self, seconds):
        for _ in range(round(seconds / STEP)):
            self.now += STEP
            arrived = [each for each in self._on_the_way if each[0] <= self.now]
            self._on_the_way = [each for each in self._on_the_way if each[0] > self.now]
            for _, end, frame in arrived:
                self.heard[end] += self.ends[end].receive(frame, self.now) or []
            for end, sender in enumerate(self.ends):
                for frame in sender.flush(self.now) if self.now >= sender.due else ():
                    self.frames[end].append(frame)
                    if (delay := self.delay(end, sender.stream)) is not None:
                        self._on_the_way.append((self.now + delay, 1 - end, frame))

    def talk(self, ticks):
        for tick in range(ticks):
            for end in self.ends:
                end.send(b"%d" % tick)
            self.run(TICK_SECONDS)


@pytest.mark.parametrize("one_way", [0.001, 0.05])
def test_healthy_link_sends_nothing_twice_and_no_bare_acknowledgement(one_way):
    pair = Pair(lambda *_: one_way)
    pair.talk(120)
    assert [len(frames) for frames in pair.frames] == [120, 120]
    assert [end.stream for end in pair.ends] == [0, 0]


def test_silent_receiver_acknowledges_in_about_a_tick():
    pair = Pair()
    pair.ends[0].send(b"hello")
    pair.run(0.025)
    assert pair.heard[1] == [b"hello"] and pair.ends[0].queued == 0


def test_stalled_stream_costs_the_round_trip_and_three_ticks():
    pair = Pair()
    pair.talk(30)
    pair.delay = lambda end, stream: 5 if (end, stream) == (0, 0) else STEP
    pair.talk(5)
    assert len(pair.heard[1]) == 35 and pair.ends[0].stream == 1
    pair.run(6)
    assert len(pair.heard[1]) == 35


def test_end_that_only_acknowledges_leaves_a_stalled_stream_too():
    pair = Pair(lambda end, stream: None if (end, stream) == (1, 0) else STEP)
    pair.ends[0].send(b"hello")
    pair.run(0.5)
    assert pair.ends[0].queued == 0


def test_sender_backs_off_and_keeps_to_its_window_while_nothing_answers():
    pair = Pair(lambda *_: None)
    for _ in range(100):
        pair.ends[0].send(bytes(32 * 1024))
    pair.run(10)
    assert 4 < len(pair.frames[0]) <= 15 * 4


def test_long_message_comes_whole_and_each_piece_of_it_is_a_sign_of_life():
    sender, receiver, message = Channel(), Channel(), bytes(range(256)) * 15
    sender.send(message)
    assert [receiver.receive(frame, 0) for frame in sender.flush(0)] == [[], [message]]


def test_pieces_that_never_end_are_cut_at_the_limit():
    pair = Pair()
    pair.ends[0].send(bytes(3 * MAX_MESSAGE_BYTES))
    pair.run(0.1)
    assert [len(message) for message in pair.heard[1]] == [MAX_MESSAGE_BYTES] * 3


def test_link_that_becomes_slow_soon_stops_repeating():
    pair = Pair()
    pair.talk(30)
    pair.delay = lambda *_: 0.15
    pair.talk(120)
    before = sum(map(len, pair.frames[0]))
    pair.talk(60)
    assert sum(map(len, pair.frames[0])) - before <= 60 * (channel.HEADER_BYTES + 2)


@given(st.randoms(use_true_random=False), st.sampled_from([0, 2**19 - 20]))
def test_every_message_comes_once_and_in_order_through_any_loss_and_delay(random, start):
    pair = Pair(lambda *_: random.choice([None, STEP, STEP, 0.02, 0.3]))
    for end in pair.ends:
        end.acknowledged = end.received = start
    numbers, sent = count(), [[], []]
    for _ in range(40):
        end = random.randrange(2)
        sent[end].append(b"%d" % next(numbers) * random.choice([0, 1, 1, 9000]))
        pair.ends[end].send(sent[end][-1])
        pair.run(random.choice([0, 0.01]))
    pair.delay = lambda end, stream: STEP if stream < STREAMS - 1 else None
    pair.run(4)
    assert pair.heard == sent[::-1]
