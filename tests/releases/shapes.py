"""The shape of JSON: the path of every key, with the types of its values."""

TYPE_NAMES = {
    dict: "object",
    list: "list",
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    type(None): "null",
}


def shape_of(documents):
    """Gives, for example, {".weeks[].km": ["null", "number"]}. The document itself has the empty path."""
    types = {}
    for document in documents:
        for path, value in _walk(document, ""):
            types.setdefault(path, set()).add(TYPE_NAMES[type(value)])
    return {path: sorted(names) for path, names in sorted(types.items())}


def _walk(value, path):
    yield path, value
    if isinstance(value, dict):
        for name, part in value.items():
            yield from _walk(part, f"{path}.{name}")
    elif isinstance(value, list):
        for item in value:
            yield from _walk(item, f"{path}[]")


def lost_keys(then, now):
    """Lists the keys of a shape that are gone, or whose type has changed. A null means unknown, and is not a type."""
    lost = []
    for path, types_then in then.items():
        known_then = set(types_then) - {"null"}
        if path not in now:
            lost.append(f"{path} is gone")
        elif known_then and known_then != set(now[path]) - {"null"}:
            lost.append(f"{path} was {types_then} and is {now[path]}")
    return lost


def lost_values(then, now, path=""):
    """Lists the values of a document that are gone or different. The later one may have more keys."""
    if isinstance(then, dict) and isinstance(now, dict):
        lost = []
        for name, part in then.items():
            if name in now:
                lost += lost_values(part, now[name], f"{path}.{name}")
            else:
                lost.append(f"{path}.{name} is gone")
        return lost
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        lost = []
        for index, item in enumerate(then):
            lost += lost_values(item, now[index], f"{path}[{index}]")
        return lost
    if then == now:
        return []
    return [f"{path} was {then!r} and is {now!r}"]
