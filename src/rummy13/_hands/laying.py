"""From the search's bare groups to an arrangement, with every joker in a place that suits it."""

from rummy13._cards.card import CARDS
from rummy13._cards.hand import sorted_codes
from rummy13._cards.wild import JOKER_CODES, WILD_RANKS
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.judging import face_value, sequences_lacking
from rummy13._hands.meld import Meld, MeldKind, read_meld
from rummy13._hands.problems import ungrouped
from rummy13._hands.search.backend import walk
from rummy13._hands.search.tables import table_for
from rummy13._rules.melds import SHORTEST_MELD, MeldRules
from rummy13._rules.rules import Rules

_STRENGTH = {kind: place for place, kind in enumerate(MeldKind)}


def best_arrangement(codes: bytes, wild: int, rules: Rules) -> Arrangement:
    """As ``arrange``, for a checked hand."""
    melds: list[Meld] = []
    if groups := walk.groups(table_for(rules), codes, wild):
        loose = bytearray(codes)
        for held, _ in groups:
            for code in held:
                loose.remove(code)
        jokers = [code for code in loose if code in JOKER_CODES[wild]]
        for held, gaps in sorted(groups, key=lambda group: _own_wild(group[0], wild) not in jokers):
            if gaps:  # a wild card looks right in its own suit, and may be in its own place there
                jokers.sort(key=_own_wild(held, wild).__ne__)
            melds.append(_meld(held + jokers[:gaps], wild, rules.melds))
            del jokers[:gaps]
        if jokers:
            jokers = _place_spare_jokers(jokers, melds, wild, rules.melds)
        melds.sort(key=lambda meld: (_STRENGTH[meld.kind], meld.cards[0].code))
        codes = bytes(sorted([*loose.translate(None, JOKER_CODES[wild]), *jokers]))

    deadwood = tuple([CARDS[code] for code in codes])
    raw_points = face_value(codes, wild, rules)
    problems = sequences_lacking(melds, rules.melds)
    if deadwood and not problems:
        problems = (ungrouped(deadwood),)
    points = rules.scoring._capped(raw_points)
    return Arrangement(tuple(melds), deadwood, points, raw_points, problems, WILD_RANKS[wild])


def _own_wild(held: list[int], wild: int) -> int:
    """The code of the wild card in the suit of a sequence, or -1 for a set."""
    suit = held[0] // 13
    return 13 * suit + wild - 1 if wild and held[-1] // 13 == suit else -1


def _place_spare_jokers(
    jokers: list[int], melds: list[Meld], wild: int, rules: MeldRules
) -> list[int]:
    """Put jokers into ``melds`` wherever that costs nothing. Return those that fit nowhere."""
    # Jokers alone make sequences: as many as the show is owed, and one in any case.
    owed = max(1, rules.sequences - sum(meld.is_sequence for meld in melds))
    pure = sum(meld.is_pure for meld in melds)
    if len(jokers) >= SHORTEST_MELD * owed and pure >= rules.pure_sequences:
        melds.extend(_meld(jokers[index::owed], wild, rules) for index in range(owed))
        return []
    return [joker for joker in jokers if not _extend_one(melds, joker, wild, rules)]


def _extend_one(melds: list[Meld], joker: int, wild: int, rules: MeldRules) -> bool:
    """Add a joker to a meld that stays of its kind, or else to a pure one that can be spared."""
    longer = [
        (index, meld)
        for index, old in enumerate(melds)
        if (meld := read_meld(sorted_codes([CARDS[joker], *old.cards]), wild, rules))
    ]
    for index, meld in sorted(longer, key=lambda pair: pair[1].kind != melds[pair[0]].kind):
        trial = [*melds[:index], meld, *melds[index + 1 :]]
        if meld.is_pure or not sequences_lacking(trial, rules):
            melds[index] = meld
            return True
    return False


def _meld(codes: list[int], wild: int, rules: MeldRules) -> Meld:
    meld = read_meld(bytes(sorted(codes)), wild, rules)
    assert meld is not None, "the search only chooses valid groups"
    return meld
