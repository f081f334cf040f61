"""A score sheet that stays small, however long its table is open and however many visit it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

import attrs

from rummy13._match.amending import settled_again
from rummy13._match.ledger import Line, LineKind, add_up
from rummy13._match.scoreboard import Scoreboard, board_of
from rummy13._rules.rules import Rules

_JOINED, _ADDED, _LEFT = LineKind.JOINED, LineKind.ADDED, LineKind.LEFT


def trimmed(board: Scoreboard, keep: int) -> Scoreboard:
    """The scoreboard with its last ``keep`` deals, and the lines just before them and since."""
    lines, carried = list(board._lines), board._carried
    if len(board._deals) > keep:
        last_trimmed = board.standings.deals - keep
        cut = next(n for n, line in enumerate(lines) if line.standings.deals == last_trimmed)
        carried = add_up(carried, lines[: cut + 1], board.players)
        lines[: cut + 1] = [Line(LineKind.OPENED, lines[cut].standings)]
    if board.standings.open_seats:
        lines = list(_with_visits_summed(board.rules, lines))
    short = board_of(board.rules, lines, carried, board._last_deal_id)
    return attrs.evolve(short, standings=board.standings)


def _with_visits_summed(rules: Rules, lines: list[Line]) -> Iterator[Line]:
    before = lines[0]
    for is_between_deals, group in groupby(lines, lambda n: n.kind in (_JOINED, _ADDED, _LEFT)):
        run = list(group)
        if is_between_deals and len(summed := _summed(run)) < len(run):
            _, *posted, last = settled_again(board_of(rules, [before]), summed)._lines
            run = [*posted, attrs.evolve(last, standings=run[-1].standings)]
        yield from run
        before = run[-1]


def _summed(run: Sequence[Line]) -> list[Line]:
    """Some comings and goings with no deal among them, as at most five lines for each seat.

    Chips that were added join the seat's line before, and all who came and went without playing
    become one visitor. Only the kinds, the seats and the chips brought are right.
    """
    kept: dict[int, Line] = {}  # by place in the run
    places: dict[int | None, list[int]] = defaultdict(list)  # of each seat's lines
    for place, line in enumerate(run):
        own = places[line.seat]
        kinds = [kept[n].kind for n in own[-3:]]
        if line.kind is _ADDED and kinds[-1:] in ([_JOINED], [_ADDED]):
            earlier, chips = own[-1], line.chips
        elif line.kind is _LEFT and kinds == [_JOINED, _LEFT, _JOINED]:
            earlier, chips = own[-3], kept.pop(own.pop()).chips
        else:
            kept[place] = line
            own.append(place)
            continue
        kept[earlier] = attrs.evolve(kept[earlier], chips=kept[earlier].chips + chips)
    return list(kept.values())
