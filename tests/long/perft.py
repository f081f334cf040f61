"""Count the valid shows of a small table in two ways that share no code.

One builds them from melds, by the brute force's own reading of a group. The other lists every hand
that the pack has, and asks batch.can_declare. Seven cards are a meld of three and a meld of four: a
longer sequence splits into those.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations_with_replacement, product

import numpy as np

import rummy13 as rm
from rummy13 import batch
from tests import brute
from tests.game.tables import rules_with

KINDS = PURE, _, SET = brute.PURE, brute.IMPURE, brute.SET
# The options beyond a hand of seven, and the cut card.
TABLES = [
    ({"decks": 1, "printed_jokers": 1}, None),
    ({"decks": 2, "printed_jokers": 2}, "8S"),
    ({"decks": 2, "printed_jokers": 2, "sequences": 1}, "AS"),
    (
        {"decks": 1, "printed_jokers": 4, "sequences": 1, "ace": "wraps", "wild_in_pure": False},
        "KH",
    ),
    ({"decks": 3, "printed_jokers": 3, "tunnela": True, "jokers_alone": "set"}, "2D"),
]


def shows_from_melds(rules, cut, codes):
    cards = [rm.Card.from_code(code) for code in codes]
    wild, needs = brute.wild_cards(cut and rm.Card.parse(cut), rules.pack), rules.melds
    copies = {card.code: rules.pack.copies(card) for card in cards}
    melds = {(size, kind): [] for size in (3, 4) for kind in KINDS}
    for size in (3, 4):
        for group in combinations_with_replacement(cards, size):
            if kind := brute.kind(brute.plain(group), wild, needs):
                melds[size, kind].append([card.code for card in group])
    shows = set()
    for first, second in product(KINDS, repeat=2):
        kinds = [first, second]
        if kinds.count(PURE) >= needs.pure_sequences and 2 - kinds.count(SET) >= needs.sequences:
            shows.update(
                bytes(sorted(a + b)) for a, b in product(melds[3, first], melds[4, second])
            )
    return {show for show in shows if all(n <= copies[code] for code, n in Counter(show).items())}


def every_hand(rules, codes):
    """Arrays that together have each different hand once: two low cards, and every five above."""
    copies = np.array([rules.pack.copies(rm.Card.from_code(code)) for code in range(53)])

    def with_lower(code, rows):
        rows = rows[np.searchsorted(rows[:, 0], code) :]
        rows = rows[(rows == code).sum(1) < copies[code]]
        return np.column_stack([np.full(len(rows), code, np.uint8), rows])

    fives = np.array(codes, np.uint8)[:, None]
    for _ in range(4):
        fives = np.concatenate([with_lower(code, fives) for code in codes])
    for second in codes:
        sixes = with_lower(second, fives)
        yield from (with_lower(first, sixes) for first in codes if first <= second)


def perft(options, cut, codes=range(53)):
    """How many hands there are, and the shows that each way finds."""
    rules, hands, found = rules_with(hand_size=7, **options), 0, set()
    for rows in every_hand(rules, codes):
        hands += len(rows)
        found.update(map(bytes, rows[batch.can_declare(rows, wild=cut, rules=rules)]))
    return hands, shows_from_melds(rules, cut, codes), found


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        for table, (hands, built, found) in zip(
            TABLES, pool.map(perft, *zip(*TABLES, strict=True)), strict=True
        ):
            print(
                f"{table}: {len(built):,} shows built, {len(found):,} found in {hands:,} hands",
                flush=True,
            )
            if built != found:
                sys.exit(f"they differ on {rm.Hand.from_codes(min(built ^ found))}")
