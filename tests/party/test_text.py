import pytest

from p2p_arena.party.text import TextError, clean_name, distinct


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Sam \t Lee\n", "Sam Lee"),
        ("\x1b[31mRed", "[31mRed"),
        ("abc\u202edef", "abcdef"),
        ("Zoe\u0308", "Zo\u00eb"),
        ("bad\udc80byte", "badbyte"),
        ("<b>=1+1/..</b>", "<b>=1+1/..</b>"),
    ],
)
def test_name_is_one_line_of_plain_text(typed, name):
    assert clean_name(typed) == name


def test_long_name_is_refused_with_the_limit():
    with pytest.raises(TextError, match="at most 24 characters, and this has 25"):
        clean_name("x" * 25)


def test_equal_names_get_a_suffix_that_fits_the_limit():
    assert distinct("Sam", {"Sam", "Sam 2"}) == "Sam 3"
    assert distinct("x" * 24, {"x" * 24}) == "x" * 22 + " 2"
