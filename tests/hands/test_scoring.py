"""Hands whose scores were worked out from the rules."""

import pytest

import rummy13 as rm

ACE_ONE = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)
NO_PURE = "AS AH AD AC 10S 10H KS KH 4S 4H 4D 4C 7S"
ONE_SEQUENCE = "2S 3S 4S 5H 5D 5C 7S 7H 7D 9C 9H 2D 3C"


def table(**options):
    melds = {k: options.pop(k) for k in list(options) if hasattr(rm.MeldRules(), k)}
    pack = rm.Pack(decks=3, printed_jokers=6)
    return rm.Rules(pack=pack, melds=rm.MeldRules(**melds), scoring=rm.ScoringRules(**options))


def test_without_a_pure_sequence_every_card_counts_up_to_the_cap():
    best = rm.arrange(NO_PURE, wild=None)
    assert (best.raw_points, best.points, best.melds) == (103, 80, ())
    assert [problem.code for problem in best.problems] == ["no_pure_sequence"]
    assert rm.score(NO_PURE, wild=None, rules=table(cap=102)) == 102
    assert rm.score(NO_PURE, wild=None, rules=table(cap=10**30)) == 103
    assert rm.score(NO_PURE, wild=None, rules=table(values=ACE_ONE)) == 67
    assert rm.score(NO_PURE, wild="K", rules=table(cap=None)) == 83


def test_short_of_sequences_only_pure_ones_are_exempt():
    best = rm.arrange(ONE_SEQUENCE, wild=None)
    assert (best.points, [str(meld) for meld in best.melds]) == (59, ["2S 3S 4S"])
    assert str(best.problems[0]) == "a show needs 2 sequences, not 1"
    assert rm.score(ONE_SEQUENCE, wild=None, rules=table(short_of_sequences="all_count")) == 68
    assert rm.score(ONE_SEQUENCE, wild=None, rules=table(sequences=1)) == 23


def test_a_long_run_splits_to_make_two_sequences():
    assert rm.can_declare("2S 3S 4S 5S 6S 7S 9H 9D 9C KS KH KD KC", wild=None)


def test_a_wild_card_leaves_its_own_run_when_that_pays():
    assert rm.can_declare("2S 3S 4S 5S 10H QH 9H 9D 9C KS KH KD KC", wild="5")


def test_zero_points_is_not_always_a_show():
    hand, rules = "2S 3S 4S 6H 7H 8H JK", table(hand_size=7, pure_sequences=2)
    best = rm.arrange(hand, wild=None, rules=rules)
    assert (best.points, best.can_declare, best.deadwood) == (0, False, (rm.JOKER,))
    assert str(best.problems[0]) == "JK is in no meld"


@pytest.mark.parametrize(
    ("hand", "loose"),
    [
        ("AS 2S 3S 5H 6H 7H 9D 10D JD KS KH KD JK", ""),
        ("AS 2S 3S 5H 6H 7H 9D 10D JD JK JK JK JK", ""),
        ("AS 2S 3S 4S 5S JK 7H 9D KH 2H 4D 6C QC", "2H 7H KH 4D 9D 6C QC"),
        ("AS 2S 3S 5H 6H 7H 9D 10D JD QD KD JK 4C", "4C"),
    ],
)
def test_spare_jokers_end_up_inside_melds(hand, loose):
    assert rm.Hand(rm.arrange(hand, wild=None, rules=table()).deadwood) == rm.Hand(loose)


def test_melds_come_strongest_first_with_a_wild_card_in_its_own_run():
    best = rm.arrange("AS 2S 3S 4S 5H 6H 7H 9D 10D JK KS KH 5D", wild="5")
    assert [meld.kind for meld in best.melds] == [*["pure_sequence"] * 2, "impure_sequence", "set"]
    assert str(best.melds[1]) == "5H 6H 7H"


def test_a_show_is_judged_as_it_lies():
    show = rm.judge("2S 3S 4S 5S 6S 7S | 9H 9D 9C | KS KH KD KC", wild=None)
    assert (show.points, [p.code for p in show.problems]) == (67, ["too_few_sequences"])
    assert [(v.meld.kind, v.points) for v in show.verdicts] == [
        ("pure_sequence", 0),
        ("set", 27),
        ("set", 40),
    ]
    assert rm.Hand(show.deadwood) == rm.Hand("9H 9D 9C KS KH KD KC")


def test_too_few_pure_sequences_is_a_problem_of_its_own():
    show = rm.judge("2S 3S 4S | 6H JK 8H 9H", wild=None, rules=table(hand_size=7, pure_sequences=2))
    assert [(p.code, p.message) for p in show.problems] == [
        ("too_few_pure_sequences", "a show needs 2 pure sequences, not 1")
    ]
    assert show.points == 23


@pytest.mark.parametrize(
    ("group", "options", "code", "message"),
    [
        ("7S", {}, "ungrouped", "7S is in no meld"),
        ("7S 8S", {}, "too_short", "7S 8S is too short: a meld has at least 3 cards"),
        ("7H 7S 7S", {}, "duplicate_in_set", "7S appears twice in a set"),
        ("7S 7S 7S", {}, "duplicate_in_set", "7S appears three times in a set"),
        ("6S 7S 7S 8S", {}, "duplicate_in_sequence", "7S appears twice in a sequence"),
        ("7S 7H 7D 7C JK", {}, "too_long", "7S 7H 7D 7C JK is too long: a set has at most 4 cards"),
        (
            "AS2S3S4S5S6S7S8S9STSJSQSKS JK",
            {},
            "too_long",
            "AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS JK is too long: a meld has at most 13 cards",
        ),
        (
            "KS AS 2S",
            {},
            "ace_out_of_place",
            "KS AS 2S is no sequence: an ace may not lie between K and 2",
        ),
        (
            "QS KS AS",
            {"ace": "low"},
            "ace_out_of_place",
            "QS KS AS is no sequence: an ace may only lie below the 2",
        ),
        ("JS KS AS 9S", {}, "gap", "JS KS AS 9S is 2 cards short of a sequence"),
        ("4S 5S 7S", {}, "gap", "4S 5S 7S is 1 card short of a sequence"),
        ("AS 7S KS", {"ace": "low"}, "gap", "AS 7S KS is 10 cards short of a sequence"),
        ("4S 5S 6H", {}, "mixed", "4S 5S 6H is neither one suit in a row nor one rank"),
    ],
)
def test_a_bad_group_is_explained(group, options, code, message):
    show = rm.judge(group, wild=None, rules=table(**options))
    problem = show.verdicts[0].problem
    assert (problem.code, problem.message, rm.Hand(problem.group)) == (
        code,
        message,
        rm.Hand(group),
    )
    assert problem in show.problems


def test_judge_lists_a_wrong_count_up_to_one_card_over():
    groups = "AS 2S 3S 4S | 5H 6H 7H | 9D 10D JD | KS KH KD"
    assert rm.judge(groups, wild=None).can_declare
    over = rm.judge(groups + " KC", wild=None)
    assert [(p.code, p.message) for p in over.problems] == [
        ("wrong_count", "a show has 13 cards, not 14")
    ]
    with pytest.raises(rm.HandError, match="at most 14") as caught:
        rm.judge(groups + " KC | 2D", wild=None)
    assert caught.value.code == "wrong_count"


@pytest.mark.parametrize("call", [rm.score, rm.arrange, rm.can_declare, rm.distance, rm.outs])
@pytest.mark.parametrize(
    ("hand", "wild", "rules", "code", "message"),
    [
        ("AS", None, rm.Rules(), "wrong_count", "got 1 card, but expected a hand of 13$"),
        (NO_PURE + " 2D", None, rm.Rules(), "wrong_count", "got 14 cards.*discard one first"),
        (NO_PURE[:-5] + "AS AS", None, rm.Rules(), "too_many_copies", "3 of AS.*only 2"),
        (NO_PURE[:-8] + "JK JK JK", None, rm.Rules(), "too_many_copies", "3 of JK.*only 2"),
        ("AS " * 13, None, table(), "too_many_copies", "13 of AS.*only 3"),
        (NO_PURE[:-2] + "AS", 0, rm.Rules(pack=rm.Pack(decks=1)), "too_many_copies", "only 1"),
        (NO_PURE, "8", rm.presets.PRACTICE, "no_wild_joker", "given as 8"),
    ],
)
def test_an_impossible_hand_is_refused(call, hand, wild, rules, code, message):
    if call is rm.distance and "discard one" in message:  # it takes a hand that has drawn
        hand, message = hand + " 3D", "got 15 cards"
    with pytest.raises(rm.HandError, match=message) as caught:
        call(hand, wild=wild, rules=rules)
    assert caught.value.code == code


def test_a_hand_may_hold_every_copy_of_a_wild_card():
    assert rm.score("8S 8S 8H 8H 8D 8D 8C 8C JK JK 2S 5H KD", wild="8S") == 17


def test_the_wild_cannot_be_forgotten_and_rules_cannot_be_a_name():
    with pytest.raises(TypeError):
        rm.score(NO_PURE)
    with pytest.raises(rm.RulesError, match="must be a Rules"):
        rm.score(NO_PURE, wild=None, rules="pool_101")


def test_best_discard_takes_one_card_over_and_keeps_a_joker_on_a_tie():
    choice = rm.best_discard("AS 2S 3S 4S 5H 6H 7H 9D 10D JD KS KH KD 8S", wild="A")
    assert (str(choice.card), choice.arrangement.can_declare) == ("8S", True)
    tie = rm.best_discard("2S 3S 4S 5H 6H 7H 9D 10D JD KS KH KD KC AS", wild="A")
    assert tie.card.rank != rm.Rank.ACE
    assert tie.arrangement.can_declare
    with pytest.raises(rm.HandError, match="expected 14: a hand and the card just drawn"):
        rm.best_discard(NO_PURE, wild=None)


def test_best_discard_prefers_a_show_to_zero_points():
    rules = table(hand_size=7, pure_sequences=2, values=(0,) * 13)
    assert rm.best_discard("2S 3S 4S 5S 6H 7H 8H JK", wild=None, rules=rules).card == rm.JOKER


def test_outs_leave_out_what_the_pack_no_longer_has():
    hand = "4S 5S 6S 7S 2D 3D 4D 9H 10H JH KC QC 8D"
    assert rm.distance(hand, wild=None) == 1
    assert rm.outs(hand, wild=None) == tuple(rm.Hand("AC JC JK"))
    no_jokers = rm.Rules(pack=rm.Pack(printed_jokers=0))
    assert rm.outs(hand, wild=None, rules=no_jokers) == tuple(rm.Hand("AC JC"))
    assert rm.outs(rm.Hand(hand) - "8D" + "AC", wild=None) == ()


@pytest.mark.parametrize(
    ("hand", "options", "melds"),
    [
        ("AS 2S 3S 4S JK JK JK", {"hand_size": 7, "sequences": 1}, "AS 2S 3S 4S | JK JK JK"),
        (
            "AS 2S 3S JK JK JK JK JK JK",
            {"hand_size": 9, "sequences": 3},
            "AS 2S 3S | JK JK JK | JK JK JK",
        ),
        ("AS 2S 3S 5H 6H 7H KS KH KD JK", {"hand_size": 10}, "AS 2S 3S | 5H 6H 7H | KS KH KD JK"),
    ],
)
def test_spare_jokers_lie_alone_or_where_they_spoil_least(hand, options, melds):
    best = rm.arrange(hand, wild=None, rules=table(**options))
    assert (str(best), best.can_declare) == (melds, True)


def test_several_loose_cards_are_one_problem():
    best = rm.arrange("AS 2S 3S 5H 6H 7H KS KH KD KC 9C 2D 5D", wild=None)
    assert [str(problem) for problem in best.problems] == ["2D 5D 9C are in no meld"]
    assert [list(meld) for meld in best.melds] == [list(meld.cards) for meld in best.melds]


def test_a_refusal_blames_the_card_that_is_over_and_not_one_that_is_at_its_limit():
    rules = rm.Rules(pack=rm.Pack(printed_jokers=1))
    with pytest.raises(rm.HandError, match="2 of JK, but the pack has only 1"):
        rm.best_discard("AS AS 2S 3S 5H 6H 7H KS KH KD KC 9C JK JK", wild=None, rules=rules)


def test_jokers_too_few_for_the_sequences_owed_stay_loose():
    rules = table(hand_size=9, sequences=3)
    best = rm.arrange("AS 2S 3S JK JK JK KH 7D 9C", wild=None, rules=rules)
    assert (str(best), best.points) == ("AS 2S 3S | KH 7D 9C JK JK JK", 26)


@pytest.mark.parametrize("call", [rm.arrange, rm.judge])
def test_an_arrangement_knows_its_wild_rank(call):
    assert call("4S 5S 6S 9D JK JD 7S 7H 7D KC QH 2C 3D", wild="8S").wild is rm.Rank.EIGHT
