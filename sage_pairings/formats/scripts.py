"""A curve as a script for plain Sage or for PARI/GP, which runs without this package."""

from typing import Any, NamedTuple

from .numbers import decimal

HEADERS = tuple(f"{mark} A script written by sage-pairings.\n" for mark in ("#", "\\\\"))

Element = list[int]  # coefficients over GF(p), lowest first


class Lift(NamedTuple):
    """An elliptic curve and the two generators over the flat extension field."""

    modulus: Element
    a_invariants: list[Element]
    P: list[Element]
    Q: list[Element]


class Script(NamedTuple):
    """What a script states: y^2 + h(x) y = f(x) over GF(p)[z]/(modulus)."""

    name: str | None
    p: int
    modulus: Element
    order: int
    r: int
    k: int
    f: list[Element]
    h: list[Element]
    lift: Lift | None


def _list(items: Any) -> str:
    return "[" + ", ".join(items) + "]"


def _elements(convert: str, elements: list[Element]) -> str:
    return _list(f"{convert}({_list(map(decimal, element))})" for element in elements)


def _numbers(script: Script) -> list[str]:
    return [f"{key} = {decimal(getattr(script, key))}" for key in ("p", "order", "r", "k")]


def _invariants(script: Script) -> list[Element]:
    a3, a1 = (script.h + [[], []])[:2]
    a6, a4, a2, _ = script.f
    return [a1, a2, a3, a4, a6]


def sage(script: Script) -> str:
    """The script for Sage's ``load``. It is plain Python too, after ``from sage.all import *``."""

    def field(name: str, generator: str, modulus: Element) -> list[str]:
        if len(modulus) < 3:
            return [f"{name} = GF(p, proof=False)", f"to_{name} = lambda c: {name}(sum(c))"]
        arguments = (
            f"(p, {len(modulus) - 1}), '{generator}', modulus={_list(map(decimal, modulus))}"
        )
        return [
            f"{name} = GF({arguments}, proof=False)",
            f"to_{name} = lambda c: {name}({name}.polynomial_ring()(c))",
        ]

    lines = [f"name = {script.name or ''!a}", *_numbers(script), *field("F", "z", script.modulus)]
    if (lift := script.lift) is None:
        f, h = _elements("to_F", script.f), _elements("to_F", script.h)
        lines += ["R = PolynomialRing(F, 'x')", f"H = HyperellipticCurve(R({f}), R({h}))"]
    else:
        lines += [
            f"E = EllipticCurve(F, {_elements('to_F', _invariants(script))})",
            *field("K", "w", lift.modulus),
            f"EK = EllipticCurve(K, {_elements('to_K', lift.a_invariants)})",
            f"P = EK({_elements('to_K', lift.P)})",
            f"Q = EK({_elements('to_K', lift.Q)})",
            "tate = lambda P, Q: P.tate_pairing(Q, Integer(r), Integer(k), F.order())",
        ]
    return HEADERS[0] + "\n".join(lines) + "\n"


def gp(script: Script) -> str:
    """The script for GP's ``read``."""

    def field(name: str, generator: str, modulus: Element) -> list[str]:
        if len(modulus) < 3:
            return [f"to_{name} = (c -> Mod(vecsum(c), p))"]
        polynomial = f"Mod(1, p) * Polrev({_list(map(decimal, modulus))})"
        return [
            f"{generator} = ffgen({polynomial}, '{generator})",
            f"to_{name} = (c -> subst(Polrev(c), 'x, {generator}) + 0 * {generator})",
        ]

    lines = [f"name = {_gp_text(script.name or '')}", *_numbers(script)]
    lines += field("F", "z", script.modulus)
    if (lift := script.lift) is None:
        f, h = _elements("to_F", script.f), _elements("to_F", script.h)
        lines += [f"H = [Polrev({f}), Polrev({h})]"]
    else:
        lines += [
            f"E = ellinit({_elements('to_F', _invariants(script))})",
            *field("K", "w", lift.modulus),
            f"EK = ellinit({_elements('to_K', lift.a_invariants)})",
            f"P = {_elements('to_K', lift.P)}",
            f"Q = {_elements('to_K', lift.Q)}",
            f"tate = ((P, Q) -> elltatepairing(EK, P, Q, r)^((p^{len(lift.modulus) - 1} - 1) / r))",
        ]
    return HEADERS[1] + ";\n".join(lines) + ";\n"


def _gp_text(text: str) -> str:
    """A GP string. Anything but plain characters goes in as byte codes, so it is never parsed."""
    if all(c.isascii() and (c.isalnum() or c in " -_.") for c in text):
        return f'"{text}"'
    return f"strchr({[byte for byte in text.encode(errors='replace') if byte]})"
