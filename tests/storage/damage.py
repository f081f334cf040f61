"""Ways to damage JSON data, one place at a time."""

import copy

DELETE = object()
ODD_VALUES = [
    DELETE,
    None,
    True,
    -1,
    0,
    1,
    99,
    10**400,
    1.5,
    "",
    "AS",
    "none",
    [],
    ["AS"],
    [[]],
    {},
]


def paths(data, path=()):
    children = (
        data.items()
        if isinstance(data, dict)
        else enumerate(data)
        if isinstance(data, list)
        else ()
    )
    for key, child in children:
        yield (*path, key)
        yield from paths(child, (*path, key))


def at(data, path):
    for key in path:
        data = data[key]
    return data


def damaged(data, path, value):
    """A copy with one place deleted or replaced. A function is given the old value."""
    data = copy.copy(data)
    key, *rest = path
    if rest:
        data[key] = damaged(data[key], rest, value)
    elif value is DELETE:
        del data[key]
    else:
        data[key] = value(data[key]) if callable(value) else value
    return data
