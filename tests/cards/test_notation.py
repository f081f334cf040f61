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
        *["10-H", "10_h", "T-♥", "H-10", "hearts_ten", "Heart 10", "HEARTS_10", "10H."],
    ],
)
def test_the_ten_of_hearts_reads_however_it_is_written(text):
    assert rm.Card.parse(text).code == 22


@pytest.mark.parametrize(
    "text", ["JK", "jk", "PJ", "joker", "Joker", "🃏", "JKR", "JK1", "joker_2", "JK-1", "red_joker"]
)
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
        ("A-H 2-H-3-H", "AH 2H 3H"),
        ("11♦ 12♦13♦ S11", "JS JD QD KD"),
        ("spades_ace, clubs_10 hearts queen", "AS QH 10C"),
        ("JK1 JK2, JK2S JK10H JK11♦", "2S 10H JD JK JK JK JK JK"),
        ("[AS 2S]. 3S/4S.", "AS 2S 3S 4S"),
        ("joker as 2s", "AS 2S JK"),
        ("5h 6h jk (as 2s 3s)", "AS 2S 3S 5H 6H JK"),
        ("(5h jk 7h) (jk as 3s)", "AS 3S 5H 7H JK JK"),
        ("4S 5S 6S | (JK)", "4S 5S 6S JK"),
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
        ("14H", "'14H' at character 1"),
        *[(card, "deck number") for card in ("4♥-1", "4♥-2 5♥-2", "AS_1", "KD#2", "4H1", "10C-0")],
        ("AS ... 5S", "at character 4"),
        ("AS..", "'AS..' at character 1"),
        ("joker 2 5S", "its suit is missing"),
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


@pytest.mark.parametrize(
    "text",
    [
        *["5H JK 7H (JK as 6H)", "5H JK 7H  (JK as 6H, 8S as 9H)", "5h jk 7h (jk as 6h)"],
        *["5H 8S 7H [8S AS 6H]", "5H JK (as 6H) 7H", "5H 8S (as 6H) 7H", "5H JK as 6H 7H"],
        *["5♥ Joker as 6♥ 7♥", "5H JK(6H) 7H", "4C (joker)", "4C(JK) 5C", "4C [Joker]"],
        *["4C as joker", "4C (wild)", "7S 7S 7D  (counts 21)", "(5H JK (6H) 7H) (AS 2S 3S)"],
    ],
)
@pytest.mark.parametrize("read", [rm.Hand, rm.SubmitGroups, lambda text: rm.SubmitGroups([text])])
def test_a_note_on_a_card_is_never_read_as_cards(read, text):
    with pytest.raises(rm.ParseError, match="looks like a note"):
        read(text)


@pytest.mark.parametrize("text", ["KS as 2S", "5H 8S (6H) 7H", "2c (as 10d)"])
@pytest.mark.parametrize("read", [rm.Hand, rm.SubmitGroups])
def test_what_only_might_be_a_note_is_refused_too(read, text):
    with pytest.raises(rm.ParseError, match="a card or part of a note") as caught:
        read(text)
    assert caught.value.code == "doubtful_note"


SHOW = [group.split() for group in ("AS 2S 3S 4S", "5H 6H 7H", "9C 10C JC", "7S 7D 7C")]
STYLES = [
    *[
        (" ", between)
        for between in (", ", ",", "; ", " - ", " + ", " / ", ". ", "  ", "\t", "\r", '", "')
    ],
    *[(inside, " ") for inside in ("", "-", ",", "+")],
    *[
        (", ", "; "),
        (",", ", "),
        ("-", ", "),
        ("\n", "\n\n"),
        ("\r\n", "\r\n\r\n"),
        ("\t", "\t\t\t,"),
    ],
    *[(", ", " | "), (", ", "\n"), (" ", " \u2014 ")],
]


def sizes(groups):
    return [len(group) for group in rm.SubmitGroups(groups).groups]


@pytest.mark.parametrize(("inside", "between"), STYLES)
def test_whatever_plainly_divides_groups_divides_them(inside, between):
    text = between.join(inside.join(group) for group in SHOW)
    assert rm.Declare("2H", text) == rm.Declare("2H", [text]) == rm.Declare("2H", SHOW)
    assert rm.parse_action(f"declare 2H: {text}") == rm.Declare("2H", SHOW)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[(text, [3]) for text in ("AS, 2S, 3S", "AS,2S, 3S", "AS  2S 3S", "AS-2S-3S", "As2s 3s")],
        *[(text, [4]) for text in ("AS 2S 3S  4S", "AS, 2S,3S,4S", "AS 2S\t3S 4S")],
        ("AS 2S 3S, 5H 6H 7H | 9C 10C JC; 7S 7D 7C", [3, 3, 3, 3]),
        ("AS 2S 3S\n5H 6H 7H | 9C 10C\nJC", [3, 3, 3]),
        ("AS  2S 3S, 5H 6H 7H; 7S 7D 7C, KD", [3, 3, 3, 1]),
        ("AS,2S,3S KD QH 2C,3C,4C", [3, 1, 1, 3]),
        ("AS 2S 3S, KD, QH", [3, 1, 1]),
        ("AS 2S, 5H 6H", [2, 2]),
        ("AS-AS 3S-3S JK-JK QS-2H-JD", [2, 2, 2, 3]),
        ("AS AS\t3S 3S\tKD", [2, 2, 1]),
        ("AS 2S 3S, 7S 8S 9S | KD", [3, 3, 1]),
        ("AS\n2S\n3S", [1, 1, 1]),
        ("ace of spades, two of spades, three of spades; 5 ♥, 6 ♥, 7 ♥", [3, 3]),
    ],
)
def test_a_separator_divides_only_where_it_is_plain(text, expected):
    assert sizes(text) == expected


@pytest.mark.parametrize(
    ("groups", "doubtful"),
    [
        ("AS 2S, 3S | 5H 6H 7H", "AS 2S, 3S"),
        ("4H 5H 6H, 7H 8S 9H | KS KH KD | 2S 2H 2D 2C", "4H 5H 6H, 7H 8S 9H"),
    ],
)
def test_a_comma_that_may_or_may_not_divide_is_refused_to_the_player(groups, doubtful):
    with pytest.raises(rm.ParseError, match=f"'{doubtful}' is one group or several") as caught:
        rm.parse_action(f"declare QC: {groups}")
    assert caught.value.code == "doubtful_groups"


@pytest.mark.parametrize("inside", [" + ", "  ", ", "])
def test_a_group_that_was_marked_off_is_not_divided_if_it_might_be_one_meld(inside):
    groups = ["AS 2S 3S 4S", f"5H 7H 9H{inside}JK JK 2D", "9S 9D 9C"]
    for written in (groups, " | ".join(groups), "\n".join(groups)):
        with pytest.raises(rm.ParseError, match="one group or several"):
            rm.judge(written, wild="2")


def test_melds_and_lines_are_groups():
    show = rm.judge("4S 5S 6S\n7H 8H 9H", wild=None)
    assert len(show.melds) == 2
    assert rm.judge(show.melds, wild=None) == show
