"""Polynomial families: p(x), r(x) and t(x) that give a curve wherever p and r are prime."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from math import gcd, lcm
from typing import Any

from .._sage import ZZ, SageObject, pari
from ..curves.pairing_curve import PairingCurve
from ..curves.paper_families import FREEMAN_K10, LE_LIU_K9, TANAKA_K8
from ..formats.numbers import integer, parse_polynomial, shorten
from ..reference.families import FAMILIES, x
from . import tasks
from .cm import MAX_CLASS_NUMBER, check_class_number, check_discriminant
from .parameters import MAX_K, MAX_P_BITS, Parameters, first_curve
from .polynomials import fixed_divisor, integral_classes
from .search import MAX_TRIALS, SearchError
from .seeds import seeds

_NAMED = FAMILIES | {"le-liu-k9": LE_LIU_K9, "tanaka-k8": TANAKA_K8, "freeman": FREEMAN_K10}
_MAX_FIELD_DEGREE = 96


class Family(SageObject):
    """The family with field size p(x), subgroup order r(x) and trace t(x), checked.

    Each polynomial is over Q: a Sage polynomial, text, or a list of coefficients, lowest first.
    The embedding degree and the discriminant are derived; a given ``k`` is compared. A constant
    factor of all the values of r is removed.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: F = sp.Family("(x-1)^2 (x^4 - x^2 + 1)/3 + x", "x^4 - x^2 + 1", "x + 1"); F
        Family of curves with k = 12, D = -3, rho = 3/2
        sage: sp.Family("(x-1)^2 (x^4 - x^2 + 1)/3 + x", "x^4 - x^2 + 1", "x - 1")
        Traceback (most recent call last):
        ...
        ValueError: r(x) does not divide p(x) + 1 - t(x)
    """

    def __init__(self, p: Any, r: Any, t: Any, k: Any = None, *, name: str | None = None) -> None:
        p, r, t = (parse_polynomial(f, x.parent(), n) for f, n in ((p, "p"), (r, "r"), (t, "t")))
        for f, label in ((p, "p"), (r, "r")):
            if f.degree() < 1 or f.leading_coefficient() < 0 or not f.is_irreducible():
                raise ValueError(
                    f"{label}(x) must be irreducible, with a positive leading coefficient"
                )
        if (p + 1 - t) % r:
            raise ValueError("r(x) does not divide p(x) + 1 - t(x)")
        self._k = _embedding_degree(r, t)
        if k is not None and integer(k, "k") != self._k:
            raise ValueError(f"the embedding degree is {self._k}, not {k}")
        self._D = _discriminant(4 * p - t**2)
        self._classes = integral_classes([p, r, t])
        if not self._classes[1]:
            raise ValueError("p(x), r(x) and t(x) are never integers together")
        r /= fixed_divisor(r, *self._classes)
        for f, label in ((p, "p(x)"), (p * r, "p(x) r(x)")):
            if (divisor := fixed_divisor(f, *self._classes)) > 1:
                raise ValueError(f"{label} is always a multiple of {divisor}")
        self._p, self._r, self._t, self._name = p, r, t, name

    def _repr_(self) -> str:
        name = f" {self._name}" if self._name else ""
        D = "variable D" if self._D is None else f"D = {self._D}"
        return f"Family{name} of curves with k = {self._k}, {D}, rho = {self.rho()}"

    def polynomials(self) -> tuple[Any, Any, Any]:
        """The triple (p(x), r(x), t(x)).

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.family("bn").polynomials()[2]
            6*x^2 + 1
        """
        return self._p, self._r, self._t

    def embedding_degree(self) -> Any:
        """The embedding degree of the family's curves.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.family("kss16").embedding_degree()
            16
        """
        return ZZ(self._k)

    def discriminant(self) -> Any:
        """The CM discriminant; None in a sparse family, where it changes with x.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.family("kss16").discriminant(), sp.family("freeman").discriminant()
            (-4, None)
        """
        return None if self._D is None else ZZ(self._D)

    def rho(self) -> Any:
        """The ratio of the degrees of p and r.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.family("bls24").rho()
            5/4
        """
        return ZZ(self._p.degree()) / self._r.degree()

    def parameters(self, x: Any, r: Any = None) -> Parameters:
        """The numbers (p, t, r, k, D) at x. A given ``r``, prime or not, must divide r(x).

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.family("bn").parameters(1)
            Parameters(p=103, t=7, r=97, k=12, D=-3)
            sage: sp.family("bn").parameters(2)
            Traceback (most recent call last):
            ...
            ValueError: p(x) is not prime at x = 2
        """
        x = integer(x, "x")
        where = f"at x = {shorten(x)}"
        if (x.bit_length() - 1) * self._p.degree() > 2 * MAX_P_BITS:
            raise ValueError(f"p(x) has over {MAX_P_BITS} bits {where}")
        modulus, residues = self._classes
        if x % modulus not in residues:
            raise ValueError(f"p(x), r(x) and t(x) are not all integers {where}")
        p, order, t = (int(f(ZZ(x))) for f in self.polynomials())
        if p < 5 or not tasks.all_prime(p):
            raise ValueError(f"p(x) is {'below 5' if p < 5 else 'not prime'} {where}")
        if r is None and not tasks.all_prime(order):
            raise ValueError(f"r(x) is not prime {where}; to use a divisor of it, give that as r")
        r = order if r is None else integer(r, "r", minimum=2)
        if order % r:
            raise ValueError(f"r does not divide r(x) {where}")
        if not self._is_sound(p, t, r):
            raise ValueError(f"there is no ordinary curve of embedding degree {self._k} {where}")
        return Parameters(p, t, r, self._k, self._D)

    def _is_sound(self, p: int, t: int, r: int) -> bool:
        """Whether the family's identities survive at these values; tiny ones can break them."""
        k = next((k for k in range(1, self._k + 1) if pow(p, k, r) == 1), None)
        return p > 3 and 0 < t * t < 4 * p and (p + 1 - t) % r == 0 and k == self._k

    def curve(
        self, x: Any, r: Any = None, *, max_class_number: Any = MAX_CLASS_NUMBER
    ) -> PairingCurve:
        """The curve with seed x. A given ``r``, prime or not, must divide r(x).

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.family("bls12").curve(-0xd201000000010000)
            sage: C.curve().a6(), C.subgroup_order().nbits()
            (4, 255)
        """
        return self.parameters(x, r).curve(max_class_number)

    def search(
        self,
        p_bits: Any = None,
        *,
        r_bits: Any = None,
        weight: Any = None,
        two_adicity: Any = 0,
        count: Any = 1,
        seed: Any = None,
        workers: Any = None,
        max_trials: Any = MAX_TRIALS,
    ) -> list[Any]:
        """A list of seeds x at which p and r are prime: ``count`` of them, or all there are.

        INPUT:

        - ``p_bits``, ``r_bits`` -- exact sizes; at least one is needed
        - ``weight`` -- the most signed powers of two in x, tried first; ``"any"`` for a random x.
          By default the lowest weights come first, since they make the fastest pairings
        - ``two_adicity`` -- 2 to this power divides r - 1
        - ``seed``, ``workers``, ``max_trials`` -- as for :func:`cocks_pinch`

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: -(2^62 + 2^55 + 1) in sp.family("bn").search(254, weight=3, count=100)
            True
            sage: [x] = sp.family("bls12").search(381, two_adicity=32, seed=1)
            sage: (x^4 - x^2).valuation(2) >= 32
            True
        """
        count = integer(count, "count", minimum=1)
        found, failure = self._seeds(p_bits, r_bits, weight, two_adicity, seed, workers, max_trials)
        if not (xs := [ZZ(x) for x in islice(found, count)]):
            raise SearchError(failure)
        return xs

    def generate(
        self,
        p_bits: Any = None,
        *,
        r_bits: Any = None,
        weight: Any = None,
        two_adicity: Any = 0,
        seed: Any = None,
        workers: Any = None,
        max_trials: Any = MAX_TRIALS,
        max_class_number: Any = MAX_CLASS_NUMBER,
    ) -> PairingCurve:
        """The curve at the first seed that :meth:`search` finds.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.family("bn").generate(p_bits=160, seed=1).subgroup_order().nbits()
            160
        """
        if self._D is not None:
            check_class_number(self._D, max_class_number)
        found, failure = self._seeds(p_bits, r_bits, weight, two_adicity, seed, workers, max_trials)
        return first_curve((self.parameters(x) for x in found), failure, max_class_number)

    def _seeds(
        self, p_bits: Any, r_bits: Any, weight: Any, two_adicity: Any, *controls: Any
    ) -> tuple[Iterator[int], str]:
        """The seeds, and what to say if there are none."""
        if self._D is None:
            raise ValueError(
                "this family is sparse: a random seed has a discriminant out of reach; "
                "see mnt_curve and freeman_curve"
            )
        p, r, t = self.polynomials()
        found = seeds(p, r, self._classes, p_bits, r_bits, weight, two_adicity, *controls)
        wishes = {"p_bits": p_bits, "r_bits": r_bits, "weight": weight, "two_adicity": two_adicity}
        wanted = ", ".join(f"{key}={value}" for key, value in wishes.items() if value)
        name = f"the family {self._name}" if self._name else "this family"
        sound = (x for x in found if self._is_sound(*(int(f(ZZ(x))) for f in (p, t, r))))
        return sound, f"found no seed of {name} with {wanted}"


def _embedding_degree(r: Any, t: Any) -> int:
    power = 1
    for k in range(1, MAX_K + 1):
        if (power := power * (t - 1) % r) == 1:
            return k
    raise ValueError(f"r(x) divides Phi_k(t(x) - 1) for no embedding degree k up to {MAX_K}")


def _discriminant(f: Any) -> int | None:
    """The fundamental D with f = -D y(x)^2, or None if f is not a constant times a square."""
    leading = f.leading_coefficient()
    if leading <= 0 or f.degree() % 2:
        raise ValueError("4 p(x) - t(x)^2 must be positive for large |x|, by Hasse's bound")
    if not (f / leading).is_square():
        return None
    constant = leading.numerator() * leading.denominator()
    if constant.nbits() > 150:
        raise ValueError("the leading coefficient of 4 p(x) - t(x)^2 is too large to factor")
    return check_discriminant(int(pari(-constant).coredisc()))


def family_names() -> list[str]:
    """The names that :func:`family` accepts.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: sp.family_names()
        ['bn', 'bls12', 'bls24', 'bls48', 'kss16', 'kss18', 'le-liu-k9', 'tanaka-k8', 'freeman']
    """
    return list(_NAMED)


def family(name: str) -> Family:
    """A published family, by name.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: sp.family("kss18")
        Family kss18 of curves with k = 18, D = -3, rho = 4/3
    """
    key = str(name).strip().lower().replace("_", "-")
    if key not in _NAMED:
        raise ValueError(f"unknown family {name!r}; the families are {', '.join(_NAMED)}")
    return Family(_NAMED[key].p, _NAMED[key].r, _NAMED[key].t, name=key)


def brezing_weng(k: Any, D: Any) -> Family:
    """A Brezing-Weng family with embedding degree k > 2 and discriminant D.

    Here r(x) is the cyclotomic polynomial of the first multiple of lcm(k, |D|) that gives a family,
    so that Q[x]/r holds both sqrt(D) and the k-th roots of unity. The Cocks-Pinch recipe is run
    there with each root of unity, and the p(x) of least degree is kept.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: F = sp.brezing_weng(10, -4); F
        Family of curves with k = 10, D = -4, rho = 3/2
        sage: F.generate(r_bits=128, seed=1).embedding_degree()
        10
    """
    k, D = integer(k, "k", 3, MAX_K), int(pari(check_discriminant(D)).coredisc())
    levels = [n * lcm(k, -D) for n in (1, 2, 3, 4)]
    levels = [n for n in levels if n < 1000 and pari(n).eulerphi() <= _MAX_FIELD_DEGREE]
    for lifts in ([0], [0, 1, -1, 2, -2]):  # adding multiples of r to t or y makes rho = 2
        for level in levels:
            r = x.parent()(pari.polcyclo(level))
            root = sum(ZZ(D).kronecker(a) * x ** (a * level // -D) for a in range(-D))  # Gauss
            traces = [(x ** (i * level // k) + 1) % r for i in range(k) if gcd(i, k) == 1]
            pairs = [
                (t + i * r, (t - 2) * root / D % r + j * r / divisor)
                for t, divisor, i, j in product(traces, (1, D), lifts, lifts)
            ]
            for t, y in sorted(pairs, key=lambda pair: max(f.degree() for f in pair)):
                with suppress(ValueError):  # p(x) is reducible, or takes no prime values
                    return Family((t**2 - D * y**2) / 4, r, t, k)
    raise ValueError(
        f"no Brezing-Weng family with k = {k} and D = {D} has r(x) of degree up to "
        f"{_MAX_FIELD_DEGREE}; cocks_pinch takes any k and D"
    )
