import pytest

from p2p_arena.prose import joined


@pytest.mark.parametrize(
    ("items", "text"), [("", ""), ("a", "a"), ("ab", "a and b"), ("abc", "a, b and c")]
)
def test_last_item_follows_the_conjunction(items, text):
    assert joined(items) == joined(items, most=3) == text
    assert joined(iter(items), "or") == text.replace("and", "or")


def test_items_past_the_most_are_counted():
    assert joined("abcd", most=3) == "a, b, c and 1 more"
    assert joined("a" * 1201, most=1) == "a and 1,200 more"
