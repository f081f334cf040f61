"""The public API as facts. `python -m tests.api` writes them to api.txt, for a diff to show."""

import argparse
import enum
import inspect
import runpy
from importlib import import_module
from pathlib import Path

import attrs

import rummy13
from rummy13 import wire
from rummy13._cli.arguments import build_parser
from rummy13._codes import Code, ProblemCode

SNAPSHOT = Path(__file__).with_name("api.txt")
CODES = {
    f"{kind.__name__}.{name}": getattr(kind, name)
    for kind in (Code, ProblemCode)
    for name in dir(kind)
    if name.isupper()
}
MODULES = [
    "presets",
    "batch",
    "bots",
    "simulation",
    "pettingzoo",
    "testing",
    "fair",
    "wire",
    "vector",
    "analysis",
]
ONLY_READ = runpy.run_path(str(SNAPSHOT.parent.parent / "docs/conf.py"))["RESULTS"]


def facts():
    found = {f"code {code}" for code in CODES.values()}
    found.update(_wire_keys())
    found.update(_commands(build_parser(), "rummy13"))
    for module in [rummy13, *(import_module(f"rummy13.{name}") for name in MODULES)]:
        for name in module.__all__:
            found.update(_value(f"{module.__name__}.{name}", getattr(module, name)))
    return found


def _wire_keys():
    """Each key of a message, with what it may hold. A word may be added to a choice of words."""
    schema = wire.schema()
    for name, shape in [("Message", schema), *schema["$defs"].items()]:
        shape = shape.get("allOf", [shape])[0]
        yield from (f"wire {name} may be {kind}" for kind in _kinds(shape))
        for key, value in shape.get("properties", {}).items():
            need = "has" if key in shape.get("required", ()) else "may have"
            yield from (f"wire {name} {need} {key}: {kind}" for kind in _kinds(value))


def _kinds(shape):
    for choice in shape.get("anyOf", [shape]):
        choice = choice.get("allOf", [choice])[0]
        if "items" in choice:
            yield from (f"list of {kind}" for kind in _kinds(choice["items"]))
        elif "enum" in choice or "const" in choice:
            yield from map(repr, choice.get("enum") or [choice["const"]])
        else:
            kind = choice.get("type") or choice["$ref"].rpartition("/")[2]
            yield "string" if kind == "Card" else kind


def _value(name, value):
    yield name
    if inspect.isfunction(value):
        yield from _signature(name, value)
    elif isinstance(value, enum.EnumType):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in value)
    elif inspect.isclass(value) and not issubclass(
        value, dict
    ):  # the schema has a TypedDict's keys
        yield from _class(name, value)


def _class(name, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("rummy13.")]
    yield from (f"{name} is a {base.__name__}" for base in cls.__mro__[1:] if _is_promised(base))
    if cls.__name__ not in ONLY_READ and not getattr(cls, "_is_protocol", False):
        yield from _signature(name, cls)
    fields = [field.name for field in attrs.fields(cls)] if attrs.has(cls) else []
    members = {
        key for base in ours for key in [*vars(base), *inspect.get_annotations(base), *fields]
    }
    for key in members:
        if not key.startswith("_") or key in (
            "__add__",
            "__sub__",
            "__iter__",
            "__len__",
            "__call__",
        ):
            yield from _value(f"{name}.{key}", None if key in fields else getattr(cls, key, None))


def _is_promised(base):
    return base.__name__ in (*rummy13.__all__, "ValueError", "Sequence", "AECEnv")


def _signature(name, function):
    """An optional argument may be added, but a required one changes the last fact."""
    parameters = inspect.signature(function).parameters.values()
    for place, parameter in enumerate(parameters):
        if parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            yield f"{name}({parameter.name}) is argument {place}"
        if parameter.default is not parameter.empty:
            default = parameter.default
            yield f"{name}({parameter.name}) defaults to {_default(default)}"
    needed = [p.name for p in parameters if p.default is p.empty and p.kind != p.VAR_KEYWORD]
    yield f"{name} requires ({', '.join(needed)})"


def _default(value):
    if attrs.has(type(value)) and value == type(value)():
        return f"{type(value).__name__}()"
    return repr(value.value if isinstance(value, enum.Enum) else value)


def _commands(parser, name):
    for action in parser._actions:
        yield from (f"$ {name} {flag}" for flag in action.option_strings)
        if isinstance(action, argparse._SubParsersAction):
            for command, sub in action.choices.items():
                yield from _commands(sub, f"{name} {command}")


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{fact}\n" for fact in sorted(facts())))
