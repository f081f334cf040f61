"""The audit of the messages that one client got. Nothing in them is trusted."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from rummy13._arguments import check_seat
from rummy13._cards.hand import texts
from rummy13._game.dealing import seat_after
from rummy13._game.game import IN_PLAY, UNSETTLED
from rummy13._shuffle import Seed
from rummy13.fair._redeal import MismatchError, Redeal, expect

_KEYS_WITH_CARDS = {"card", "hand", "wild_cards", "show", "result", "problems"}
_WAYS_OUT = {  # each event by which a seat leaves a deal, and its outcome
    "first_drop": "first_drop",
    "middle_drop": "middle_drop",
    "forfeited": "forfeit",
    "wrong_show": "wrong_show",
}


def check_messages(seed: Seed, messages: Iterable[Mapping[str, Any]]) -> None:
    """Raise ``MismatchError`` unless these are the seed's deal, from its start to its end."""
    client, earlier_deals, before = None, set[int](), None
    for number, message in enumerate(messages, 1):
        try:
            if client is None and _is_between_deals(message):  # the table as the client found it
                if message["view"]["open_pile"]:
                    earlier_deals.add(_deal_id(message["view"]))
                before = message["view"]
                continue
            if client is None and earlier_deals - {_deal_id(message["view"]) - 1}:
                raise MismatchError("the deal is under way, so its start cannot be checked")
            if client is None and before and before["seq"] == message["view"]["seq"] - 1:
                expect(message["view"]["last_result"], before["last_result"], "the last result is")
            client = client or _Client(seed, message)
            client.follow(message)
        except MismatchError as mismatch:
            raise MismatchError(f"in message {number}, {mismatch}") from None
        except (LookupError, TypeError, ValueError, AttributeError):
            raise MismatchError(f"message {number} cannot be read") from None
    if client is None:
        raise MismatchError("there are no messages of a deal in play, so nothing can be checked")
    if client.ending is None:
        raise MismatchError("the messages stop before the deal ends, so its end cannot be checked")


def _is_between_deals(message: Mapping[str, Any]) -> bool:
    has_cards = any(event.keys() & _KEYS_WITH_CARDS for event in message["events"])
    return message["view"]["phase"] not in UNSETTLED and not has_cards


def _deal_id(told: Mapping[str, Any]) -> Any:
    return told.get("deal_id", told["deal"])  # a message that was kept from before 0.5.0 has none


class _Client:
    """Follows the events of a deal, and holds each message to where they have led."""

    def __init__(self, seed: Seed, first: Mapping[str, Any]) -> None:
        view, kinds = first["view"], [event["kind"] for event in first["events"]]
        self._event_count = view["event_count"] - len(kinds)
        if self._event_count and "dealt" not in kinds:  # a match's first deal has no such event
            raise MismatchError("the deal is under way, so its start cannot be checked")
        self._cards, self._deal_id, self._number = Redeal(seed, view), _deal_id(view), view["deal"]
        self._playing = [n for n, seat in enumerate(self._cards.seats) if seat.hand]
        self._starter = self._turn = self._seat(view["starter"])
        self._has_begun = "dealt" not in kinds  # the starter has been given the turn
        self._owes_move = self._has_begun  # the seat on turn has yet to end it
        self._seat_number: int | None = None
        self._has_left = False
        self._last: Mapping[str, Any] | None = None
        self._outcomes: list[str | None] = [None] * len(self._cards.seats)
        self.ending: str | None = None  # the kind of the event that ended the deal

    def follow(self, message: Mapping[str, Any]) -> None:
        if message == self._last:  # it was delivered twice
            return
        self._last, view = message, message["view"]
        if _deal_id(view) != self._deal_id or (self.ending and not _is_between_deals(message)):
            raise MismatchError("another deal begins; give the messages of one deal")
        me = None if view["seat"] is None else self._seat(view["seat"])
        if self._seat_number is not None:
            expect(me, self._seat_number, "the client's seat is")
        self._seat_number = me
        for event in message["events"]:
            self._event_count += 1
            self._check_count(event["number"])
            self._follow_event(event, me)
        self._check_count(view["event_count"])

        expect(view["result"] is not None, self.ending == "deal_ended", "the result is")
        if self.ending in ("voided", "amended"):
            self._cards.check_empty_screen(view, is_corrected=self.ending == "amended")
            self._check_legal(None, message)
            return
        # Once an open seat is left, its next viewer may be a newcomer, who is shown no hand.
        self._cards.check_screen(
            view, None if self._has_left and view["table"]["open_seats"] else me
        )
        expect((view["starter"], view["turn"]), (self._starter, self._turn), "the turn is")
        if view["phase"] in IN_PLAY:
            playing = [n for n, seat in enumerate(view["seats"]) if seat["status"] == "playing"]
            expect((playing, view["to_act"]), (self._playing, [self._turn]), "who is playing is")
        for problem in view.get("problems", ()):
            self._check_problem(me, problem)
        self._check_legal(me, message)

    def _check_legal(self, me: int | None, message: Mapping[str, Any]) -> None:
        for action in message["legal"]:
            named = [action["card"]] if "card" in action else [*chain(*action.get("groups", ()))]
            self._check_held(me, named, "the cards of a legal action are")

    def _follow_event(self, event: Mapping[str, Any], me: int | None) -> None:
        cards, kind = self._cards, event["kind"]
        seat = self._seat(event["seat"]) if "seat" in event else None
        match kind:
            case "dealt":
                hand = [] if me is None else texts(cards.seats[me].hand)
                expect(sorted(event["hand"]), sorted(hand), "the hand that was dealt is")
                expect((seat, event["deal"]), (self._starter, self._number), "the starter is")
            case "cut":
                expect(event["card"], str(cards.cut_card), "the cut card is")
                cards.check_wild_cards(event["wild_cards"], cards.cut_card)
            case "saw_cut":
                expect(
                    event["card"], str(cards.cut_card) if seat == me else None, "the cut card is"
                )
            case "turned_up":
                expect([event["card"]], texts(cards.open_pile), "the first open card is")
            case "turn":
                self._pass_turn(seat)
            case "drew_closed" | "drew_open":
                expect((seat, self._owes_move), (self._turn, True), "the seat that drew is")
                card = cards.draw(self._turn, from_open=kind == "drew_open")
                is_seen = cards.drew_open or seat == me
                expect(event["card"], str(card) if is_seen else None, "the card that was drawn is")
            case "discarded":
                cards.throw(seat, event["card"])
            case "wrong_show":
                cards.throw(seat, event["card"])
                for problem in event["problems"]:
                    self._check_problem(seat, problem)
            case "declared":
                cards.declare(seat, event["card"])
                cards.check_show(event["show"], seat)
            case "finished":
                expect(
                    (seat, event["card"] is None), (cards.holder, seat != me), "the finish card is"
                )
                self._check_held(me, [event["card"]] if seat == me else [], "the finish card is")
                cards.face_down = event["card"]
            case "voided":
                self.ending = kind
            case "amended":  # which clears the table
                self.ending = self.ending and kind
            case "reshuffled":
                cards.reshuffle()
            case "deal_ended":
                expect(_deal_id(event["result"]), self._deal_id, "the deal of the result is")
                cards.check_result(event["result"])
                self._check_outcomes(event["result"]["outcomes"])
                self.ending = kind
            case _ if event.keys() & _KEYS_WITH_CARDS:
                raise MismatchError("an event has cards that this release cannot check")
        self._has_left |= kind in ("left", "emptied") and seat == me
        if kind in _WAYS_OUT:
            self._playing.remove(self._seat(seat))
            self._outcomes[self._seat(seat)] = _WAYS_OUT[kind]
        if seat == self._turn and kind in (*_WAYS_OUT, "discarded", "timed_out"):
            self._owes_move = False

    def _check_outcomes(self, told: list[str | None]) -> None:
        """A server could keep a rigged hand from being shown by saying that its seat dropped."""
        is_stopped = self._cards.wrong_show_ends_deal and "wrong_show" in self._outcomes
        is_unopposed = len(self._playing) == 1 and not is_stopped
        true = list(self._outcomes)
        for seat in self._playing:
            true[seat] = "won" if is_unopposed or seat == self._cards.declarer else "scored"
        expect(told, true, "how the seats left the deal is")

    def _pass_turn(self, seat: int | None) -> None:
        """A server that could choose who draws next could choose who gets a card."""
        following = seat_after(self._turn, self._playing) if self._has_begun else self._starter
        expect((seat, self._owes_move), (following, False), "the turn is")
        self._turn, self._owes_move, self._has_begun = following, True, True

    def _check_count(self, told: int) -> None:
        if told != self._event_count:
            raise MismatchError("some events are missing or out of order, and cannot be checked")

    def _check_problem(self, seat: int | None, problem: Mapping[str, Any]) -> None:
        params = problem.get("params", {})
        for cards in (problem["group"], params.get("cards"), "card" in params and [params["card"]]):
            self._check_held(seat, cards or [], "the cards of a wrong show are")

    def _check_held(self, seat: int | None, told: list[str], what: str) -> None:
        expect(not told or (seat is not None and self._cards.seats[seat].holds(told)), True, what)

    def _seat(self, seat: object) -> int:
        return check_seat(seat, len(self._cards.seats))
