"""Random rules, and hands of the kinds that strain a search. All come from a given generator."""

from collections import Counter
from contextlib import suppress

import rummy13 as rm
from tests import brute

FAMILIES = ("dealt", "one_suit", "narrow", "duplicates", "joker_heavy", "near_win")


def random_rules(rng, hand_sizes=(7, 8, 9, 10, 11, 12, 13, 13, 13)):
    """Rules with every option that bears on one hand drawn at random."""
    decks = rng.choice([1, 2, 2, 3, 3])
    size = rng.choice(hand_sizes)
    sequences = rng.randint(1, min(3, size // 3))
    values = rng.choice(
        [
            rm.ScoringRules().values,
            (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10),
            tuple(rng.choice([0, 0, 1, 7, 50, 100]) for _ in range(13)),
        ]
    )
    pack = rm.Pack(
        decks=decks,
        printed_jokers=rng.randint(0, 6),
        wild_joker=rng.random() < 0.85,
        always_wild=rng.randint(1, 13) if rng.random() < 0.2 else None,
    )
    if pack.wild_joker:
        ways = [*rm.WildCards, "rank", "rank_and_neighbours"]
        pack = pack.replace(wild_cards=rng.choice(ways), joker_cut=rng.choice(list(rm.JokerCut)))
    rules = rm.Rules(
        pack=pack,
        melds=rm.MeldRules(
            hand_size=size,
            sequences=sequences,
            pure_sequences=rng.randint(1, sequences),
            wild_in_pure=rng.random() < 0.6,
            ace=rng.choice(list(rm.AceRule)),
            max_set_size=rng.choice([4, 4, 5, 13]),
            tunnela=decks == 3 and rng.random() < 0.7,
            jokers_alone=rng.choice(["sequence", "sequence", "set"]),
        ),
        scoring=rm.ScoringRules(
            values=values,
            cap=rng.choice([80, 80, 20, None]),
            short_of_sequences=rng.choice(list(rm.ShortOfSequences)),
        ),
    )
    tunnela, jokers = rules.melds.tunnela, pack.printed_jokers + 2 * decks * pack.wild_joker
    special = {
        "joker_tunnela": tunnela,
        "dublee_show": rng.randint(size // 3, size // 2) if decks > 1 else None,
        "tunnela_show": rng.randint(2, max(2, size // 5)) if tunnela else None,
        "joker_show": rng.randint(3, min(size, jokers)) if jokers >= 3 else None,
    }
    chosen = {
        name: value
        for name, value in special.items()
        if rng.random() < (0.5 if name == "joker_tunnela" else 0.2)
    }
    rules = rules.replace(melds=chosen)
    return random_shows(rng, rules) if rng.random() < 0.5 else rules


def random_shows(rng, rules):
    """The rules with a random mix of what a show may need."""
    melds = rules.melds
    if rng.random() < 0.25:
        sequences = rng.randint(0, melds.sequences)
        melds = melds.replace(sequences=sequences, pure_sequences=0)
    changes = {
        "long_sequence": rng.choice([4, 5]),
        "sequence_jokers": rng.choice([1, 1, 2, 3]),
        "loose_jokers": True,
        "no_pure_sequence": "cap",
    }
    rules = rules.replace(melds=melds)
    for name, value in changes.items():
        part = "melds" if hasattr(melds, name) else "scoring"
        with suppress(rm.RulesError):  # the other options may contradict it
            rules = rules.replace(**{part: {name: value}}) if rng.random() < 0.4 else rules
    return rules


def strained_rules(rng):
    """Small hands under the options that make it hardest to be sure of a show without the walk."""
    rules = random_rules(rng, hand_sizes=range(7, 13))
    for change in (
        {"melds": {"wild_in_pure": False}},
        {"melds": {"long_sequence": rng.choice([4, 5, 5])}},
        {"melds": {"sequence_jokers": rng.choice([1, 1, 2])}},
        {"melds": {"pure_sequences": rules.melds.sequences}},
        {"pack": {"always_wild": rng.randint(1, 13)}},
    ):
        with suppress(rm.RulesError):
            rules = rules.replace(**change) if rng.random() < 0.5 else rules
    return rules


def random_hand(rng, rules, family=None, extra=0):
    """A hand and a wild code."""
    family = family or rng.choice(FAMILIES)
    wild = rng.randint(1, 13) if rules.pack.wild_joker else 0
    if rules.pack.wild_cards in ("opposite_colour", "rank_and_neighbours"):
        wild = 14 + rng.randrange(53)
    size = rules.melds.hand_size + extra
    pack = [card.code for card in rules.pack.cards]
    rng.shuffle(pack)
    wild_cards = brute.wild_cards(wild, rules.pack)
    jokers = [code for code in pack if brute.is_joker(brute.EVERY_CARD[code], wild_cards)]
    low, suit = rng.randrange(13), rng.randrange(4)
    if 14 <= wild < 66 and rng.random() < 0.5:  # round the cut, where wild cards lie side by side
        suit, low = (wild - 14) // 13, wild - 14 - rng.randint(1, 3)
    if family == "one_suit":
        wanted = [code for code in pack if code // 13 in (suit, 4)]
    elif family == "narrow":
        width = rng.randint(3, 6)
        wanted = [code for code in pack if code == 52 or (code - low) % 13 < width]
    elif family == "duplicates":
        near = [code for code in pack if (code - low) % 13 < 5 and code // 26 == suit // 2]
        wanted = jokers[: rng.randint(0, 3)] + [c for c in near for _ in range(rng.randint(1, 3))]
    elif family == "joker_heavy":
        wanted = jokers[: rng.randint(3, 8)]
    elif family == "near_win":
        wanted = _melded(rng, size - rng.choice([0, 0, 1, 2]), jokers, rules.melds.tunnela)
    else:
        wanted = []
    left, codes = Counter(pack), []
    for code in wanted + pack:
        if left[code] and len(codes) < size:
            left[code] -= 1
            codes.append(code)
    return rm.Hand.from_codes(codes), wild


def _melded(rng, count, jokers, tunnela):
    codes = []
    while len(codes) < count:
        rank, suit, roll = rng.randrange(13), rng.randrange(4), rng.random()
        if tunnela and roll < 0.3:
            meld = [13 * suit + rank] * 3
        elif roll < 0.65 or not codes:
            meld = [13 * suit + (rank + step) % 13 for step in range(rng.choice([3, 3, 4, 5, 6]))]
        else:
            meld = [13 * other + rank for other in rng.sample(range(4), rng.choice([3, 4]))]
        if codes and jokers and rng.random() < 0.5:
            meld[rng.randrange(len(meld))] = rng.choice(jokers)
        codes += meld
    return codes[:count]
