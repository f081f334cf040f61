import pytest
from hypothesis import example, given, strategies as st

import rummy13 as rm
from rummy13 import testing


@pytest.mark.parametrize(
    "text",
    [
        *["10H", "TH", "th", "10h", "H10", "HT", "hT", "10♥", "♥10", "10 ♥", "♥ 10", "10♡", "10 h"],
        *["10♥\ufe0f", "♥\ufe0f10", "Ten of Hearts", "10 of hearts", "ten-of-hearts", "🂺"],
        *[" [10H] ", "\ufeff10H", "'10H'"],
    ],
)
def test_the_ten_of_hearts_reads_however_it_is_written(text):
    assert rm.Card.parse(text).code == 22


@pytest.mark.parametrize("text", ["JK", "jk", "PJ", "joker", "Joker", "🃏"])
def test_the_printed_joker_reads_however_it_is_written(text):
    assert rm.Card.parse(text) == rm.JOKER


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("As2s3s", "AS 2S 3S"),
        ("5♠5♦5♣", "5S 5D 5C"),
        ("♠5♦5♣5", "5S 5D 5C"),
        ("5 ♤ 5 ◆ 5 ♧", "5S 5D 5C"),
        ("AS,2S;3S-4S\u20135S\u20146S+7S", "AS 2S 3S 4S 5S 6S 7S"),
        ("AS\u00a02S\t3S\n4S\u30005S\u200b6S", "AS 2S 3S 4S 5S 6S"),
        ("['AS', 'JK', '10D']", "AS 10D JK"),
        ("JSJKJH", "JS JH JK"),
        ("SJKH", "JS KH"),
        ("three of clubs, ace of spades queen of diamonds", "AS QD 3C"),
        ("🂡🂫🂭🂮🃑", "AS JS QS KS AC"),
        ("", ""),
    ],
)
def test_a_hand_reads_with_any_separator_and_prints_one_way(text, printed):
    assert str(rm.Hand.parse(text)) == printed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4S 5 6S", "'5' at character 4: its suit is missing"),
        ("4S J 6S", "'J' at character 4: write a jack with its suit"),
        ("AS 1H", "'1H' at character 4: there is no rank 1"),
        ("11H", "'11H' at character 1"),
        ("4S 10♥".encode().decode("cp1252"), "at character 4: the text looks mis-decoded"),
        ("10\ufffd", "mis-decoded"),
        ("🂬", "at character 1"),
        ("4X", "'4X'"),
        ("A\u017f", "at character 1"),
        ("AS " * 3334, "10,002 characters"),
    ],
)
def test_a_refusal_names_the_token_and_its_place(text, message):
    with pytest.raises(rm.ParseError, match=message):
        rm.Hand.parse(text)


@given(st.text() | st.text("AJKQT1023SHDCjokerf ♥♠\ufe0f,-|[]"))
@example("\ud800")
def test_any_text_parses_or_is_a_parse_error(text):
    try:
        hand = rm.Hand.parse(text)
    except rm.ParseError as error:
        message = str(error)
    else:
        message = ""
        assert rm.Hand.parse(str(hand)) == hand
    assert "\n" not in message


@given(st.lists(testing.cards()), st.sampled_from(["", " ", ", ", "-"]))
def test_printed_cards_read_back(cards, separator):
    assert list(rm.Hand.parse(separator.join(map(str, cards)))) == sorted(cards)


@pytest.mark.parametrize(
    "groups",
    ["4S 5S 6S | 7H 7D", "[4S 5S 6S] [7H 7D]", "[4S][5S][6S] | 7H 7D |", ["4S5S6S", ["7H", "7D"]]],
)
def test_groups_divide_at_bars_or_else_at_brackets(groups):
    assert [len(verdict.cards) for verdict in rm.judge(groups, wild=None).verdicts] == [3, 2]


@pytest.mark.parametrize("groups", [["4S", "5S", "6S"], rm.Hand("4S 5S 6S"), [rm.JOKER, "4S"]])
def test_cards_are_not_taken_for_groups_of_one(groups):
    with pytest.raises(rm.ParseError, match="not the cards themselves"):
        rm.judge(groups, wild=None)


def test_melds_and_lines_are_groups():
    show = rm.judge("4S 5S 6S\n7H 8H 9H", wild=None)
    assert len(show.melds) == 2
    assert rm.judge(show.melds, wild=None) == show
