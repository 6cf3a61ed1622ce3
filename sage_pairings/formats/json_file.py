"""Our own format: a curve's definition in JSON, with a version and with numbers as strings."""

import json
import re
from typing import Any

from .numbers import decimal, integer, shorten

VERSION = 1
_MAX_NUMBERS = 20_000

# How deep the lists of integers are nested under each key.
_DEPTHS = {
    "p": 0, "modulus": 1, "genus": 0, "b": 0, "a_invariants": 1, "order": 0, "r": 0,
    "large_prime": 0, "tower": 3, "ate_vector": 1, "generators": 3,
}  # fmt: skip
_COMMON = {
    "name",
    "kind",
    "p",
    "modulus",
    "order",
    "r",
    "composite",
    "large_prime",
    "generators",
    "variable",
}
_REQUIRED = {
    "elliptic": ("p", "a_invariants", "order", "r"),
    "supersingular": ("p", "genus", "b", "order", "r"),
    "trace-zero": ("p", "modulus", "b", "order", "r"),
}
_OPTIONAL = {"elliptic": {"tower", "twist", "ate_vector"}, "trace-zero": {"genus"}}

_STRING = r'"(?:[^"\\]|\\.)*(?:"|\Z)'
_COMMENT = re.compile(rf"({_STRING})|(?:#|//)[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])", re.DOTALL)


def strip_comments(text: str) -> str:
    """The text without ``#``, ``//`` and ``/* */`` comments; line numbers stay as they were."""
    return _COMMENT.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)


def stringify(value: Any) -> Any:
    """The same structure with each integer as a decimal string, which no JSON reader rounds."""
    if isinstance(value, dict):
        return {key: stringify(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [stringify(item) for item in value]
    return value if value is None or isinstance(value, str | bool | float) else decimal(value)


def dumps(definition: dict[str, Any]) -> str:
    """The text of a file, one key a line."""
    present = {key: value for key, value in definition.items() if value is not None}
    record = {"version": VERSION} | stringify(present)
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in record.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def loads(text: str) -> dict[str, Any]:
    """The definition in this text. Only its shape is checked here."""
    record = _record(text)
    version = _integers(record.pop("version", "1"), 0, "version")
    if version != VERSION:
        raise ValueError(f"the file has version {shorten(version)}; this release reads {VERSION}")
    record.pop("comment", None)
    record.pop("summary", None)  # derived facts, which the command line prints beside a curve
    kind = record["kind"] = str(record.get("kind", "elliptic")).strip().lower()
    if kind not in _REQUIRED:
        raise ValueError(f"key 'kind' must be one of {', '.join(_REQUIRED)}, not {shorten(kind)!r}")
    allowed = _COMMON.union(_REQUIRED[kind], _OPTIONAL.get(kind, ()))
    if unknown := [key for key in record if key not in allowed]:
        raise ValueError(
            f"unknown key {shorten(unknown[0])!r}; the keys of kind {kind} are "
            + ", ".join(sorted(allowed | {"comment"}))
        )
    if missing := [key for key in _REQUIRED[kind] if key not in record]:
        raise ValueError(f"key {missing[0]!r} is missing")
    return {key: _value(key, value) for key, value in record.items()}


def _record(text: str) -> dict[str, Any]:
    """The JSON object, with lower-case keys, no nulls, and its integers still as text."""
    text = strip_comments(text)
    if '"' not in text:
        text = re.sub("[\u201c\u201d]", '"', text)
    text = _LAST_COMMA.sub(lambda match: match[1] or "", text.replace("\u00a0", " "))
    if text.count(",") > _MAX_NUMBERS:
        raise ValueError(f"the file has over {_MAX_NUMBERS} entries, which no curve needs")
    try:
        record = json.loads(text, strict=False, parse_int=str, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise ValueError(
            f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg}); "
            "hex numbers and expressions go in double quotes"
        ) from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    if not isinstance(record, dict):
        raise ValueError("the file must hold one JSON object, for one curve")
    return record


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for name, value in pairs:
        key = re.sub("[- ]", "_", name.strip().lower())
        if record.setdefault(key, value) != value:
            raise ValueError(f"key {shorten(key)!r} is given twice, with different values")
    return {key: value for key, value in record.items() if value is not None}


def _integers(value: Any, depth: int, key: str) -> Any:
    if depth:
        if not isinstance(value, list):
            raise ValueError(f"key {key!r}: expected a list, not {shorten(repr(value))}")
        return [_integers(item, depth - 1, key) for item in value]
    if not isinstance(value, str):
        raise ValueError(f"key {key!r}: expected an integer in full, not {shorten(repr(value))}")
    return integer(value, f"key {key!r}")


def _value(key: str, value: Any) -> Any:
    if key == "twist":
        return _twist(value)
    if key not in _DEPTHS:
        if not isinstance(value, bool if key == "composite" else str):
            raise ValueError(
                f"key {key!r} must be {'true or false' if key == 'composite' else 'text'}"
            )
        return value
    value = _integers(value, _DEPTHS[key], key)
    if key == "a_invariants" and len(value) != 5:
        raise ValueError("key 'a_invariants' must hold five numbers: a1, a2, a3, a4, a6")
    if key == "generators" and [len(point) for point in value] != [2, 2]:
        raise ValueError("key 'generators' must hold two points, of two coordinate lists each")
    return value


def _twist(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict) or not {"degree"} <= set(value) <= {"degree", "omega"}:
        raise ValueError("key 'twist' must be an object with the keys 'degree' and 'omega'")
    twist = {"degree": _integers(value["degree"], 0, "degree")}
    if "omega" in value:
        omega = value["omega"]
        named = isinstance(omega, str) and omega.strip().upper() in ("D", "M")
        twist["omega"] = omega.strip().upper() if named else _integers(omega, 1, "omega")
    elif twist["degree"] != 1:
        raise ValueError("key 'omega' of the twist is missing")
    return twist
