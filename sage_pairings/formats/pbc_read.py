"""Reading the parameter files of the PBC library, which Charm and JPBC use too.

The definition keeps PBC's tower and twist, so coordinates mean the same on both sides.
"""

import re
from collections.abc import Callable
from typing import Any

from ..pairings.orders import extension_order
from .json_file import strip_comments
from .numbers import integer, normalise, shorten

Definition = dict[str, Any]

_KEY = re.compile(
    r"(?<![\w^])(type|[abhklmnpqrt]|n2|nk|hk|nqr|beta|alpha[01]|exp[12]|sign[01]|coeff\d{1,2})"
    r"(?!\w)[\s:=]*"
)
_TYPE = re.compile(r"(?<!\w)type[\s:=]+[\"']?(\w+)")
_MAX_LINES = 20_000


class _Values:
    """The values of a file, by key, each with the line that it starts on."""

    def __init__(self, text: str) -> None:
        self._entries: dict[str, list[tuple[int, list[str]]]] = {}
        lines = strip_comments(text.replace('"', " ").replace(r"\n", "\n")).lower().split("\n")
        if len(lines) > _MAX_LINES:
            raise ValueError(f"the file has over {_MAX_LINES} lines, which no curve needs")
        pieces: list[str] = []  # of the value being read
        types = set()
        for number, raw in enumerate(lines, 1):
            line = normalise(raw).strip()
            if match := _TYPE.match(line):
                types.add(match[1])
                line, pieces = line[match.end() :].strip(" ';,"), []
            in_hex = bool(pieces) and "0x" in pieces[0] and re.fullmatch(r"[0-9a-f\s]+", line)
            if line[:1].isalpha() and not _KEY.match(line) and not in_hex:
                pieces = []  # like PBC, pass over a key that no type uses
                continue
            before, *rest = _KEY.split(line)
            if before:
                pieces.append(before)
            for key, value in zip(rest[::2], rest[1::2], strict=True):
                pieces = [value]
                self._entries.setdefault(key, []).append((number, pieces))
        if len(types) != 1:
            problem = "is given twice" if types else "is missing, so this is not a PBC file"
            raise ValueError(f"key 'type' {problem}")
        self.type = types.pop()

    def __getitem__(self, key: str) -> int:
        if key not in self._entries:
            raise ValueError(f"key {key!r} is missing; type {self.type} needs it")
        (first, value), *others = (
            (number, integer(" ".join(pieces).strip(" ;,"), f"line {number}, key {key!r}"))
            for number, pieces in self._entries[key][:100]
        )
        for number, other in others:
            if other != value:
                raise ValueError(f"lines {first} and {number} give different values for {key!r}")
        return value

    def bounded(self, key: str, low: int, high: int) -> int:
        return integer(self[key], f"line {self._entries[key][0][0]}, key {key!r}", low, high)

    def require(self, holds: bool, key: str, relation: str) -> None:
        if not holds:
            raise ValueError(f"line {self._entries[key][0][0]}, key {key!r}: {relation} is false")


def _elliptic(p: int, a: int, b: int, order: int, r: int) -> Definition:
    return {"kind": "elliptic", "p": p, "a_invariants": [0, 0, 0, a, b], "order": order, "r": r}


def _solinas(v: _Values) -> int:
    exp2, exp1 = v.bounded("exp2", 0, 65536), v.bounded("exp1", 0, 65536)
    r = 2**exp2 + v.bounded("sign1", -1, 1) * 2**exp1 + v.bounded("sign0", -1, 1)
    v.require(v["r"] == r, "r", "r = 2^exp2 + sign1 * 2^exp1 + sign0")
    return int(r)


def _type_a(v: _Values) -> Definition:
    v.require(v["h"] * v["r"] == v["q"] + 1, "h", "h * r = q + 1")
    return _elliptic(v["q"], 1, 0, v["q"] + 1, _solinas(v)) | {"tower": [[[1], [0]]]}


def _type_a1(v: _Values) -> Definition:
    v.require(v["l"] * v["n"] == v["p"] + 1, "l", "l * n = p + 1")
    return _elliptic(v["p"], 1, 0, v["p"] + 1, v["n"]) | {"tower": [[[1], [0]]], "composite": True}


def _type_d(v: _Values) -> Definition:
    q, n, r, k = v["q"], v["n"], v["r"], v.bounded("k", 4, 64)
    v.require(k % 4 == 2, "k", "k = 2 mod 4")
    v.require(v["h"] * r == n, "h", "h * r = n")
    v.require(v["nk"] == extension_order(q, q + 1 - n, k), "nk", "nk = #E(GF(q^k)), for this n,")
    v.require(v["hk"] * r * r == v["nk"], "hk", "hk * r^2 = nk")
    tower = [[[v[f"coeff{i}"]] for i in range(k // 2)], [[-v["nqr"]], [0]]]
    twist = {"degree": 2, "omega": "M"}
    return _elliptic(q, v["a"], v["b"], n, r) | {"tower": tower, "twist": twist}


def _type_e(v: _Values) -> Definition:
    v.require(v["h"] * v["r"] ** 2 == v["q"] - 1, "h", "h * r^2 = q - 1")
    return _elliptic(v["q"], v["a"], v["b"], v["q"] - 1, _solinas(v))


def _type_f(v: _Values) -> Definition:
    tower = [[[-v["beta"]], [0]], [[v["alpha0"], v["alpha1"]], [0], [0], [0], [0], [0]]]
    twist = {"degree": 6, "omega": "M"}
    return _elliptic(v["q"], 0, v["b"], v["r"], v["r"]) | {"tower": tower, "twist": twist}


def _type_i(v: _Values) -> Definition:
    m = v.bounded("m", 2, 4096)
    middle = v.bounded("t", 1, m - 1)
    modulus = [2] + [int(i in (middle, m)) for i in range(1, m + 1)]
    curve = {"kind": "supersingular", "p": 3, "modulus": modulus, "genus": 1, "b": 1}
    return curve | {"order": v["n"] * v["n2"], "r": v["n"]}


_TYPES: dict[str, Callable[[_Values], Definition]] = {
    "a": _type_a, "a1": _type_a1, "d": _type_d, "e": _type_e,
    "f": _type_f, "g": _type_d, "i": _type_i,
}  # fmt: skip


def loads(text: str) -> Definition:
    """The definition in this text. The relations among its redundant values are checked."""
    values = _Values(text)
    if values.type not in _TYPES:
        raise ValueError(
            f"unknown PBC type {shorten(values.type)!r}; the types are {', '.join(_TYPES)}"
        )
    return _TYPES[values.type](values)
