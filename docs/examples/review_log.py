"""Review a deal that was played elsewhere, from a CSV file with a row for each move.

Usage: python review_log.py deal.csv

The columns are player, action and cards. Any others, such as a time, become the move's tags. The
first rows have each player's `hand` in the order of play, the `cut` card and the first `open` one.
After them, an action is `draw` with the card that came, `take`, `discard`, `declare` or `drop`.
"""

import csv
import sys
from collections.abc import Callable, Iterable

import rummy13 as rm
from rummy13 import analysis

COLUMNS = "player", "action", "cards"
SETTING_UP = "hand", "cut", "open"
MOVES: dict[str, Callable[[str], rm.Action]] = {
    "draw": lambda cards: rm.DrawClosed(),
    "take": lambda cards: rm.DrawOpen(),
    "drop": lambda cards: rm.Drop(),
    "discard": rm.Discard,
    "declare": rm.Declare,
}


def read_record(rows: Iterable[dict[str, str]]) -> rm.Record:
    stacked: dict[str, list[rm.Card]] = {action: [] for action in (*SETTING_UP, "draw")}
    players, moves = [], []
    for line, row in enumerate(rows, 2):
        if None in row or any(row.get(column) is None for column in COLUMNS):
            raise ValueError(f"line {line} does not fit the columns {', '.join(COLUMNS)}")
        player, action, cards = (row.pop(column).strip() for column in COLUMNS)
        action = action.lower()
        if action == "hand":
            players.append(player)
        if action in stacked:  # draws go on past the pack, if the open pile was reshuffled
            stacked[action] += rm.Hand(cards)
        if action in MOVES and player in players:
            tags = {"player": player, **{name: text for name, text in row.items() if text}}
            moves.append(rm.Move(players.index(player), MOVES[action](cards), tags=tags))
        elif action not in SETTING_UP and (player or action or cards):
            raise ValueError(f"line {line} has an unknown player or action")
    pack = [card for cards in stacked.values() for card in cards]
    return rm.Record(setup=rm.new_game(players=len(players), stacked=pack).setup, moves=moves)


def main(path: str) -> None:
    with open(path, newline="", encoding="utf-8-sig") as file:
        review = analysis.review(read_record(csv.DictReader(file)))
    print(review)
    for row in review.rows:
        if row["advice"]:
            print(f"{row['tags']}: {row['advice']}")


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except (ValueError, OSError, csv.Error) as error:
        sys.exit(f"{sys.argv[1]}: {error}")
