"""A deal played again from its seed, with no card hidden, and what a screen must show of it."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import attrs

from rummy13._cards.card import JOKER, Card
from rummy13._cards.hand import NO_CARDS, Hand, texts
from rummy13._game.dealing import stream_of
from rummy13._game.game import IN_PLAY, UNSETTLED
from rummy13._rules.melds import MeldRules
from rummy13._rules.pack import Pack
from rummy13._rules.wilds import made_wild
from rummy13._shuffle import Seed
from rummy13._sizes import RANKS, REMEMBERED_CARDS
from rummy13.wire._views import Charge, Result, Show, View

_SPECIAL_SHOWS = "dublee_show", "tunnela_show", "joker_show"


class MismatchError(Exception):
    """The first thing found that the seeds do not give. Nothing after it can be followed."""


def expect(told: object, true: object, what: str) -> None:
    if told != true:
        raise MismatchError(f"{what} not what the seeds give")


def _cards_shown(show: Show) -> list[str]:
    return sorted(chain(*(meld["cards"] for meld in show["melds"]), show["loose"]))


def _charged(lines: list[Charge]) -> list[str]:
    return [str(line["card"]) for line in lines if line["card"] or line["kind"] == "card"]


def _cards_in(result: Result | None) -> list[object]:
    """Each hand that a result shows, and the cards that it charges to each seat."""
    return [*result["shows"], *map(_charged, result.get("charges", ()))] if result else []


class SeatCards:
    """One seat's hand, and what has passed through it."""

    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self.took: list[Card] = []
        self.threw: list[Card] = []

    def holds(self, told: Sequence[str]) -> bool:
        """Whether the hand has all of these cards."""
        return all(told.count(text) <= texts(self.hand).count(text) for text in told)


class Redeal:
    """It is dealt for the table in a message's view, and then follows each draw and throw."""

    def __init__(self, seed: Seed, view: View) -> None:
        self._seed, self._table, self._last_result = seed, view["table"], view["last_result"]
        rules = self._table["rules"]
        options: dict[str, Any] = dict(rules["pack"])  # a later release may send more
        self._pack = pack = Pack(**{name: options[name] for name in attrs.fields_dict(Pack)})
        size = MeldRules(hand_size=rules["melds"]["hand_size"]).hand_size
        told = self._table["decks"], self._table["printed_jokers"], self._table["hand_size"]
        expect(told, (pack.decks, pack.printed_jokers, size), "the table is")
        self._has_closed_joker = bool(rules["play"]["closed_joker"])
        self.wrong_show_ends_deal = rules["play"]["wrong_show"] == "ends_deal"
        self._values = rules["scoring"]["values"]
        self._has_special_shows = any(rules["melds"][name] for name in _SPECIAL_SHOWS)  # type: ignore[literal-required]
        self.closed = stream_of(seed, deal="1").shuffled(pack.cards)
        self.seats = [
            SeatCards(Hand(self._take(0 if seat["status"] == "out" else size)))
            for seat in view["seats"]
        ]
        self.cut_card = self._take(1)[0] if pack.wild_joker else None
        self.open_pile = self._take(1)

        self.holder: int | None = None  # the seat that has drawn, and not yet thrown
        self.drawn: Card | None = None
        self.drew_open = False
        self.declarer: int | None = None
        self.finish_card: Card | None = None
        self.face_down: str | None = None  # the client's own finish card, before its show
        self.reshuffles = 0

    def draw(self, number: int, *, from_open: bool) -> Card:
        seat, pile = self.seats[number], self.open_pile if from_open else self.closed
        if self.holder is not None or self.finish_card or not (pile and seat.hand):
            raise MismatchError(f"seat {number} drew a card when it could not have")
        card = pile.pop(-1 if from_open else 0)
        seat.hand += card
        if from_open:
            seat.took = [*seat.took, card][-REMEMBERED_CARDS:]
        self.holder, self.drawn, self.drew_open = number, card, from_open
        return card

    def throw(self, number: int | None, text: str) -> None:
        seat, card = self._give_up(number, text)
        seat.threw = [*seat.threw, card][-REMEMBERED_CARDS:]
        self.open_pile.append(card)

    def declare(self, number: int | None, text: str) -> None:
        self.declarer, self.finish_card = number, self._give_up(number, text)[1]

    def reshuffle(self) -> None:
        if self.closed or self.holder is not None:
            raise MismatchError("the open pile was reshuffled too soon")
        *under, top = self.open_pile
        self.reshuffles, self.open_pile = self.reshuffles + 1, [top]
        self.closed = stream_of(self._seed, deal="1", reshuffle=self.reshuffles).shuffled(under)

    def check_screen(self, view: View, owner: int | None) -> None:
        """Hold every card in a message's view to the deal. It shows the hand of ``owner``."""
        own = NO_CARDS if owner is None else self.seats[owner].hand
        finish_card, is_declaring = self.finish_card, view["is_declaring"]
        expect(is_declaring and view["phase"] != "submit", False, "the phase is")
        if is_declaring and owner is not None and owner == self.holder:
            finish_card = Card.parse(self.face_down or "")
            own -= finish_card
        is_holding = self.holder is not None and view["phase"] in IN_PLAY
        drawn = self.drawn if is_holding and (self.drew_open or self.holder == owner) else None
        may_be_closed = self._has_closed_joker and (view["phase"] in IN_PLAY or is_declaring)
        cut = None if view["cut_is_closed"] else self.cut_card
        expect(view["cut_is_closed"] and not may_be_closed, False, "the cut is")
        true: dict[str, Any] = {
            "table": self._table,
            "cut_card": cut and str(cut),
            "open_pile": texts(self.open_pile),
            "open_card": str(self.open_pile[-1]) if self.open_pile else None,
            "closed_size": len(self.closed),
            "finish_card": finish_card and str(finish_card),
        }
        for key, value in true.items():
            expect(view.get(key, ...), value, f"the {key.replace('_', ' ')} is")
        self.check_wild_cards(view["wild_cards"], cut)
        expect(view["phase"] == "discard", is_holding, "the phase is")
        expect(sorted(view["hand"]), sorted(texts(own)), f"seat {view['seat']}'s cards are")
        expect(view["drawn"], drawn and str(drawn), "the card just drawn is")
        if view["groups"] is not None:
            expect(sorted(chain(*view["groups"])), sorted(texts(own)), "the submitted cards are")

        expect(len(view["seats"]), len(self.seats), "the seats are")
        for number, (told, seat) in enumerate(zip(view["seats"], self.seats, strict=True)):
            expect(
                (told["status"] != "out", told["card_count"], told["took"], told["threw"]),
                (
                    bool(seat.hand),
                    len(seat.hand) - (is_declaring and number == self.holder),
                    texts(seat.took),
                    texts(seat.threw),
                ),
                f"the cards that seat {number} holds, took or threw are",
            )
        self.check_show(view["show"], self.declarer)
        expect(view["result"] is None, view["phase"] in UNSETTLED, "the result is")
        expect(view["result"] in (None, self._last_result), True, "the result is")
        # Until this deal is settled, the last result is another deal's, and can only stay the same.
        expect(view["last_result"], self._last_result, "the last result is")

    def check_wild_cards(self, told: list[str], cut: Card | None) -> None:
        """They must follow from the cut, by the rules that the client was told."""
        expect(told, texts(made_wild(self._pack, cut).cards), "the wild cards are")

    def check_empty_screen(self, view: View, *, is_corrected: bool) -> None:
        """After a void or a correction, no card is on the table, in a hand or in a seat's past."""
        keys = ["hand", "drawn", "groups", "problems", "cut_card", "open_pile", "open_card"]
        shown = [view.get(key) for key in [*keys, "finish_card", "show"]]
        shown += [seat["took"] or seat["threw"] for seat in view["seats"]]
        expect(any(shown) or view["phase"] in UNSETTLED, False, "the table after a void is")
        self.check_wild_cards(view["wild_cards"], None)
        # A correction may take the cards out of the last result, but cannot change them.
        told, true = _cards_in(view["last_result"]), _cards_in(self._last_result)
        expect(told, told if is_corrected and not any(told) else true, "the last result is")

    def check_result(self, result: Result) -> None:
        """This deal's, which is the last result from now on."""
        expect(len(result["shows"]), len(self.seats), "the hands in the result are")
        for number, show in enumerate(result["shows"]):
            is_shown = number == self.declarer or result["outcomes"][number] == "scored"
            self.check_show(show, number if is_shown else None)
            if "charges" in result:  # 0.3.0 sent none
                charged = sorted(_charged(result["charges"][number]))
                expect(charged in self._may_count(show), True, "a card charged is")
        self._last_result = result

    def _may_count(self, show: Show | None) -> list[list[str]]:
        """The loose cards count. At some tables a pure sequence does too, or else none does."""
        if show is None:
            return [[]]
        jokers = texts([JOKER, *made_wild(self._pack, self.cut_card).cards])

        def with_points(cards: Iterable[str]) -> list[str]:
            naturals = [card for card in cards if card not in jokers]
            return sorted(c for c in naturals if self._values[Card.parse(c).code % RANKS])

        choices = [with_points(show["loose"]), with_points(_cards_shown(show))]
        return [*choices, []] if self._has_special_shows else choices

    def check_show(self, show: Show | None, number: int | None) -> None:
        """A show must be just this seat's hand. With no seat, there must be no show."""
        told = show and _cards_shown(show)
        true = None if number is None else sorted(texts(self.seats[number].hand))
        expect(told, true, "a hand that was shown is")

    def _take(self, count: int) -> list[Card]:
        return [self.closed.pop(0) for _ in range(count)]

    def _give_up(self, number: int | None, text: str) -> tuple[SeatCards, Card]:
        if number is None or number != self.holder or not self.seats[number].holds([text]):
            raise MismatchError("a seat played a card that the seeds did not give it")
        expect(text, self.face_down or text, "the finish card is")
        seat, card = self.seats[number], Card.parse(text)
        seat.hand, self.holder, self.face_down = seat.hand - card, None, None
        return seat, card
