"""The score of a hand as it is grouped. The rule of which cards count is here."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter

from rummy13._cards.hand import Groups, cards_with, hand_of, to_groups
from rummy13._cards.wild import Wild, Wilds
from rummy13._codes import Code
from rummy13._errors import HandError
from rummy13._hands.arrangement import Arrangement, Verdict
from rummy13._hands.checks import checked
from rummy13._hands.meld import Meld, MeldKind, meld_at
from rummy13._hands.problems import Problem, group_fault, missing_sequences, wrong_count
from rummy13._hands.special_shows import laid_special_show, near_misses
from rummy13._rules.melds import MeldRules, has_special_shows
from rummy13._rules.rules import STANDARD, Rules
from rummy13._rules.scoring import ShortOfSequences

_PURE, _IMPURE = MeldKind.PURE_SEQUENCE, MeldKind.IMPURE_SEQUENCE
_CODE = attrgetter("code")
_PURE_EXEMPT = ShortOfSequences.PURE_EXEMPT


def judge(groups: Groups, *, wild: Wild, rules: Rules = STANDARD) -> Arrangement:
    """Score a hand just as it is grouped, and say what keeps it from being a valid show.

    It takes any number of cards up to one over the hand size, so that a client can label groups
    in the middle of a turn. A wrong count is then one of the problems.

    >>> show = rm.judge("4s 5s 6s | 9d JK Jd | 7s 7h 7d | Kc Qh 2c 3d", wild="8")
    >>> print(show.points, *show.problems)
    25 KC QH 2C 3D is neither one suit in a row nor one rank
    """
    given = to_groups(groups)
    codes = [bytes(sorted(map(_CODE, group))) for group in given]
    held, wilds = checked(hand_of(b"".join(codes)), wild, rules, None)
    needs, count = rules.melds, len(held)
    if count > needs.hand_size + 1:
        raise HandError(
            f"got {count} cards, but a player holds at most {needs.hand_size + 1}", Code.WRONG_COUNT
        )

    readings = [meld_at(group, wilds, rules) for group in codes]
    faults = [
        None if meld else group_fault(given[place], codes[place], wilds, needs)
        for place, meld in enumerate(readings)
    ]
    lacking = sequences_lacking(readings, needs)
    problems = [*lacking, *filter(None, faults)]
    special: list[Meld | None] = []
    if problems and has_special_shows(needs):
        special = laid_special_show(given, wilds, needs)
        problems = [] if special else [*near_misses(given, wilds, needs), *problems]
    if count != needs.hand_size:
        problems.insert(0, wrong_count(count, needs))

    verdicts, melds, loose, raw_points = [], [], b"", 0
    for place, exempt in enumerate(special or _exempt(readings, bool(lacking), rules)):
        points = 0 if exempt or special else face_value(codes[place], wilds, rules)
        meld = exempt or readings[place]
        verdicts.append(Verdict(given[place], meld, None if meld else faults[place], points))
        raw_points += points
        if exempt:
            melds.append(exempt)
        else:
            loose += codes[place]
    return Arrangement(
        tuple(melds),
        cards_with(sorted(loose)),
        rules.scoring._capped(raw_points),
        raw_points,
        tuple(problems),
        wilds.rank,
        wilds.cards,
        tuple(verdicts),
    )


def _exempt(readings: list[Meld | None], lacks_sequences: bool, rules: Rules) -> list[Meld | None]:
    """The meld of each group that does not count, and ``None`` for each that does."""
    if not lacks_sequences:
        return readings
    spares_pure = rules.scoring.short_of_sequences is _PURE_EXEMPT
    return [meld if meld and spares_pure and meld.kind is _PURE else None for meld in readings]


def sequences_lacking(melds: Iterable[Meld | None], rules: MeldRules) -> tuple[Problem, ...]:
    """What these melds lack of the sequences that a show needs."""
    pure = impure = 0
    for meld in filter(None, melds):
        pure += meld.kind is _PURE
        impure += meld.kind is _IMPURE
    return missing_sequences(pure, pure + impure, rules.pure_sequences, rules.sequences)


def face_value(codes: bytes, wilds: Wilds, rules: Rules) -> int:
    """What the cards cost if they all count."""
    return sum(codes.translate(_points_by_code(rules.scoring.values), wilds.jokers))


@lru_cache(maxsize=64)
def _points_by_code(values: tuple[int, ...]) -> bytes:
    return bytes(values * 4).ljust(256, b"\0")
