"""The final powers, as kernel programs."""

from typing import Any

from .._kernels import core
from .._sage import ZZ, PolynomialRing, pari
from ..fields.arithmetic import Arithmetic
from ..fields.programs import Value, frobenius_power, small_powers
from ..reference.families import FAMILIES, x


def cyclotomic_value(k: int, q: int) -> int:
    return int(pari.polcyclo(k, q))


def unitary_group(F: Arithmetic, k: int) -> core.Units:
    """The fastest law on the elements of order dividing Phi_k(q), where F is GF(q^k)."""
    if k % 2:
        return F.units
    if k % 6 == 0 and core.Cyclotomic.fits(F.kernel):
        return core.Cyclotomic(F.kernel, F.conjugate)
    return _torus(F)


def _torus(F: Arithmetic) -> core.Units:
    if F.kernel.degree == 2 and F.is_binomial:
        return core.Torus(F.kernel, F.conjugate)
    return core.Units(F.kernel, F.conjugate, F.frobenius(1) if F.p == 3 else None)


def to_torus(f: Value) -> Value:
    """The power q^(k/2) - 1, after which the conjugate is the inverse."""
    return (f.frobenius(f.field.degree // 2) * f**-1).within(_torus(f.field))


def easy_part(F: Arithmetic, k: int) -> Value:
    """The power (q^k - 1) / Phi_k(q): Frobenius maps and one inversion."""
    f, m, rest = Value.input(F), F.degree // k, x**k - 1
    if k % 2 == 0:
        f, rest = to_torus(f), x ** (k // 2) + 1
    rest //= x.parent()(pari.polcyclo(k))
    z = f.frobenius_sum({i * m: int(c) for i, c in enumerate(rest)})
    return z.within(unitary_group(F, k)) if k > 2 else z


def any_power(F: Arithmetic, exponent: int) -> core.Program:
    """Any fixed power, with no structure assumed."""
    exponent = (exponent - 1) % (F.order - 1) + 1
    return frobenius_power(Value.input(F), exponent, F.ground.degree).program()


def final_power(
    F: Arithmetic, k: int, r: int, family: tuple[str, int] | None = None, fast: bool = False
) -> core.Program:
    """The power (q^k - 1) / r on F = GF(q^k); with ``fast``, times ``fast_multiple(family)``."""
    m = F.degree // k
    hard, rest = divmod(cyclotomic_value(k, F.p**m), r)
    if k == 1 or rest:
        return any_power(F, (F.order - 1) // r)
    z = easy_part(F, k)
    if family and (power := _family_power(z, *family, fast)):
        return power.program()
    if k == 2 and isinstance(z.group, core.Torus) and hard.bit_length() > 64:
        return z.apply(core.LucasPower(F.kernel, hard)).program()
    return frobenius_power(z, hard, m).program()


def _fast_multiplier(name: str) -> Any:
    return (
        2 * x * (6 * x**2 + 3 * x + 1)
        if name == "bn"
        else (3 if name.startswith("bls") else 1) * x**0
    )


def fast_multiple(family: tuple[str, int] | None) -> int:
    """The multiple of the hard part that is cheapest to compute, and that fast libraries return."""
    return int(_fast_multiplier(family[0])(ZZ(family[1]))) if family else 1


def _family_power(z: Value, name: str, seed: int, fast: bool) -> Value | None:
    """The hard part from its digits in base p(x), which are polynomials in the seed x.

    The exponent is its value at a small c, plus (x - c) times a polynomial in x and p that is
    applied factor by factor. That first factor absorbs the denominator. A large denominator
    brings large coefficients, and then None says to use the general method.
    """
    family = FAMILIES[name]
    rest = x.parent()(pari.polcyclo(family.k))(family.p) // family.r
    rest *= _fast_multiplier(name) if fast else 1
    digits = []
    while rest:
        rest, digit = rest.quo_rem(family.p)
        digits.append(digit)
    denominator = ZZ(pari([d.denominator() for d in digits]).lcm())
    if denominator > 3:
        return None
    centres = [c for c in (0, 1, -1) if (seed - c) % denominator == 0]
    centre = min(centres, key=lambda c: sum(abs(d(c)) for d in digits))
    X, P = PolynomialRing(ZZ, "X, P").gens()
    quotients = ((denominator * (d // (x - centre))).change_ring(ZZ) for d in digits)
    factors = X.parent().sum(q(X) * P**i for i, q in enumerate(quotients)).factor()
    y = z ** ((seed - centre) // denominator * factors.unit())
    for factor, multiplicity in factors:
        for _ in range(multiplicity):
            powers, terms = [y], X.parent()(factor).dict()
            for _ in range(max(j for j, _ in terms)):
                powers.append(powers[-1] ** seed)
            y = small_powers((powers[j].frobenius(i), int(c)) for (j, i), c in terms.items())
    return y * z.frobenius_sum({i: int(d(centre)) for i, d in enumerate(digits)})
