"""The pairings of a ``PairingCurve``: what the curve computes, as opposed to what it is."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from typing import Any

from .._kernels import core
from .._sage import ZZ
from .._threads import guarding_pari
from ..pairings import registry
from ..pairings.algorithm import Algorithm, Case, Lifted
from ..pairings.arguments import integer
from ..pairings.eta_algorithms import torus_power
from ..pairings.miller_algorithms import WEIL
from ..pairings.weil import weil_by_loops
from ..reference import jacobian, miller
from . import counts, lifting
from .groups import CurveElement
from .structure import CurveStructure


class CurvePairings(CurveStructure):
    _case: Case  # the generators
    _chosen: dict[str | None, tuple[Algorithm, core.Pairing]]

    # Arguments

    def _words(self, P: Any, Q: Any) -> tuple[bytes, bytes]:
        G1, G2 = self._G1, self._G2
        if isinstance(P, CurveElement) and isinstance(Q, CurveElement):
            if P.parent() is G1 and Q.parent() is G2:
                return P._words, Q._words
            if P.parent() is G2 and Q.parent() is G1:
                raise TypeError("the arguments are in the order (G2, G1): swap them")
        return G1(P)._words, G2(Q)._words

    def lift(self, P: Any, Q: Any) -> tuple[Any, Any]:
        """P and Q over ``extension_field()``, with Q untwisted or distorted, for Sage's methods.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.named_curve("scott-nss-512"); P, Q = C.G1().gen(), C.G2().gen()
            sage: A, B = C.lift(P, Q)
            sage: A.tate_pairing(B, C.subgroup_order(), 2) == C.tate_pairing(P, Q).field_element()
            True
        """
        return self._lift(*self._words(P, Q))

    def _lift(self, P: bytes, Q: bytes) -> tuple[Any, Any]:
        s, whole = self._setting, self._whole
        return lifting.lift(s, whole, P, False), lifting.lift(s, whole, Q, True)

    # Algorithms

    def _choose(self, name: str | None) -> tuple[Algorithm, core.Pairing]:
        try:
            return self._chosen[name]
        except (KeyError, TypeError):
            case = self._case
            algorithm = registry.default(case) if name is None else registry.by_name(case, name)
            return self._chosen.setdefault(name, (algorithm, algorithm.kernel(case)))

    def _exceptional(self, algorithm: Algorithm, P: bytes, Q: bytes) -> bytes:
        """The value when a line of the loop vanishes, which needs dependent or tiny groups."""
        s = self._setting
        exponent = s.exponent * (algorithm.exponent(self._case) % s.r)
        value = (miller if s.genus == 1 else jacobian).tate_pairing(
            *self._lift(P, Q), s.r, exponent
        )
        return self._whole.coordinate(value)

    def _reference(self, P: Any, Q: Any, algorithm: str | None = None) -> Any:
        """The value in the extension field by the algorithm's readable twin."""
        case = Case(self._setting, *self._words(P, Q))
        return self._choose(algorithm)[0].reference(
            Lifted(case, *self.lift(P, Q), self._whole.element)
        )

    def algorithms(self) -> list[str]:
        """The algorithms that apply. ``"tate"`` also names the fastest with that value.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("genus2-103").algorithms()
            ['eta-t', 'eta-t-to-tate', 'eta', 'bkls', 'cantor-miller']
        """
        return list(registry.applicable(self._case))

    def tate_exponent(self, algorithm: str | None = None) -> Any:
        """The e in [0, r) with ``pairing(P, Q, algorithm) == tate_pairing(P, Q)^e``, by formula.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("scott-nss-512-87").tate_exponent("scott-2")
            73
        """
        return ZZ(self._choose(algorithm)[0].exponent(self._case) % self._setting.r)

    def pairing(self, P: Any, Q: Any, algorithm: str | None = None) -> Any:
        """The pairing of P in G1 and Q in G2, in GT. Sage's points are accepted too.

        The default is eta_T on the two elliptic BGOS families, the optimal ate pairing on ordinary
        prime-field curves with k > 2 and prime r, and otherwise the Tate pairing.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.named_curve("bls12-381"); P, Q = C.G1().gen(), C.G2().gen()
            sage: C.pairing(P, Q, algorithm="optimal-ate-fast") == C.pairing(P, Q)^3
            True
            sage: C.pairing(Q, P)
            Traceback (most recent call last):
            ...
            TypeError: the arguments are in the order (G2, G1): swap them
        """
        chosen, kernel = self._choose(algorithm)
        P, Q = self._words(P, Q)
        GT = self._GT
        return GT.element_class(GT, kernel(P, Q) or self._exceptional(chosen, P, Q))

    def tate_pairing(self, P: Any, Q: Any) -> Any:
        """The reduced Tate pairing, in GT.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.named_curve("ss2-239"); P = C.G1().gen()
            sage: C.pairing(P, P) == C.tate_pairing(P, P)^C.tate_exponent()
            True
        """
        return self.pairing(P, Q, "tate")

    def weil_pairing(self, P: Any, Q: Any) -> Any:
        """The Weil pairing, in GT.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.PairingCurve(EllipticCurve(GF(59), [1, 0]), 5)
            sage: C.weil_pairing([25, 30], [25, 30])
            [46, 56]
        """
        s = self._setting
        obstacle = WEIL(self._case) if s.genus == 1 else None
        if obstacle is None:  # a power of the Tate pairing
            return self.tate_pairing(P, Q) ** pow(s.eigenvalue_defects[1], -1, s.r)
        words = weil_by_loops(Case(s, *self._words(P, Q)))
        return self._GT._wrap(
            words or self._whole.coordinate(miller.weil_pairing(*self.lift(P, Q), s.r))
        )

    def pairing_product(self, pairs: Iterable[Any], algorithm: str | None = None) -> Any:
        """The product of the pairings of several pairs (P, Q), with one final power.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.named_curve("bn254"); P, Q = C.G1().gen(), C.G2().gen()
            sage: C.pairing_product([(6 * P, Q), (-2 * P, 3 * Q)]).is_one()
            True
        """
        chosen, kernel = self._choose(algorithm)
        words = [self._words(*_pair(pair)) for pair in pairs]
        if value := kernel.product(words):
            return self._GT._wrap(value)
        return self._GT.prod(
            self._GT._wrap(kernel(*pair) or self._exceptional(chosen, *pair)) for pair in words
        )

    def pairings(
        self, pairs: Iterable[Any], algorithm: str | None = None, threads: int | None = None
    ) -> list[Any]:
        """The pairing of each pair (P, Q), spread over ``threads`` threads: by default one a core.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.named_curve("bn254"); P, Q = C.G1().gen(), C.G2().gen()
            sage: values = C.pairings([(n * P, Q) for n in range(4)], threads=2)
            sage: values == [C.GT().gen()^n for n in range(4)]
            True
        """
        chosen, kernel = self._choose(algorithm)
        words = [self._words(*_pair(pair)) for pair in pairs]
        workers = cpu_count() or 1 if threads is None else integer(threads, "threads", 1)
        size = min(len(words) // (32 * workers) + 1, 32)  # short tasks end together
        chunks = (words[i : i + size] for i in range(0, len(words), size))
        with guarding_pari():
            pool = ThreadPoolExecutor(workers)
            try:
                values = [value for chunk in pool.map(kernel.each, chunks) for value in chunk]
            finally:
                pool.shutdown(cancel_futures=True)
        return [
            self._GT._wrap(value or self._exceptional(chosen, *pair))
            for value, pair in zip(values, words, strict=True)
        ]

    def precompute(self, fixed: Any, algorithm: str | None = None) -> Callable[[Any], Any]:
        """The pairing as a function of one argument, for a ``fixed`` element of G1 or of G2.

        The lines of the loop are stored if it walks along the fixed element: G2 for the ate
        pairings, and G1 for the Tate pairing of large characteristic. Otherwise nothing is saved.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.named_curve("bn254"); P, Q = C.G1().gen(), C.G2().gen()
            sage: C.precompute(P)(Q) == C.precompute(Q)(P) == C.pairing(P, Q)
            True
        """
        chosen, kernel = self._choose(algorithm)
        G1, G2 = self._G1, self._G2
        if isinstance(fixed, CurveElement):
            is_second = G2 is not G1 and fixed.parent() is G2
        else:
            is_second = fixed not in G1 and fixed in G2
        words, other_group = (G2 if is_second else G1)(fixed)._words, G1 if is_second else G2
        table = kernel.fix(words) if kernel.swap == is_second else None

        def pairing(other: Any) -> Any:
            variable = other_group(other)._words
            pair = (variable, words) if is_second else (words, variable)
            value = table(variable) if table else kernel(*pair)
            return self._GT._wrap(value or self._exceptional(chosen, *pair))

        return pairing

    def miller_value(self, P: Any, Q: Any, algorithm: str | None = None) -> "MillerValue":
        """The Miller loop alone. ``reduce()`` applies the final power.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.named_curve("tanaka-k8"); P, Q = C.G1().gen(), C.G2().gen()
            sage: f = C.miller_value(P, Q, "le-liu")
            sage: f.field_element() == sp.miller_function(*C.lift(P, Q), C.subgroup_order())
            True
            sage: f.reduce() == C.tate_pairing(P, Q)
            True
        """
        chosen, kernel = self._choose(algorithm)
        words = chosen.kernel(self._case, final_power=False)(*self._words(P, Q))
        if words is None:
            raise ZeroDivisionError("a line of the loop vanishes at these arguments")
        return MillerValue(self, words, kernel.power)

    def compressed_pairing(
        self, P: Any, Q: Any, algorithm: str | None = None, form: str = "trace"
    ) -> Any:
        """``pairing(...).trace()``, or with ``form="torus"``, ``pairing(...).compress()``.

        Two cases are cheaper than that. For k = 2 the trace comes straight from a Lucas sequence
        (Scott). The torus form of ``"eta"`` needs no final power (Granger, Page and Stam).

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.named_curve("ss2-239"); P = C.G1().gen()
            sage: z = C.pairing(P, P, "eta")
            sage: C.compressed_pairing(P, P, "eta", form="torus") == z.compress()
            True
        """
        if form not in ("trace", "torus"):
            raise ValueError(f"unknown form {form!r}; choose 'trace' or 'torus'")
        s, GT, (chosen, kernel) = self._setting, self._GT, self._choose(algorithm)
        shortcut = (
            chosen.power is torus_power
            if form == "torus"
            else s.k == 2 and kernel.power is not None
        )
        if shortcut and (f := chosen.kernel(self._case, final_power=False)(*self._words(P, Q))):
            if form == "torus":
                return s.tower.coordinates(b"".join(GT._torus(2).compress_class(f)))
            return GT._trace(s.top.div(s.top.conjugate(f), f))._power((s.q + 1) // s.r)
        value = self.pairing(P, Q, algorithm)
        return value.trace() if form == "trace" else value.compress()

    def count_operations(
        self, algorithm: str | None = None, *, loop_length: Any = None
    ) -> counts.Counts:
        """The field operations of one pairing, counted by running it.

        ``loop_length`` replaces r in a Tate or Weil loop, to isolate the cost of a kind of step.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.named_curve("le-liu-k12")
            sage: counts = C.count_operations("miller-fraction", loop_length=2^10)
            sage: counts["loop"]["full"]
            {'inversions': 1, 'multiplications': 21, 'squarings': 20}
        """
        length = None if loop_length is None else integer(loop_length, "loop_length", 2)
        return counts.count(self._case, self._choose(algorithm)[0], length)


def _pair(pair: Any) -> tuple[Any, Any]:
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise TypeError(f"expected pairs (P, Q), not {pair!r}")
    return pair[0], pair[1]


class MillerValue:
    """The output of a Miller loop, before the final power. See ``PairingCurve.miller_value``."""

    def __init__(self, curve: CurveStructure, words: bytes, power: core.Map | None) -> None:
        self._curve, self._words, self._power = curve, words, power

    def __repr__(self) -> str:
        return f"Miller value {self._curve._setting.tower.coordinates(self._words)}"

    def field_element(self) -> Any:
        """The value in ``C.extension_field()``.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.PairingCurve(EllipticCurve(GF(59), [1, 0]), 5)
            sage: C.miller_value([25, 30], [25, 30]).field_element()^((59^2 - 1) / 5)
            40*w + 42
        """
        return self._curve._whole.element(self._words)

    def reduce(self) -> Any:
        """The pairing, in GT.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.PairingCurve(EllipticCurve(GF(59), [1, 0]), 5)
            sage: C.miller_value([25, 30], [25, 30]).reduce()
            [42, 40]
        """
        return self._curve.GT()._wrap(self._power(self._words) if self._power else self._words)
