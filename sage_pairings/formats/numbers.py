"""Integers as people type and paste them, read without ``eval`` and in bounded time."""

import operator
import re
import unicodedata
from typing import Any

import gmpy2

MAX_BITS = 65536
_MAX_LENGTH = 100_000
_MAX_TOKENS = 2000
_MAX_DEPTH = 40

_SUPERSCRIPTS = re.compile("[⁰¹²³⁴-⁹]+")
_SIGNS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00b7\u00d7\u2217\u22c5", "*")
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff")
    | {"{": "(", "}": ")", "\u02c6": "^", "\u2019": "'", "\u2044": "/"}
)
_LATEX_SPACE = re.compile(r"\\\\|\\q?quad|\\[,;!\s]|\\$|[&$~]")
_HEX = r"(?<![0-9])0[xX]\s*[0-9a-fA-F][0-9a-fA-F_\s]*"
_TOKEN = re.compile(rf"\s*({_HEX}|[0-9](?:[0-9_,'\s]*[0-9])?|\*\*|\S)")
_THOUSANDS = re.compile(r"[0-9]{1,3}([,'][0-9]{3})+")


def normalise(text: str) -> str:
    """The text with typographic digits, signs, spaces and superscripts in their plain forms."""
    text = _SUPERSCRIPTS.sub(r"^(\g<0>)", text.translate(_SIGNS))
    text = re.sub(r"\\cdot|\\times", "*", unicodedata.normalize("NFKC", text))
    return _LATEX_SPACE.sub(" ", text)


def decimal(n: Any) -> str:
    """The digits of n, however many: ``str`` refuses Python ints above 4300 digits."""
    return str(gmpy2.mpz(int(n)))


def shorten(value: Any) -> str:
    """A number or a text for a message, with its middle left out if it is long."""
    text = decimal(value) if isinstance(value, int) else str(value)
    return text if len(text) <= 44 else f"{text[:20]}...{text[-20:]}"


def parse_expression(text: str, variable: Any = None) -> Any:
    """The value of an expression in + - * / ^ and brackets: a gmpy2 rational, or a polynomial.

    With a ``variable``, the generator of a polynomial ring over QQ, its name may occur too.
    """
    if len(text) > _MAX_LENGTH:
        raise ValueError(f"the number is over {MAX_BITS} bits, or its text is too long")
    tokens = _TOKEN.findall(normalise(text).strip())
    if not tokens:
        raise ValueError("the value is missing")
    if len(tokens) > _MAX_TOKENS:
        raise ValueError("the expression has too many terms")
    try:
        return _Parser(tokens, variable).parse()
    except ValueError as error:
        raise ValueError(f"cannot read {shorten(' '.join(text.split()))!r}: {error}") from None


def parse_integer(text: str) -> int:
    """The integer that the text stands for.

    EXAMPLES::

        sage: from sage_pairings.formats.numbers import parse_integer
        sage: parse_integer("2^80 + 2^16"), parse_integer("-0xd201 0000"), parse_integer("1,024")
        (1208925819614629174771712, -3523280896, 1024)
    """
    value = parse_expression(text)
    if value.denominator != 1:
        raise ValueError(f"{shorten(text.strip())!r} is not an integer")
    return int(value)


def parse_polynomial(value: Any, ring: Any, name: str) -> Any:
    """An element of ``ring`` = QQ[x] from text in any one letter, from a list of coefficients,
    lowest first, or from a Sage polynomial or expression."""
    try:
        if isinstance(value, list | tuple):
            value = [parse_expression(c) if isinstance(c, str) else c for c in value]
            return ring(value)
        text = normalise(str(value))
        letters = set(re.findall("[a-zA-Z]", re.sub(_HEX, "", text)))
        if len(letters) > 1:
            raise ValueError(f"there is more than one variable: {', '.join(sorted(letters))}")
        own = ring.change_var(letters.pop()) if letters else ring
        return ring(parse_expression(text, own.gen()).list())
    except (ValueError, TypeError) as error:
        raise ValueError(f"{name}: {error}") from None


def integer(value: Any, name: str, minimum: int | None = None, maximum: int | None = None) -> int:
    """An argument as a Python int in the given range. Text is parsed; messages give its name."""
    if isinstance(value, str):
        try:
            n = parse_integer(value)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    elif isinstance(value, bool):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    else:
        try:
            n = int(operator.index(value))
        except TypeError:
            raise TypeError(f"{name} must be an integer, not {shorten(repr(value))}") from None
    if n.bit_length() > MAX_BITS:
        raise ValueError(f"{name} is over {MAX_BITS} bits")
    if minimum is not None and n < minimum:
        raise ValueError(f"{name} must be at least {minimum}, not {shorten(n)}")
    if maximum is not None and n > maximum:
        raise ValueError(f"{name} must be at most {maximum}, not {shorten(n)}")
    return n


def _literal(token: str) -> int:
    digits = re.sub(r"[\s_]", "", token)
    if digits[:2].lower() == "0x":
        return int(digits, 16)
    if not digits.isdigit() and not _THOUSANDS.fullmatch(digits):
        raise ValueError("a comma may only separate groups of three digits")
    return int(gmpy2.mpz(re.sub("[,']", "", digits), 10))


def _size(value: Any) -> tuple[int, int]:
    """The degree, and the bits of the largest numerator or denominator."""
    if isinstance(value, gmpy2.mpq):
        return 0, max(value.numerator.bit_length(), value.denominator.bit_length())
    return value.degree(), max((int(c.height()).bit_length() for c in value.list()), default=0)


class _Parser:
    """Recursive descent, with the size of each intermediate value checked."""

    def __init__(self, tokens: list[str], variable: Any) -> None:
        self._tokens = tokens[::-1]
        self._variable = variable
        self._depth = 0

    def parse(self) -> Any:
        value = self._sum()
        if self._tokens:
            raise self._unexpected(self._tokens[-1])
        return value

    def _take(self, *symbols: str) -> str | None:
        return self._tokens.pop() if self._tokens and self._tokens[-1] in symbols else None

    @staticmethod
    def _unexpected(token: str) -> ValueError:
        hint = ""
        if token in "abcdefABCDEF":
            hint = "; hexadecimal needs 0x in front, and 1e9 is written 10^9"
        elif token == ".":
            hint = "; write every digit, with no decimal point"
        return ValueError(f"unexpected {shorten(token)!r}{hint}")

    @staticmethod
    def _check(degree: int, bits: int) -> None:
        if bits > MAX_BITS:
            raise ValueError(f"it is over {MAX_BITS} bits")
        if degree > 256:
            raise ValueError("its degree is over 256")

    def _bounded(self, value: Any) -> Any:
        self._check(*_size(value))
        return value

    def _sum(self) -> Any:
        value = self._product()
        while sign := self._take("+", "-"):
            term = self._product()
            value = self._bounded(value + term if sign == "+" else value - term)
        return value

    def _product(self) -> Any:
        value = self._power()
        juxtaposed = () if self._variable is None else ("(", str(self._variable))
        while self._tokens and self._tokens[-1] in ("*", "/", *juxtaposed):
            symbol, factor = self._take("*", "/"), self._power()
            if symbol == "/":
                if factor == 0 or _size(factor)[0]:
                    raise ValueError(
                        "it divides by zero" if factor == 0 else "it is not a polynomial"
                    )
                factor = 1 / (factor if self._variable is None else factor[0])
            value = self._bounded(value * factor)
        return value

    def _power(self) -> Any:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise ValueError("it is nested too deeply")
        if sign := self._take("+", "-"):
            value = self._power() * (1 if sign == "+" else -1)
        else:
            value = self._atom()
            if self._take("^", "**"):
                value = self._raise(value)
        self._depth -= 1
        return value

    def _raise(self, base: Any) -> Any:
        if self._tokens and re.fullmatch(r"[0-9]+\s[0-9\s]+", self._tokens[-1]):
            raise ValueError("the exponent has a space in it")
        exponent = self._power()
        if _size(exponent)[0] > 0 or exponent < 0 or exponent != int(exponent):
            raise ValueError("an exponent must be a non-negative integer")
        n, (degree, bits) = int(exponent), _size(base)
        self._check(n * degree, max(n * (bits - 1), n))
        return self._bounded(base**n)

    def _atom(self) -> Any:
        if not self._tokens:
            raise ValueError("it ends too soon")
        token = self._tokens.pop()
        if token == "(":
            value = self._sum()
            if not self._take(")"):
                raise ValueError("a bracket is not closed")
            return value
        if token[0] in "0123456789":
            ring = gmpy2.mpq if self._variable is None else self._variable.parent()
            return self._bounded(ring(_literal(token)))
        if self._variable is not None and token == str(self._variable):
            return self._variable
        raise self._unexpected(token)
