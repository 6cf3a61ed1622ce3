"""Sage's finite fields and their elements, to and from kernel words."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

from .._kernels import core
from .._sage import GF, ZZ, FiniteField, PolynomialRing, pari
from .arithmetic import Arithmetic, digits, undigits


def is_finite_field(F: Any) -> bool:
    """Whether F is one of Sage's flat finite fields, as opposed to a tower of quotient rings."""
    return isinstance(F, FiniteField)


def kernels_serve(F: Any) -> bool:
    """Whether F is within the kernels' limits."""
    if not is_finite_field(F):
        return False
    if F.characteristic() <= 3:
        return bool(F.degree() <= core.MAX_SMALL_DEGREE)
    words = (F.characteristic().nbits() + 63) // 64
    return bool(64 * words <= core.MAX_PRIME_BITS and words * F.degree() <= core.MAX_ELEMENT_WORDS)


def modulus_of(F: Any) -> tuple[int, ...]:
    """The coefficients of F's polynomial over GF(p), low first."""
    return (0, 1) if F.degree() == 1 else tuple(int(c) for c in F.modulus().list())


class Bridge:
    """Converts the elements of GF(p)[z] / (modulus), by the fastest route that Sage's class offers.

    The Sage field is built on first use, because Sage proves p prime.
    """

    def __init__(
        self, p: int, modulus: Sequence[int], name: str = "z", proved_bits: int = 640
    ) -> None:
        self._proved_bits = proved_bits
        self.p, self.degree, self.name = p, len(modulus) - 1, name
        self.modulus = tuple(modulus) if self.degree > 1 else (0, 1)

    @cached_property
    def sage(self) -> Any:
        """Sage holds fields built with and without proofs to be different. So up to
        ``proved_bits`` its checks are left on, and this is the very field that a user would build.
        """
        unproved = {} if self.p.bit_length() <= self._proved_bits else {"proof": False}
        if self.degree == 1:
            return GF(self.p, **unproved)
        if self.degree > 1500:
            unproved["check_irreducible"] = False
        polynomial = PolynomialRing(GF(self.p, proof=False), "x")(list(self.modulus))
        return GF((self.p, self.degree), self.name, modulus=polynomial, **unproved)

    @cached_property
    def _uses_pari(self) -> bool:
        return "pari_ffelt" in type(self.sage).__module__

    def pari_curve(self, invariants: Sequence[int]) -> Any:
        """PARI's elliptic curve whose a-invariants have these numbers."""
        if self.degree == 1:
            return pari.ellinit(list(invariants), self.p)
        z = (pari.Polrev(list(self.modulus)) * pari.Mod(1, self.p)).ffgen()
        return pari.ellinit([_element(a, self.p, z) for a in invariants], z)

    @cached_property
    def arithmetic(self) -> Arithmetic:
        return Arithmetic.over_prime_field(self.p, self.modulus)

    def number(self, a: Any) -> int:
        """The sum of c_i p^i, for a = the sum of c_i z^i."""
        if self.degree == 1:
            return int(a)
        if self._uses_pari:
            return int(_number(a.__pari__()))
        return int(a.to_integer())

    def from_number(self, n: int) -> Any:
        if self.degree == 1:
            return self.sage(n)
        if self._uses_pari:
            return self.sage(_element(n, self.p, self._pari_generator))
        return self.sage.from_integer(ZZ(n))

    @cached_property
    def _pari_generator(self) -> Any:
        return self.sage.gen().__pari__()

    def coefficients(self, a: Any) -> list[int]:
        return digits(self.number(a), self.p, self.degree)

    def from_coefficients(self, coefficients: Sequence[int]) -> Any:
        return self.from_number(undigits(coefficients, self.p))

    def words(self, a: Any) -> bytes:
        return self.arithmetic.from_number(self.number(a))

    def element(self, words: bytes) -> Any:
        return self.from_number(self.arithmetic.number(words))


_number = pari("a -> fromdigits(Vec(a.pol), a.p)")
_element = pari("(n, p, z) -> subst(Pol(digits(n, p)), 'x, z) + 0 * z")


@lru_cache(maxsize=64)
def bridge(F: Any) -> Bridge:
    """The bridge of a Sage field."""
    if not kernels_serve(F):
        raise ValueError(
            f"need a flat finite field, with p below 2^{core.MAX_PRIME_BITS} and a degree that "
            f"the kernels serve, not {F}"
        )
    result = Bridge(int(F.characteristic()), modulus_of(F), F.variable_name())
    result.sage = F
    return result


def sage_field(p: int, modulus: Sequence[int] = (0, 1)) -> Any:
    """The Sage field of a prime and a modulus that are already checked."""
    return Bridge(int(p), [int(c) for c in modulus]).sage
