"""The commands that print one answer: about a hand, the rules, or the schema."""

import json
from argparse import Namespace

import rummy13 as rm
from rummy13 import presets
from rummy13._cards.card import Card
from rummy13._cards.hand import Hand, spell, to_groups
from rummy13._cards.meld import Meld
from rummy13._cards.notation import read_cards
from rummy13._cli.options import as_typed, chosen_rules, table_keywords
from rummy13._cli.terminal import text_output
from rummy13._errors import RummyError
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.best import arrange, best_discard, distance, outs
from rummy13._hands.judging import judge


def run_score(arguments: Namespace) -> None:
    table = table_keywords(arguments)
    hand = Hand.parse(as_typed(" ".join(arguments.cards)))
    thrown = {}
    if len(hand) == table["rules"].melds.hand_size + 1:
        card = best_discard(hand, **table).card
        hand, thrown = hand - card, {"discard": str(card)}
    best, away, helpful = arrange(hand, **table), distance(hand, **table), outs(hand, **table)
    if arguments.json:
        _print_json(best, distance=away, outs=list(map(str, helpful)), **thrown)
        return
    for label, text in thrown.items():
        _print(label, text)
    for meld in best.melds:
        _print(meld.kind.replace("_", " "), _with_roles(meld))
    if best.deadwood:
        _print("loose", spell(best.deadwood))
    _print_verdict(best)
    _print("distance", away)
    if helpful:
        _print("outs", spell(helpful))


def run_judge(arguments: Namespace) -> None:
    show = judge(_groups(arguments.cards), **table_keywords(arguments))
    if arguments.json:
        _print_json(show)
        return
    for verdict in show.verdicts:
        meld, cost = verdict.meld, f"  (counts {verdict.points})" if verdict.points else ""
        if meld is None:
            _print("no meld", spell(verdict.cards) + cost)
        else:
            _print(meld.kind.replace("_", " "), _with_roles(meld) + cost)
    _print_verdict(show)


def _groups(arguments: list[str]) -> list[tuple[Card, ...]]:
    """The groups in some arguments. Cards that were quoted together share none with the rest."""
    texts = [""]
    for word in map(as_typed, arguments):
        if " " in word and len(read_cards(word)) > 1:
            texts += [word, ""]
        else:
            texts[-1] += f" {word}"
    return [group for text in texts for group in to_groups(text)]


def _with_roles(meld: Meld) -> str:
    pairs = zip(meld.cards, meld.stands_for, strict=True)
    roles = [f"{card} as {role}" for card, role in pairs if role not in (None, card)]
    return f"{meld}  ({', '.join(roles)})" if roles else str(meld)


def _print_verdict(result: Arrangement) -> None:
    capped = f" (capped, from {result.raw_points})" if result.raw_points > result.points else ""
    if result.charges:
        _print("charges", ", ".join(map(str, result.charges)))
    _print("points", f"{result.points}{capped}")
    _print("valid show", "yes" if result.can_declare else "no")
    for problem in result.problems:
        _print("problem", problem)


def _print(label: str, text: object) -> None:
    print(f"{label:<17}{text}")


def _print_json(result: Arrangement, **extra: object) -> None:
    data = rm.to_dict(result)
    keys = ["points", "raw_points", "can_declare", "melds", "deadwood", "problems"]
    charges = [
        {"kind": c.kind, "points": c.points, "card": c.card and str(c.card)} for c in result.charges
    ]
    print(json.dumps({key: data[key] for key in keys} | {"charges": charges} | extra))


def run_rules(arguments: Namespace) -> None:
    from rummy13._files.loading import rules_as_toml  # which a hand has no need of

    if arguments.name is not None and arguments.rules is not None:
        raise RummyError("give the rules once, with --rules or without it")
    if arguments.name is not None:
        arguments.rules = arguments.name
    if arguments.rules is None:
        print(*presets.ALL, sep="\n")
    else:
        text_output().write(rules_as_toml(chosen_rules(arguments)))


def run_schema(_arguments: Namespace) -> None:
    from rummy13 import wire  # its types are slow to import, and no other command needs them

    print(json.dumps(wire.schema(), indent=2))
