"""A curve with its three groups and its pairings."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from os import cpu_count
from typing import Any, Self
from weakref import WeakValueDictionary

from .._kernels import core
from .._sage import ZZ, latex
from ..fields.bridge import bridge
from ..pairings import registry
from ..pairings.algorithm import Algorithm, Case, Lifted
from ..pairings.arguments import integer
from ..pairings.equations import Equation
from ..pairings.setting import Setting
from ..reference import jacobian, miller
from . import counts, definition, lifting
from .construction import elliptic_setting
from .encodings import Codec, PointCodec
from .errors import DegenerateCurveError
from .groups import CurveElement, CurveGroup
from .structure import CurveStructure
from .subgroups import subgroups
from .target_group import TargetGroup

# Equal curves share their groups, so that their elements mix.
_FIRST_BUILT: WeakValueDictionary[str, "PairingCurve"] = WeakValueDictionary()


class PairingCurve(CurveStructure):
    """An elliptic curve E over a finite field, with a subgroup order r.

    It finds the embedding degree, a sparse tower, a twist and generators. ``order`` is #E, which
    spares a point count. The other arguments fix what would otherwise be chosen, in the forms that
    ``tower()``, ``twist()``, ``ate_vector()`` and ``definition()`` return. A ``twist`` of degree 1
    holds G2 over the whole extension field, even where there is a distortion map.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: C = sp.PairingCurve(EllipticCurve(GF(103), [0, 5]), 97); C
        Pairing curve y^2 = x^3 + 5 over GF(103), with r = 97 and k = 12
        sage: P, Q = C.G1().gen(), C.G2().gen()
        sage: C.pairing(3 * P, 5 * Q) == C.pairing(P, Q)^15 != C.GT().one()
        True
        sage: sp.PairingCurve(EllipticCurve(GF(11), [2, 7]), 7)
        Traceback (most recent call last):
        ...
        DegenerateCurveError: the Tate pairing is degenerate on G1 x G2: ...
    """

    _kind = "elliptic"

    def __init__(
        self, E: Any, r: Any, order: Any = None, *, tower: Any = None, twist: Any = None,
        generators: Any = None, ate_vector: Any = None, name: str | None = None,
    ) -> None:  # fmt: skip
        if not hasattr(E, "a_invariants"):
            raise TypeError(
                f"expected an elliptic curve, not {E!r}; for a Jacobian see supersingular_curve"
            )
        field = bridge(E.base_ring())
        invariants = [field.number(a) for a in E.a_invariants()]
        self._build(
            elliptic_setting(field, invariants, r, order, tower, twist, ate_vector),
            generators,
            name,
        )

    @classmethod
    def _from_setting(
        cls, setting: Setting, generators: Any = None, name: str | None = None
    ) -> Self:
        curve = cls.__new__(cls)
        curve._build(setting, generators, name)
        return curve

    def _build(self, setting: Setting, generators: Any, name: str | None) -> None:
        if name is not None and not isinstance(name, str):
            raise TypeError(f"the name must be a string, not {name!r}")
        self._setting, self._name = setting, name
        first, second = subgroups(setting)
        self._G1 = CurveGroup(self, "G1", first)
        self._G2 = self._G1 if second is first else CurveGroup(self, "G2", second)
        self._GT = TargetGroup(self)
        self._set_generators(generators)
        self._key = repr(definition.describe(self))
        twin = _FIRST_BUILT.setdefault(self._key, self)
        self._setting, self._G1, self._G2, self._GT = twin._setting, twin._G1, twin._G2, twin._GT
        self._case, self._chosen = twin._case, twin._chosen
        if name and not twin._name:
            twin._group_label = name

    _group_label: str | None = None

    def _set_generators(self, generators: Any) -> None:
        """Take the given generators, or hash to a pair with a non-trivial pairing."""
        first, second = self._G1._subgroup, self._G2._subgroup
        for attempt in count():
            if generators is not None:
                definition.read_generators(self, generators)
            else:
                first.generator = first.find_generator(b"G1" + bytes(attempt))
                if second is not first:
                    second.generator = second.find_generator(b"G2" + bytes(attempt))
            self._case = Case(self._setting, first.generator, second.generator)
            self._chosen: dict[str | None, tuple[Algorithm, core.Pairing]] = {}
            if first.generator != first.identity and second.generator != second.identity:
                if self._setting.k > 1 and self._setting.has_prime_order:
                    return
                if self.pairing(self._G1.gen(), self._G2.gen()) != self._GT.one():
                    return
            if generators is not None or attempt == 64:
                raise DegenerateCurveError(
                    "the Tate pairing is degenerate: it is 1 on the generators"
                )

    def _point_codec(self, equation: Equation) -> Codec:
        return PointCodec(equation)

    def _title(self) -> str:
        if label := self._name or self._group_label:
            return label
        s = self._setting
        f, h = (self._G1._sage.polynomial(side) for side in (s.curve.f, s.curve.h))
        left = "y^2" if not h else "y^2 + y" if h == 1 else f"y^2 + ({h})*y"
        size = f"{s.base.p}^{s.base.degree}".removesuffix("^1")
        return f"{left} = {f} over GF({size})"

    def _repr_(self) -> str:
        r = self.subgroup_order()
        size = f"r = {r}" if r.nbits() <= 64 else f"r of {r.nbits()} bits"
        return f"Pairing curve {self._title()}, with {size} and k = {self._setting.k}"

    def _latex_(self) -> str:
        return str(latex(self.curve()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PairingCurve) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __reduce__(self) -> Any:
        return definition.from_definition, (self.definition(),)

    def definition(self) -> dict[str, Any]:
        """Plain data that fixes the curve, its tower and its generators; see ``from_definition``.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.named_curve("bn254")
            sage: sp.from_definition(C.definition()) == C
            True
        """
        labels = {"name": self._name, "large_prime": self._large_prime}
        return definition.describe(self) | {key: value for key, value in labels.items() if value}

    # Arguments

    def _lower(self, group: CurveGroup, point: Any) -> bytes:
        """The words in ``group`` of a Sage point over the extension field."""
        s = self._setting
        words = self._whole.from_sage(point) if s.genus == 1 else None
        if words is None:
            raise ValueError(f"the element is over a field that does not belong to {self._title()}")
        is_rational = not any(
            c[s.base.size :].strip(b"\0") for (c,) in filter(None, s.whole.parts(words))
        )
        return lifting.lower(s, words, group is self._G2 and not (s.distortion and is_rational))

    def _words(self, P: Any, Q: Any) -> tuple[bytes, bytes]:
        G1, G2 = self._G1, self._G2
        if isinstance(P, CurveElement) and isinstance(Q, CurveElement):
            if P.parent() is G1 and Q.parent() is G2:
                return P._words, Q._words
            if P.parent() is G2 and Q.parent() is G1:
                raise TypeError("the arguments are in the order (G2, G1): swap them")
        return G1(P)._words, G2(Q)._words

    def lift(self, P: Any, Q: Any) -> tuple[Any, Any]:
        """P and Q over ``extension_field()``, with Q untwisted or distorted: ready for Sage's methods.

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
        """The names of the algorithms that apply. ``"tate"`` also names the fastest with that value.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: sp.named_curve("genus2-103").algorithms()
            ['eta-t', 'eta-t-to-tate', 'eta', 'bkls', 'cantor-miller']
        """
        return list(registry.applicable(self._case))

    def tate_exponent(self, algorithm: str | None = None) -> Any:
        """The e in [0, r) with ``pairing(P, Q, algorithm) == tate_pairing(P, Q)^e``, from a formula.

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
        if s.genus > 1:
            return self.tate_pairing(P, Q) ** pow(s.eigenvalue_defects[1], -1, s.r)
        words = registry.weil_value(Case(s, *self._words(P, Q)))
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
            sage: C.pairings([(n * P, Q) for n in range(4)], threads=2) == [C.GT().gen()^n for n in range(4)]
            True
        """
        chosen, kernel = self._choose(algorithm)
        words = [self._words(*_pair(pair)) for pair in pairs]
        workers = cpu_count() or 1 if threads is None else integer(threads, "threads", 1)
        size = min(len(words) // (8 * workers) + 1, 32)
        pool = ThreadPoolExecutor(workers)
        try:
            chunks = pool.map(
                kernel.each, (words[i : i + size] for i in range(0, len(words), size))
            )
            values = [value for chunk in chunks for value in chunk]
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
        is_second = G2 is not G1 and isinstance(fixed, CurveElement) and fixed.parent() is G2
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
            sage: C.compressed_pairing(P, P, "eta", form="torus") == C.pairing(P, P, "eta").compress()
            True
        """
        if form not in ("trace", "torus"):
            raise ValueError(f"unknown form {form!r}; choose 'trace' or 'torus'")
        s, GT, (chosen, kernel) = self._setting, self._GT, self._choose(algorithm)
        shortcut = (
            chosen.name == "eta" if form == "torus" else s.k == 2 and kernel.power is not None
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
            sage: counts = sp.named_curve("le-liu-k12").count_operations("miller-fraction", loop_length=2^10)
            sage: counts["loop"]["full"]
            {'inversions': 1, 'multiplications': 21, 'squarings': 20}
        """
        length = None if loop_length is None else integer(loop_length, "loop_length", 2)
        return counts.count(self._case, self._choose(algorithm)[0], length)

    # Checks and files

    def verify(self, proof: bool = False) -> Any:
        """A printable report of checks, true when all hold. ``proof`` proves the primes.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: bool(sp.named_curve("bn254").verify())
            True
        """
        from .verification import verify_curve

        return verify_curve(self, proof)

    def security(self) -> Any:
        """The cost of the logarithms in the curve and in the field: published, or estimated.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: "broken" in str(sp.named_curve("ss3-97").security())
            True
        """
        from .security import security

        return security(self)

    def summary(self) -> Any:
        """What implementers derive by hand: twist, tower, Frobenius constants, cofactors, GLV basis.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: "twist" in str(sp.named_curve("bn254").summary())
            True
        """
        from .summary import summary

        return summary(self)

    def write(self, path: Any, format: str | None = None, overwrite: bool = False) -> None:
        """Write the curve as JSON, a PBC ``.param`` file, or a GP or Sage script; see ``load_curve``.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C, path = sp.named_curve("bn254"), os.path.join(tmp_dir(), "curve.json")
            sage: C.write(path)
            sage: sp.load_curve(path) == C
            True
        """
        from .storage import write_curve

        write_curve(self, path, format, overwrite)


def _pair(pair: Any) -> tuple[Any, Any]:
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise TypeError(f"expected pairs (P, Q), not {pair!r}")
    return pair[0], pair[1]


class MillerValue:
    """The output of a Miller loop, before the final power. See ``PairingCurve.miller_value``."""

    def __init__(self, curve: PairingCurve, words: bytes, power: core.Map | None) -> None:
        self._curve, self._words, self._power = curve, words, power

    def field_element(self) -> Any:
        """The value in ``C.extension_field()``."""
        return self._curve._whole.element(self._words)

    def reduce(self) -> Any:
        """The pairing, in GT."""
        return self._curve.GT()._wrap(self._power(self._words) if self._power else self._words)
