from typing import get_args

from p2p_arena.lockstep.messages import Denied, decode_at_guest, encode
from p2p_arena.party.refusals import AlreadyHere, Reason, Rule
from p2p_arena.ui.refusals import in_words
from tools.harness.wire_samples import REASONS


def test_every_reason_crosses_a_link_as_no_sentence_and_has_words_of_its_own():
    reasons = {*Rule, *REASONS}
    assert set(map(type, reasons)) == set(get_args(Reason))
    assert len(set(map(in_words, reasons))) == len(reasons)
    for reason in reasons:
        assert decode_at_guest(encode(Denied(1, reason))).reason == reason
    assert max(len(encode(Denied(1, rule))) for rule in Rule) == 4


def test_name_in_a_reason_stays_text():
    assert in_words(AlreadyHere("Sam\x1b[2J\n")) == "Sam[2J is in the party already"
