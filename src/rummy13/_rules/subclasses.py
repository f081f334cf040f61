"""Rules that a builder wrote in a subclass, and that the engine would never read."""

import inspect
from collections.abc import Iterator
from types import CodeType
from typing import Any

import attrs

from rummy13._rules.format import METHODS, has_method, takes
from rummy13._rules.options import Replaceable

# The English words that start as a method's name does, and are one letter from it.
_WORDS_OF_THEIR_OWN = {
    *("allots", "alloys", "settee", "settler", "smart", "star", "stare", "stark", "stars", "stat"),
    *("pricey", "prick", "pricy", "pride", "prime", "prince", "prize"),
    *("sidle", "sine", "sire", "site", "size", "slide", "snide"),
}


def ignored_rules(rules: Any, is_read_by_user: bool = False) -> Iterator[str]:
    """A sentence for each, in a rule object and in those that it holds, which says how to mend it.

    A format of one's own may read any field of its own, and of the objects inside it.
    """
    own_classes = [cls for cls in type(rules).__mro__[:-1] if not _is_ours(cls)]
    is_format = hasattr(rules, "settle")
    is_read_by_user |= is_format and bool(own_classes)
    fields = attrs.fields_dict(type(rules))
    for cls in own_classes:
        for name, value in _as_written(cls).items():
            is_undeclared = name in fields and not _is_declared(name, own_classes, cls)
            if is_undeclared and getattr(rules, name) != value:
                yield (
                    f"{cls.__name__}.{name} is ignored, since it is not declared as a field; put "
                    "@attrs.frozen(kw_only=True) on the class, and give the field a type and a "
                    "default, as in 'limit: int = 240'"
                )
    if own_classes and not is_read_by_user:
        ours = next(cls for cls in type(rules).__mro__ if _is_ours(cls))
        values = {
            name for cls in own_classes for name, v in _as_written(cls).items() if _is_data(v)
        }
        for name in sorted({*fields, *values} - {*dir(ours)}):
            if not name.startswith("_"):
                yield (
                    f"{type(rules).__name__}.{name} is ignored, since the engine reads only the "
                    f"options of {ours.__name__}; use one of those, or write a format of your own"
                )
    if is_format and own_classes:
        yield from _uncalled_methods(rules, own_classes)
    for name in fields:
        if isinstance(part := getattr(rules, name, None), Replaceable) or name == "format":
            yield from ignored_rules(part, is_read_by_user) if attrs.has(type(part)) else ()


def _uncalled_methods(format: object, own_classes: list[type]) -> Iterator[str]:
    """Methods that look meant for the engine, which neither it nor the format ever calls."""
    written = {name: value for cls in reversed(own_classes) for name, value in vars(cls).items()}
    code = {name: found for name, value in written.items() if (found := _code_of(value))}
    called = {name for each in code.values() for name in _names_in(each)}
    for name in sorted(code.keys() - called):
        if name.startswith("_") or isinstance(written[name], property):
            continue
        where = f"{type(format).__name__}.{name} is never called"
        if name not in METHODS:
            for meant in sorted(METHODS.keys() - code.keys()):
                if _is_misspelling(name, meant) and takes(format, name, METHODS[meant]):
                    yield f"{where}; did you mean {meant}? If it is a helper, start its name with _"
        elif not has_method(format, name):
            wanted = " and the ".join(METHODS[name])
            yield f"{where}; for the engine to call it, it must take the {wanted} and nothing else"


def _is_misspelling(name: str, method: str) -> bool:
    """Whether a name is a form of the method's, or one slip from it and no word of its own."""
    word = name.lower().removeprefix("get_").removeprefix("on_")
    if word in (method.rstrip("es") + ending for ending in ("ed", "ing")):
        return True
    same = max(n for n in range(len(method) + 1) if word[:n] == method[:n])  # letters at the start
    typed, meant = word[same:], method[same:]
    is_swap = typed == meant[1:2] + meant[:1] + meant[2:]
    is_one_letter = meant in (typed, typed[1:]) or meant[1:] in (typed, typed[1:])
    return is_swap or (is_one_letter and same > 0 and word not in _WORDS_OF_THEIR_OWN)


def _code_of(member: Any) -> CodeType | None:
    """The code of a method of any kind, or of a property."""
    function: Any = member.fget if isinstance(member, property) else member
    return getattr(inspect.unwrap(function), "__code__", None)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        yield from _names_in(inner) if isinstance(inner, CodeType) else ()


def _is_ours(cls: type) -> bool:
    return cls.__module__.startswith("rummy13.")


def _as_written(cls: type) -> dict[str, Any]:
    """What the body of a class set. attrs drops some of that, so ``Replaceable`` keeps a copy."""
    return {**vars(cls), **vars(cls).get("_overrides", {})}


def _is_declared(name: str, classes: list[type], last: type) -> bool:
    """Whether one of the classes, up to this one, makes the name a field of its own."""
    return any(
        field.name == name and not field.inherited
        for cls in classes[: classes.index(last) + 1]
        for field in vars(cls).get("__attrs_attrs__", ())
    )


def _is_data(value: object) -> bool:
    return not hasattr(value, "__get__")  # which a method or a property has
