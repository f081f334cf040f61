"""The rules of a hand, tried exhaustively. It shares no code and no short cut with the library.

A card here is ``(rank, suit)`` with the ace as 1, and the printed joker is ``(0, 4)``.
The rule objects are read as plain data. ``wild`` is the set of wild cards, from ``wild_cards``.
"""

from collections import Counter
from functools import cache
from itertools import combinations, product

PRINTED = (0, 4)
EVERY_CARD = [(rank, suit) for suit in range(4) for rank in range(1, 14)] + [PRINTED]
PURE, IMPURE, SET = "pure_sequence", "impure_sequence", "set"


def plain(cards):
    return [EVERY_CARD[card.code] for card in cards]


@cache
def runs(ace, length):
    """Every legal run of a length, as a set of ranks."""
    line = list(range(1, 14))
    line += {"low": [], "high_or_low": [1], "wraps": line}[ace]
    found = {frozenset(line[start : start + length]) for start in range(len(line) - length + 1)}
    return [run for run in found if len(run) == length]


def wild_cards(given, pack):
    """The cards that are wild, given the cut card, a wild code or None."""
    cut = EVERY_CARD[given.code] if hasattr(given, "code") else None
    if cut is None and (given or 0) >= 14:
        cut = EVERY_CARD[given - 14]
    if cut == PRINTED:
        cut = (1, 0) if pack.joker_cut == "ace" else (0, 0)
    rank, suit = cut or (given or 0, None)
    above, below = rank % 13 + 1, (rank - 2) % 13 + 1
    if cut is None or not rank or pack.wild_cards == "rank":
        found = [(rank, s) for s in range(4) if rank]
    elif pack.wild_cards == "rank_above":
        found = [(above, s) for s in range(4)]
    elif pack.wild_cards == "opposite_colour":
        found = [(rank, s) for s in ((1, 2) if suit in (0, 3) else (0, 3))]
    else:
        found = [(below, suit), (above, suit), *((rank, s) for s in range(4))]
    return frozenset([*found, *(card for card in EVERY_CARD if card[0] == pack.always_wild)])


def is_joker(card, wild):
    return card == PRINTED or card in wild


def fits_a_run(cards, length, ace, barred=()):
    ranks = {rank for rank, _ in cards}
    if len(ranks) < len(cards) or len({suit for _, suit in cards}) > 1:
        return False
    return any(
        ranks <= run and not any((rank, suit) in barred for rank in run)
        for run in runs(ace, length)
        for suit in ([cards[0][1]] if cards else range(4))
    )


def fewest_stand_ins(cards, wild, melds, size):
    """Over every run with a place for each natural card. Any new cards take the other places."""
    found = [size + 1]
    for ranks, suit in product(runs(melds.ace, size), range(4)):
        places = {(rank, suit) for rank in ranks}
        if all(card in places or is_joker(card, wild) for card in cards):
            barred = set() if melds.wild_in_pure else places & wild  # only a joker can lie there
            at_home = places.intersection(cards) - barred
            found.append(max(len(cards) - len(at_home), len(barred)))
    return min(found)


def kind(cards, wild, melds, size=None):
    """The strongest reading of the cards, once any cards at all are added to make ``size``."""
    size = size or len(cards)
    if size < 3:
        return None
    naturals = [card for card in cards if not is_joker(card, wild)]
    barred = () if melds.wild_in_pure else wild
    if melds.joker_tunnela and size == 3 and set(cards) == {PRINTED}:
        return PURE
    if PRINTED not in cards and not any(card in barred for card in cards):
        if fits_a_run(cards, size, melds.ace, barred):
            return PURE
        if melds.tunnela and size == 3 and len(set(cards)) == 1:
            return PURE
    if not naturals and size == len(cards) and melds.jokers_alone == "set":
        return SET if size <= melds.max_set_size else None
    limit = melds.sequence_jokers
    if fits_a_run(naturals, size, melds.ace) and (
        limit is None or fewest_stand_ins(cards, wild, melds, size) <= limit
    ):
        return IMPURE
    one_rank = len({rank for rank, _ in naturals}) <= 1
    if one_rank and len(set(naturals)) == len(naturals) and size <= melds.max_set_size:
        return SET
    return None


def value(cards, wild, scoring):
    return sum(scoring.values[card[0] - 1] for card in cards if not is_joker(card, wild))


def groups_with_first(cards, wild):
    """Every group that holds the first card and is of one suit or one rank, jokers aside."""
    first, rest = cards[0], cards[1:]
    if is_joker(first, wild):  # jokers sort last, so only jokers are left
        pools = [rest]
    else:
        pools = [[c for c in rest if c[i] == first[i] or is_joker(c, wild)] for i in (0, 1)]
    return {
        (first, *others)
        for pool in pools
        for count in range(len(pool) + 1)
        for others in combinations(pool, count)
    }


def less(cards, group):
    rest = list(cards)
    for card in group:
        rest.remove(card)
    return tuple(rest)


def jokers_last(cards, wild):
    return tuple(sorted(cards, key=lambda card: (is_joker(card, wild), card)))


def special_distance(cards, wild, melds):
    """The fewest new cards for a special show, by pricing every group that one could have."""
    held, found = Counter(cards), [len(cards) + 1]
    if melds.joker_show:
        found.append(max(0, melds.joker_show - sum(is_joker(card, wild) for card in cards)))
    for wanted, size in [(melds.dublee_show, 2), (melds.tunnela_show, 3)]:
        if wanted:
            fit = [
                card for card in EVERY_CARD if size == 2 or kind([card] * 3, wild, melds) == PURE
            ]
            # The nth group of one card has whatever copies the groups before it left.
            costs = [min(size, max(0, size * n - held[card])) for card in fit for n in range(1, 11)]
            found.append(sum(sorted(costs)[:wanted]))
    return min(found)


def counted(counts, kind, size, melds):
    """The pure sequences, the sequences and whether any is long, with one more meld."""
    pure, sequences, any_long = counts
    is_long = kind != SET and size >= melds.long_sequence
    return pure + (kind == PURE), sequences + (kind != SET), any_long or is_long


def is_enough(counts, melds):
    pure, sequences, any_long = counts
    has_all = pure >= melds.pure_sequences and sequences >= melds.sequences
    return has_all and (any_long or not melds.sequences)


def pure_sequences(cards, wild, melds):
    """The most that the cards hold at once. Three cards are enough for each."""
    groups = {group for group in combinations(sorted(cards), 3) if kind(group, wild, melds) == PURE}
    return max((1 + pure_sequences(less(cards, g), wild, melds) for g in groups), default=0)


def points(cards, wild, rules, raw_points, shows):
    """What a hand pays, given what ``solve`` found."""
    scoring = rules.scoring
    readings = (kind(group, wild, rules.melds) for group in combinations(cards, 3))
    if scoring.no_pure_sequence == "cap" and not shows and PURE not in readings:
        return scoring.cap
    return min(raw_points, scoring.cap or raw_points)


def solve(cards, wild, rules):
    """The least raw points over all groupings, and whether any grouping is a valid show."""
    melds, scoring = rules.melds, rules.scoring
    if special_distance(cards, wild, melds) == 0:
        return 0, True
    reading = cache(lambda group: kind(group, wild, melds))

    @cache
    def best(cards):
        """By (pure, sequences, any long): the most points in pure groups and in all; all used."""
        if not cards:
            return {(0, 0, False): (0, 0, True)}
        may_be_loose = melds.loose_jokers and is_joker(cards[0], wild)
        found = {
            key: (a, b, used and may_be_loose) for key, (a, b, used) in best(cards[1:]).items()
        }
        for group in groups_with_first(cards, wild):
            if not (this := reading(group)):
                continue
            worth = value(group, wild, scoring)
            for counts, (a, b, used) in best(less(cards, group)).items():
                key = counted(counts, this, len(group), melds)
                new = (a + worth * (this == PURE), b + worth, used)
                found[key] = tuple(map(max, found.get(key, new), new))
        return found

    total = value(cards, wild, scoring)
    least, shows = total, False
    for counts, (in_pure, in_all, used) in best(jokers_last(cards, wild)).items():
        if is_enough(counts, melds):
            least, shows = min(least, total - in_all), shows or used
        elif counts[0] and scoring.short_of_sequences == "pure_exempt":
            least = min(least, total - in_pure)
    return least, shows


def reaches(cards, wild, melds, replaced):
    """Whether some of the cards, with exactly ``replaced`` new ones, make a valid show."""
    if special_distance(cards, wild, melds) <= replaced:
        return True
    reading = cache(lambda group, size: kind(group, wild, melds, size))

    @cache
    def finish(cards, thrown, new, counts):
        if not cards and (not new or melds.loose_jokers) and is_enough(counts, melds):
            return not thrown  # any new cards that are left are loose jokers
        if cards and thrown and finish(cards[1:], thrown - 1, new, counts):
            return True
        may_be_loose = cards and melds.loose_jokers and is_joker(cards[0], wild)
        if may_be_loose and finish(cards[1:], thrown, new, counts):
            return True
        for group in groups_with_first(cards, wild) if cards else [()]:
            for added in range(new + 1):
                size = len(group) + added
                if size >= 3 and (this := reading(group, size)):
                    more = counted(counts, this, size, melds)
                    if finish(less(cards, group), thrown, new - added, more):
                        return True
        return False

    thrown = len(cards) + replaced - melds.hand_size
    return finish(jokers_last(cards, wild), thrown, replaced, (0, 0, False))


def distance(cards, wild, rules, reaches=reaches):
    return next(n for n in range(22) if reaches(cards, wild, rules.melds, n))


def outs(cards, wild, rules, reaches=reaches):
    nearer = distance(cards, wild, rules, reaches) - 1
    held = Counter(cards)
    return [
        card
        for card in EVERY_CARD
        if nearer >= 0
        and held[card] < (rules.pack.printed_jokers if card == PRINTED else rules.pack.decks)
        and reaches([*cards, card], wild, rules.melds, nearer)
    ]
