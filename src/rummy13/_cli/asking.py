"""How the practice table asks for a move, and reads the words that a person would type."""

import io
import sys
from contextlib import suppress

import rummy13 as rm
from rummy13 import bots
from rummy13._cli.telling import YOU, say, situation, standing
from rummy13._errors import quote

HELP = """\
draw     draw from the closed deck
take     take the open card
7h       throw that card
show     declare, or lay down your groups, as well as can be done
drop     give up the deal
hint     ask the expert
score    see how the match stands
quit     stop"""

# Each action's word in a prompt, and all that mean it. The first with a typed word is taken, so
# "take from the deck" is a closed draw, and "draw open" an open one.
_WORDS: dict[rm.Action, tuple[str, ...]] = {
    rm.DrawClosed(): ("deck", "closed", "stock", "c"),
    rm.DrawOpen(): ("take", "open", "pick", "pile", "o", "t"),
    rm.Drop(): ("drop", "pack", "fold"),
    rm.Reenter(accept=False): ("no", "n"),
    rm.Reenter(accept=True): ("yes", "y"),
}
_PROMPTS = {
    rm.DrawClosed: "draw",
    rm.DrawOpen: "take",
    rm.Drop: "drop",
    rm.Discard: "a card to throw",
}
_IN_PHASE = {
    "draw": "First draw from the deck, or take the open card",
    "discard": "You have drawn, so now throw a card",
    "submit": "Type show, to lay down your groups",
    "reentry": "Type yes to come back in, or no",
}
_REFUSALS = {
    "card_not_held": "You do not hold {card}",
    "drop_forbidden": "This table does not let you drop now",
    "joker_forbidden": "At this table a joker that was thrown cannot be taken",
    "throw_back_forbidden": "At this table you cannot throw back the card that you just took",
    "format_forbids": "This table's own rules forbid that move now",
}


def get_ready_to_ask() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with suppress(ImportError):  # Windows has none, and its console edits lines itself
            import readline  # noqa: F401 (this gives input its arrow keys)


def asked(game: rm.Game, names: list[str]) -> rm.Step:
    """The person's move. They are asked until it is a legal one."""
    seen = rm.view(game, YOU)
    say("\n".join(["", *situation(seen, names)]))
    while True:
        text = input(f"{_prompt(seen)}> ").strip().lower()
        if text in ("q", "quit", "exit", "stop"):
            raise EOFError
        if text in ("h", "hint"):
            hint = bots.hint(seen)
            say(f"Try: {_as_typed(hint.action)}. {hint.reason}")
        elif text in ("score", "scores"):
            say(standing(seen.scoreboard, names))
        elif text in ("", "?", "help"):
            print(HELP)
        else:
            try:
                return rm.apply(game, YOU, _action(text, seen))
            except rm.RummyError as error:
                words = {"wrong_phase": _IN_PHASE[seen.phase], **_REFUSALS}.get(error.code)
                say(f"{words.format(**error.params) if words else error}. Type help for the moves.")


def _prompt(seen: rm.View) -> str:
    if seen.phase == "reentry":
        return "come back in? yes or no"
    *others, last = dict.fromkeys(
        _PROMPTS.get(type(a), "show") for a in _offered(seen) or [rm.Drop()]
    )
    return f"{', '.join(others)} or {last}" if others else last


def _offered(seen: rm.View) -> list[rm.Action]:
    """The legal actions, less the wrong shows that a table of two steps would take."""
    return [
        action
        for action in rm.legal_actions(seen)
        if not isinstance(action, rm.Declare)
        or rm.can_declare(seen.hand - action.card, wild=seen.cut_card, rules=seen.rules)
    ]


def _as_typed(action: rm.Action) -> str:
    if isinstance(action, rm.Discard):
        return f"throw {action.card}"
    return (
        _WORDS[action][0] if isinstance(action, rm.Reenter) else _PROMPTS.get(type(action), "show")
    )


def _action(text: str, seen: rm.View) -> rm.Action:
    words = text.split()
    if text in ("show", "declare", "finish"):
        best = bots.ExpertBot()(seen)
        if not isinstance(best, rm.Declare | rm.SubmitGroups):
            raise rm.ParseError("You have no valid show to make now")
        return best
    if words[1:] and words[0] in ("throw", "discard", "drop" if seen.drawn else ""):
        return rm.Discard(" ".join(words[1:]))
    with suppress(rm.ParseError):
        return rm.Discard(text)
    with suppress(rm.ParseError):
        return rm.parse_action(text)
    for action, meanings in _WORDS.items():
        if words[0] in (*meanings, "draw", "take", "pick") and {*words} & {*meanings}:
            return action
    if words[0] in ("draw", "d"):
        return rm.DrawClosed()
    if ":" in text:  # a try at the full form of a show, so its own error says most
        return rm.parse_action(text)
    raise rm.ParseError(f"{quote(text)} is no card and no move")
