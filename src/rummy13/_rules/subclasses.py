"""Rules that a builder wrote in a subclass, and that the engine would never read."""

from collections.abc import Iterator
from typing import Any

import attrs

from rummy13._rules.options import Replaceable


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
    for name in fields:
        if isinstance(part := getattr(rules, name, None), Replaceable) or name == "format":
            yield from ignored_rules(part, is_read_by_user) if attrs.has(type(part)) else ()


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
