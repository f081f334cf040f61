"""The score of a hand as it is grouped. The rule of which cards count is here."""

from collections.abc import Sequence
from itertools import chain

from rummy13._cards.hand import Groups, sorted_codes, to_groups
from rummy13._cards.wild import Wild, Wilds
from rummy13._codes import Code
from rummy13._errors import HandError
from rummy13._hands.arrangement import Arrangement, Verdict
from rummy13._hands.checks import checked
from rummy13._hands.meld import Meld, read_meld
from rummy13._hands.problems import Problem, group_fault, missing_sequences, wrong_count
from rummy13._hands.special_shows import laid_special_show, near_misses
from rummy13._rules.melds import MeldRules
from rummy13._rules.rules import STANDARD, Rules
from rummy13._rules.scoring import ShortOfSequences


def judge(groups: Groups, *, wild: Wild, rules: Rules = STANDARD) -> Arrangement:
    """Score a hand just as it is grouped, and say what keeps it from being a valid show.

    It takes any number of cards up to one over the hand size, so that a client can label groups
    in the middle of a turn. A wrong count is then one of the problems.

    >>> show = rm.judge("4s 5s 6s | 9d JK Jd | 7s 7h 7d | Kc Qh 2c 3d", wild="8")
    >>> print(show.points, *show.problems)
    25 KC QH 2C 3D is neither one suit in a row nor one rank
    """
    given = to_groups(groups)
    held, wilds = checked(chain.from_iterable(given), wild, rules, None)
    most = rules.melds.hand_size + 1
    if len(held) > most:
        raise HandError(
            f"got {len(held)} cards, but a player holds at most {most}", Code.WRONG_COUNT
        )

    readings = [read_meld(sorted_codes(group), wilds, rules.melds) for group in given]
    valid = [meld for meld in readings if meld]
    lacking = sequences_lacking(valid, rules.melds)
    if not lacking:
        exempt = valid
    elif rules.scoring.short_of_sequences is ShortOfSequences.PURE_EXEMPT:
        exempt = [meld for meld in valid if meld.is_pure]
    else:
        exempt = []

    faults = [
        None if meld else group_fault(group, wilds, rules.melds)
        for group, meld in zip(given, readings, strict=True)
    ]
    problems = [*lacking, *filter(None, faults)]
    special = laid_special_show(given, wilds, rules.melds) if problems else []
    if special:
        readings = [part or meld for part, meld in zip(special, readings, strict=True)]
        exempt, problems = [part for part in special if part], []
    elif problems:
        problems[:0] = near_misses(given, wilds, rules.melds)

    verdicts = tuple(
        Verdict(
            group,
            meld,
            None if meld else fault,
            0 if special or meld in exempt else face_value(sorted_codes(group), wilds, rules),
        )
        for group, meld, fault in zip(given, readings, faults, strict=True)
    )
    miscount = [] if len(held) == rules.melds.hand_size else [wrong_count(len(held), rules.melds)]
    loose = [card for verdict in verdicts if verdict.meld not in exempt for card in verdict.cards]
    raw_points = sum(verdict.points for verdict in verdicts)
    return Arrangement(
        melds=tuple(exempt),
        deadwood=tuple(sorted(loose)),
        points=rules.scoring._capped(raw_points),
        raw_points=raw_points,
        problems=(*miscount, *problems),
        wild=wilds.rank,
        wild_cards=wilds.cards,
        verdicts=verdicts,
    )


def sequences_lacking(melds: Sequence[Meld], rules: MeldRules) -> tuple[Problem, ...]:
    """What these melds lack of the sequences that a show needs."""
    pure = sequences = 0
    for meld in melds:
        pure += meld.is_pure
        sequences += meld.is_sequence
    return missing_sequences(pure, sequences, rules)


def face_value(codes: bytes, wilds: Wilds, rules: Rules) -> int:
    """What the cards cost if they all count."""
    values = rules.scoring.values
    return sum([values[code % 13] for code in wilds.naturals(codes)])
