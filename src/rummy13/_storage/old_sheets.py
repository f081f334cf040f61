"""The score sheet of versions 1 to 3, which had deals and changes, but no standings after each.

Its checksum covered what adding those up could not explain, so they are added up here just as they
were then. To give each line its standings, the deals are settled again. If that does not come to
the stored standings, as under a format that has changed since, those stand and the lines are
estimates.
"""

import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from operator import sub

import attrs

from rummy13._match.amending import settled_again
from rummy13._match.ledger import Line, LineKind, Sums, balance, counted, put, seated
from rummy13._match.scoreboard import Scoreboard, board_of
from rummy13._match.seating import new_scoreboard
from rummy13._rules.deals import Deals
from rummy13._rules.points import Points
from rummy13._rules.pool import Pool
from rummy13._rules.rules import Rules
from rummy13._rules.standings import DealScore, Standings, added, payments
from rummy13._storage.shapes import checked_board, refuse
from rummy13._version import since

_COLUMNS, _COUNTS = ("totals", "wins", "reentries", "chips"), ("chips_brought", "chips_taken")


@attrs.frozen
class Change:
    after_deal: int
    seat: int
    kind: str
    total: int  # the seat's, just after it
    chips: int = attrs.field(default=0, metadata=since(2))


@attrs.frozen
class Carried:
    deals: int
    totals: tuple[int, ...]
    wins: tuple[int, ...]
    reentries: tuple[int, ...]
    chips: tuple[int, ...]
    chips_brought: int
    chips_taken: int
    left: tuple[int, ...]
    last_in: tuple[int, ...]


@attrs.frozen
class OldBoard:
    rules: Rules
    standings: Standings
    deals: tuple[DealScore, ...]
    changes: tuple[Change, ...]
    checksum: int | None = attrs.field(default=None, metadata=since(2))
    carried: Carried | None = attrs.field(default=None, metadata=since(3))

    def load(self) -> Scoreboard:
        format, stored = self.rules.format, self.standings
        stored = stored.replace(
            chips_kept=-balance(stored) if stored.open_seats else 0,
            all_in=isinstance(format, Points | Deals) and format.all_in,
            ranks_by_totals=isinstance(format, Points) and format.deals is not None,
        )
        lines = list(self._added_up(stored))
        refuse(self._faults(lines))
        if not stored.open_seats:
            stored = stored.replace(chips_kept=lines[-1].standings.chips_kept)
        today = _as_today(lines, stored)
        board = board_of(self.rules, marked_as_estimated(today, stored.deals), self._sums())
        with suppress(Exception):  # a user's format may raise anything at all
            again = settled_again(self._opening(lines), today[1:])
            new = {name: getattr(again.standings, name) for name in ("chips_kept", "finished")}
            if again.standings == seated(stored.replace(**new)):
                board, stored = again, stored.replace(**new)
        return checked_board(attrs.evolve(board, standings=stored, last_deal_id=stored.deals))

    def _stakes(self) -> tuple[int, int]:
        """The chips that a seat starts with, and that a point costs. 0 where they were unknown."""
        format = self.rules.format
        if type(format) is Points:
            return format.chips, format.point_value
        return (format.starting_chips, format.point_value) if type(format) is Deals else (0, 0)

    def _added_up(self, stored: Standings) -> Iterator[Line]:
        """Each deal and change in order, with the sums so far as its standings."""
        seats, zeros = tuple(range(stored.players)), (0,) * stored.players
        stack, point_value = self._stakes()
        chips, left = (zeros, seats) if stored.open_seats else ((stack,) * len(seats), ())
        start = self.carried or Carried(0, zeros, zeros, zeros, chips, 0, 0, left, zeros)
        sums = {name: getattr(start, name) for name in (*_COLUMNS, *_COUNTS, "deals", "left")}
        now = stored.replace(**sums, active=seats, winners=(), offers=(), chips_kept=0)
        yield Line(LineKind.OPENED, now)
        deals = [(n, False, deal) for n, deal in enumerate(self.deals, start.deals + 1)]
        changes = [(change.after_deal, True, change) for change in self.changes]
        items: list[tuple[int, bool, DealScore | Change]] = [*deals, *changes]
        for _, _, item in sorted(items, key=lambda each: each[:2]):
            if isinstance(item, Change):
                now = _changed(now, item)
                kind = LineKind.ENDED if item.kind == "named_winner" else LineKind(item.kind)
                yield Line(kind, now, None, item.seat, item.chips)
                continue
            if point_value and item.chips is None:  # version 1 kept no chips for a deal
                item = attrs.evolve(item, chips=payments(item, point_value))
            item = attrs.evolve(item, deal_id=now.deals + 1)
            now = counted(now, item).replace(
                left=now.left if now.open_seats else tuple(sorted(now.left + item.left)),
                active=tuple(seat for seat in seats if item.outcomes[seat]),
            )
            yield Line(LineKind.DEAL, now, item)

    def _beyond(self, lines: list[Line]) -> dict[str, list[int]]:
        """By how much each stored column exceeds its sum."""
        stored, sums = self.standings, lines[-1].standings
        beyond = {n: list(map(sub, getattr(stored, n) or (), getattr(sums, n))) for n in _COLUMNS}
        return beyond | {n: [getattr(stored, n) - getattr(sums, n)] for n in _COUNTS}

    def _faults(self, lines: list[Line]) -> Iterator[str]:
        stored, sums, beyond = self.standings, lines[-1].standings, self._beyond(lines)
        if (sums.deals, sums.left) != (stored.deals, stored.left):
            yield "standings: their deals, or the seats that left, are not those on the score sheet"
        is_ours = type(self.rules.format) in (Points, Pool, Deals)
        if not is_ours:  # its payments were no part of the sums
            columns = [beyond["chips"], *(deal.chips for deal in self.deals if deal.chips)]
            beyond["chips"] = list(map(sum, zip(*columns, strict=False)))
        before = [earlier.standings for earlier, line in pairwise(lines) if not line.deal]
        jumps = [
            (change.kind, change.total - was.totals[change.seat] * (change.kind != "emptied"))
            for change, was in zip(self.changes, before, strict=True)
        ]
        offers = [attrs.astuple(offer) for offer in stored.offers]
        decided = [stored.active, stored.winners, stored.limit, stored.state, offers]
        seating = [stored.open_seats, stored.min_chips, stored.sitting_out]
        paid = [stored.chips is None, [deal.chips for deal in self.deals]]
        checksum = zlib.crc32(json.dumps([beyond, jumps, decided, seating, paid]).encode())
        if is_ours and checksum != self.checksum:  # these do nothing that the sheet does not show
            for name in (name for name, column in beyond.items() if any(column)):
                yield f"standings.{name}: they do not follow from the deals"
            limit = getattr(self.rules.format, "limit", None)
            under = {seat for seat, total in enumerate(stored.totals) if limit and total < limit}
            if stored.limit != limit or (limit and under - {*stored.left} != {*stored.active}):
                yield "standings: their limit, or the seats under it, are not those of this format"
            if stored.active and not {*stored.winners} <= {*stored.active}:
                yield "standings.winners: a seat that is out has won"
        if self.checksum not in (None, checksum):
            yield "checksum: the standings or the deals have changed since they were stored"

    def _sums(self) -> Sums | None:
        """The gains in trimmed deals are known only if every seat began with the usual stack."""
        if self.carried is None:
            return None
        chips, (stack, _) = self.carried.chips, self._stakes()
        is_known = not self.standings.open_seats and sum(chips) == stack * len(chips)
        empty = self.carried.left if self.standings.open_seats else ()
        gains = tuple(
            held - stack if is_known else 0 if seat in empty or not self.standings.chips else None
            for seat, held in enumerate(chips)
        )
        return Sums(gains, self.carried.last_in)

    def _opening(self, lines: list[Line]) -> Scoreboard:
        """The scoreboard before these lines. It is an error if that cannot be known."""
        start, players = lines[0].standings, self.standings.players
        if self.carried is None and start.open_seats:
            return new_scoreboard(self.rules, players=players, chips=[None] * players)
        if self.carried is None:
            stacks = list(new_scoreboard(self.rules, players=players).chips or ())
            for line in (line for line in lines if line.kind is LineKind.ADDED):
                stacks[line.seat or 0] += line.chips
            return new_scoreboard(self.rules, players=players, chips=stacks or None)
        if start.state:
            raise LookupError("the format's state was trimmed away")
        chips = self.standings.chips and added(start.chips or (), self._beyond(lines)["chips"])
        start = _still_in(start.replace(chips=chips))
        if start.open_seats:
            start = start.replace(chips_kept=-balance(start))
        return board_of(self.rules, [Line(LineKind.OPENED, start)], self._sums())


def marked_as_estimated(lines: list[Line], last_deal: int) -> list[Line]:
    """The lines, with one that says that their standings are estimates, up to this deal's."""
    for place, line in enumerate(lines, 1):
        if line.deal and line.standings.deals == last_deal:
            return [*lines[:place], Line(LineKind.ESTIMATED, line.standings), *lines[place:]]
    return lines


def _changed(sums: Standings, change: Change) -> Standings:
    seat, is_emptied = change.seat, change.kind == LineKind.EMPTIED
    comes_or_goes = change.kind in (LineKind.JOINED, LineKind.EMPTIED, LineKind.LEFT)
    only = [other == seat for other in range(sums.players)]
    return sums.replace(
        totals=put(sums.totals, seat, change.total),
        wins=put(sums.wins, seat, 0) if is_emptied else sums.wins,
        reentries=added(sums.reentries, only) if change.kind == "reentered" else sums.reentries,
        chips=added(sums.chips or (), [change.chips * is_seat for is_seat in only]),
        chips_taken=sums.chips_taken - change.chips * is_emptied,
        chips_brought=sums.chips_brought + change.chips * (sums.open_seats and not is_emptied),
        left=tuple(sorted({*sums.left} ^ {seat})) if comes_or_goes else sums.left,
    )


def _still_in(sums: Standings) -> Standings:
    """The sums, in which no seat is active that has left, reached the limit, or gone broke."""
    out = [n for n, total in enumerate(sums.totals) if sums.limit and total >= sums.limit]
    out += [n for n, chips in enumerate(sums.chips or ()) if sums.all_in and chips <= 0]
    return seated(sums.replace(active=tuple(sorted({*sums.active} - {*out, *sums.left}))))


def _as_today(lines: list[Line], stored: Standings) -> list[Line]:
    """The lines in today's kinds, with estimates of their standings that end at the stored ones."""
    kept: list[Line] = []
    leaving: set[int | None] = set()
    for line in lines:
        leaving = {*line.deal.left} if line.deal else leaving
        kind = (
            LineKind.LEFT
            if line.kind is LineKind.EMPTIED and line.seat not in leaving
            else line.kind
        )
        leaving.discard(line.seat)
        sums = _still_in(line.standings.replace(chips=stored.chips and line.standings.chips))
        sums = sums.replace(chips_kept=sums.chips_kept + balance(stored) - balance(sums))
        # A stack to start with was a line, and so was each winner of a match that was ended.
        if kind is not LineKind.ENDED and (kind is not LineKind.ADDED or stored.open_seats):
            kept.append(attrs.evolve(line, kind=kind, standings=sums))
    last = Line(LineKind.ENDED, stored) if lines[-1].kind is LineKind.ENDED else kept.pop()
    return [*kept, attrs.evolve(last, standings=seated(stored))]
