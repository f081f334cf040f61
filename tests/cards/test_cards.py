import itertools
import pickle

import numpy as np
import pytest

import rummy13 as rm


def test_a_code_is_suit_times_thirteen_plus_rank_less_one():
    for suit, letter in enumerate("SHDC"):
        for rank, face in enumerate(["A", *map(str, range(2, 11)), "J", "Q", "K"], 1):
            card = rm.Card.from_code(suit * 13 + rank - 1)
            assert (str(card), card.rank, card.suit) == (face + letter, rank, suit)
    assert (rm.JOKER.code, rm.JOKER.rank, rm.JOKER.suit) == (52, None, None)


@pytest.mark.parametrize("code", [-1, 53, 1.0, "1", True, None, 10**5000], ids=range(7))
def test_only_0_to_52_are_codes(code):
    with pytest.raises(rm.ParseError):
        rm.Card.from_code(code)


@pytest.mark.parametrize("text", ["", "AS KS", 5])
def test_a_card_is_exactly_one_card(text):
    with pytest.raises(rm.ParseError):
        rm.Card.parse(text)


def test_a_hand_is_a_sorted_multiset():
    hand = rm.Hand(["KH", rm.JOKER, "2S", "KH"])
    assert hand == rm.Hand("2S KH KH JK") != rm.Hand("2S KH JK")
    assert (len(hand), hand.count("KH"), hand.codes) == (4, 2, (1, 25, 25, 52))
    assert (hand[-1], hand[1:3]) == (rm.JOKER, rm.Hand("KH KH"))
    assert "KH" in hand
    assert hand - "KH" + "AS" == rm.Hand("AS 2S KH JK")
    assert {hand: 1}[pickle.loads(pickle.dumps(hand))] == 1
    with pytest.raises(rm.HandError, match="no KH"):
        hand - "KH KH KH"


@pytest.mark.parametrize("cards", [None, 5, b"AS", [5], [None], {"AS": 2}, itertools.repeat("AS")])
def test_what_is_not_cards_is_a_parse_error(cards):
    with pytest.raises(rm.ParseError):
        rm.Hand(cards)


@pytest.mark.parametrize(
    ("wild", "rank"),
    [
        *[(form, 8) for form in ("8", 8, rm.Rank.EIGHT, "8♥", rm.Card.parse("8D"), np.int8(8))],
        *[(form, 1) for form in ("A", "ace", 1, "JK", rm.JOKER)],
        *[(form, 11) for form in ("J", " Jack ")],
        *[(form, None) for form in (None, 0, "none")],
    ],
)
def test_the_wild_is_a_rank_a_cut_card_or_a_code(wild, rank):
    assert rm.judge("", wild=wild).wild == rank


@pytest.mark.parametrize("wild", [14, -1, True, 8.0, "", "X", "8 9", [8], rm.Suit.HEARTS])
def test_anything_else_is_no_wild(wild):
    with pytest.raises(rm.ParseError, match="no wild rank"):
        rm.judge("", wild=wild)


def test_errors_pickle_with_their_code_and_row():
    error = pickle.loads(pickle.dumps(rm.HandError("why", "wrong_count", 7)))
    assert (type(error), str(error), error.code, error.row) == (
        rm.HandError,
        "why",
        "wrong_count",
        7,
    )


def test_spades_are_a_suit_and_cards_pad_like_text():
    king = rm.Card.parse("King of ♠")
    assert king.suit
    assert f"{king:>4}{king.rank:>2}{king.suit:>2}{king.rank:3d}" == "  KS K S 13"
    assert rm.Hand("AS KS KS").index("KS") == 1
