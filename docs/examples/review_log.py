"""Review a deal that was played elsewhere, from a CSV file with a row for each move.

Usage: python review_log.py deal.csv

The columns are player, action and cards. Any others, such as a time, become the move's tags. The
first rows have each player's `hand` in the order of play, the `cut` card and the first `open` one.
After them, an action is `draw` with the card that came, `take`, `discard`, `declare` or `drop`.
"""

import csv
import sys
from collections import defaultdict

import rummy13 as rm
from rummy13 import analysis

COLUMNS = "player", "action", "cards"
CARD_COUNTS = {"hand": 13, "cut": 1, "open": 1, "draw": 1, "discard": 1, "declare": 1}


def action_of(word: str, cards: str) -> rm.Action:
    if word in ("discard", "declare"):
        return rm.parse_action(f"{word} {cards}")
    return rm.parse_action({"draw": "draw_closed", "take": "draw_open"}.get(word, word))


def read_record(rows: "csv.DictReader[str]") -> rm.Record:
    names = rows.fieldnames = [name.strip().lower() for name in rows.fieldnames or ()]
    if not set(COLUMNS) <= set(names):
        raise ValueError(f"the first line must name {', '.join(COLUMNS)}, with commas between")
    stacked: defaultdict[str, list[rm.Card]] = defaultdict(list)
    players, moves = [], []
    for row in rows:
        player, word, cards = ((row.pop(column) or "").strip() for column in COLUMNS)
        try:
            word, hand = word.lower(), rm.Hand(cards)
            if len(hand) != CARD_COUNTS.get(word, len(hand)):  # or later cards would slide up
                raise ValueError(f"{word} needs {CARD_COUNTS[word]} cards, not {len(hand)}")
            stacked[word] += hand
            if word == "hand":
                players.append(player)
            elif word not in ("cut", "open") and (player or word or cards):
                if player not in players:
                    raise ValueError(f"{player!r} has no hand")
                tags = {name: text for name, text in row.items() if name and text}
                action = action_of(word, cards)
                moves.append(
                    rm.Move(players.index(player), action, tags={"player": player, **tags})
                )
        except ValueError as error:
            raise ValueError(f"line {rows.line_num}: {error}") from None
    if [len(stacked["cut"]), len(stacked["open"])] != [1, 1]:
        raise ValueError("there must be one row for the cut, and one for the open card")
    # The draws go on past the pack, if the open pile was reshuffled.
    pack = [card for word in ("hand", "cut", "open", "draw") for card in stacked[word]]
    return rm.Record(setup=rm.new_game(players=len(players), stacked=pack).setup, moves=moves)


def main(path: str) -> None:
    with open(path, newline="", encoding="utf-8-sig") as file:
        review = analysis.review(read_record(csv.DictReader(file)))
    print(review)
    for row in review.rows:
        if row["advice"]:
            print(f"Move {row['move']}, by {row['tags']['player']!r}: {row['advice']}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        main(sys.argv[1])
    except (ValueError, OSError, csv.Error) as error:
        sys.exit(f"{sys.argv[1]}: {error}")
