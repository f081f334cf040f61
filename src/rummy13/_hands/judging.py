"""The score of a hand as it is grouped. The rule of which cards count is here."""

from rummy13._cards.hand import Groups, to_groups
from rummy13._cards.meld import MeldKind
from rummy13._cards.wild import Wild
from rummy13._codes import Code, ProblemCode
from rummy13._errors import HandError
from rummy13._hands.arrangement import Arrangement, Verdict
from rummy13._hands.problems import Problem, missing_sequences
from rummy13._hands.special_shows import laid_special_show, near_misses
from rummy13._rules.melds import has_special_shows
from rummy13._rules.rules import STANDARD, Rules
from rummy13._rules.scoring import NoPureSequence, ShortOfSequences
from rummy13._search import plain_groups, solver_for, sorted_cards

_PURE = MeldKind.PURE_SEQUENCE
_PURE_EXEMPT, _CAP = ShortOfSequences.PURE_EXEMPT, NoPureSequence.CAP


def judge(groups: Groups, *, wild: Wild, rules: Rules = STANDARD) -> Arrangement:
    """Score a hand just as it is grouped, and say what keeps it from being a valid show.

    It takes any number of cards up to one over the hand size, so that a client can label groups
    in the middle of a turn. A wrong count is then one of the problems.

    >>> show = rm.judge("4s 5s 6s | 9d JK Jd | 7s 7h 7d | Kc Qh 2c 3d", wild="8")
    >>> print(show.points, *show.problems)
    25 KC QH 2C 3D is neither one suit in a row nor one rank
    """
    given = plain_groups(groups) or to_groups(groups)
    readings, (count, pure, sequences, longest), wilds = solver_for(rules).read(given, wild)
    needs, scoring = rules.melds, rules.scoring
    if count > needs.hand_size + 1:
        raise HandError(
            f"got {count} cards, but a player holds at most {needs.hand_size + 1}", Code.WRONG_COUNT
        )

    lacking = missing_sequences(pure, sequences, longest >= needs.long_sequence, needs)
    problems, has_special = list(lacking), has_special_shows(needs)
    may_be_special = has_special and (lacking or not all(meld for _, meld, *_ in readings))
    special = laid_special_show(given, wilds, rules) if may_be_special else None
    is_special, spares_pure = bool(special), scoring.short_of_sequences is _PURE_EXEMPT

    verdicts: list[Verdict] = []
    melds, loose, counted, raw_points = [], b"", b"", 0
    for group, meld, fault, details, points, codes in readings:
        if special:
            exempt = special[len(verdicts)]
        else:
            exempt = meld if not lacking or (meld and spares_pure and meld.kind is _PURE) else None
        if exempt:
            melds.append(exempt)
            verdicts.append(Verdict(group, exempt, None, 0))
            continue
        problem = Problem(fault, details, group) if fault else None
        if problem and (not needs.loose_jokers or wilds.naturals(codes)):
            problems.append(problem)
        points = 0 if is_special else points
        verdicts.append(Verdict(group, meld, problem, points))
        raw_points, counted = raw_points + points, counted + codes
        if meld and meld.kind is _PURE and scoring.no_pure_sequence is _CAP and not is_special:
            melds.append(meld)  # it counts, but it spares the hand the cap
        else:
            loose += codes
    if is_special:
        problems = []
    elif problems and has_special:
        problems[:0] = near_misses(given, wilds, rules)
    if count != needs.hand_size:
        problems.insert(0, Problem(ProblemCode.WRONG_COUNT, (needs.hand_size, count)))
    points = scoring._capped(raw_points)
    if scoring.no_pure_sequence is _CAP and not (is_special or any(m.is_pure for m in melds)):
        points = scoring.cap or points
    deadwood = sorted_cards(loose)
    return Arrangement(
        tuple(melds),
        deadwood,
        points,
        raw_points,
        tuple(problems),
        wilds.rank,
        wilds.cards,
        () if is_special else deadwood if counted == loose else sorted_cards(counted),
        scoring.values,
        tuple(verdicts),
    )
