"""Barreto, Kim, Lynn and Scott: the Tate pairing on supersingular curves, BLS and IBE."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from math import log
from random import Random
from typing import Any

from .._kernels import core
from .._sage import GF, ZZ, EllipticCurve, PolynomialRing
from ..curves.catalogue import named_curve
from ..curves.pairing_curve import PairingCurve
from ..fields.bridge import bridge
from ..fields.roots import square_root
from ..protocols.bls import BLS
from ..protocols.ibe import BasicIdent
from ..reference import variants
from .comparators import COMPARATORS, Scheme
from .measuring import arguments, require
from .orders import counted_order
from .tables import Claim, Findings, Row, agreement, exact, faster, ratio_claim
from .timing import Call, Cell, pairings, timed

SOURCE = "Barreto, Kim, Lynn and Scott, Efficient algorithms for pairing-based cryptosystems (2002)"
_MACHINE = "Pentium III, 1 GHz, with MIRACL"
_PRIMES = [m for m in range(5, 200) if ZZ(m).is_prime()]


def _prime_order(p: int, b: int) -> Any:
    return EllipticCurve(GF(p), [1 - b, b]).cardinality()


def _order_and_degree(name: str, formula: str, k: int, cases: list[Any]) -> Iterator[Row]:
    """Each case is (q, the counted order, the values of the formula)."""
    misfits = sum(order not in values for _, order, values in cases)
    measured = f"wrong on {misfits} curves" if misfits else formula
    yield exact(f"{name}: order", formula, measured, f"{len(cases)} curves")
    degrees = {next(j for j in range(1, order) if pow(q, j, order) == 1) for q, order, _ in cases}
    yield exact(f"{name}: k", k, ", ".join(map(str, sorted(degrees))))


def table_1(quick: bool) -> Findings:
    rows: list[Row] = []
    for b, name, modulus in ((0, "y^2 = x^3 + x", 4), (1, "y^2 = x^3 + 1", 3)):
        cases = [(p, _prime_order(p, b), [p + 1]) for p in _PRIMES if (p + 1) % modulus == 0]
        rows += _order_and_degree(f"{name}, p = {modulus - 1} mod {modulus}", "p + 1", 2, cases)
    for p, name, constants in (
        (2, "y^2 + y = x^3 + x + b", (0, 1)),
        (3, "y^2 = x^3 - x + b", (1, -1)),
    ):
        cases = [
            (p**m, counted_order(p, 1, m, b), [p**m + 1 + e * p ** ((m + 1) // 2) for e in (1, -1)])
            for m, b in product(_PRIMES, constants)
        ]
        formula = f"{p}^m + 1 +- {p}^((m+1)/2)"
        rows += _order_and_degree(f"{name}, GF({p}^m)", formula, 2 * p, cases)
    offered = (p for p in _PRIMES if p % 3 == 2 or p % 4 == 3)
    wrong = [
        f"E(1,{b}) has {n} points over GF({p})"
        for p, b in product(offered, (0, 1))
        if (n := _prime_order(p, b)) != p + 1
    ]
    return Findings(
        "Supersingular curves, their orders and embedding degrees",
        "Points are counted for every prime p, or prime m, from 5 to 199, and for both b. "
        "k is the order of q modulo the number of points.",
        rows,
        [
            agreement("The curves have the stated orders and embedding degrees", rows),
            Claim("Either congruence on p suits either curve", not wrong, "; ".join(wrong[:2])),
        ],
    )


_SOUND = "distorts; denominators drop"


def _behaviour(
    p: int, m: int, k: int, invariants: list[int], maps: Callable[[Any], list[Any]]
) -> set[str]:
    """What each map does to a point of the largest prime order. ``maps`` takes a root finder."""
    K = GF(p ** (m * k), "z")
    E, ring = EllipticCurve(K, invariants), PolynomialRing(K, "X")
    order = EllipticCurve(GF(p**m, "y"), invariants).cardinality()
    r, rational = (
        order.factor()[-1][0],
        K.multiplicative_generator() ** ((K.order() - 1) // (p**m - 1)),
    )
    points = (point for i in range(p**m) for point in E.lift_x(rational**i, all=True))
    P = next(R for A in points if A[1] ** p**m == A[1] and (R := order // r * A))
    found = set()
    for phi in maps(lambda *f: ring(list(f)).roots(multiplicities=False)):
        image = phi(P[0], P[1])
        if not E.is_on_curve(*image):
            found.add("leaves the curve")
        elif (tate := P.tate_pairing(Q := E(image), r, k, p**m)) == 1:
            found.add("distorts nothing")
        elif variants.bkls(P, Q, r) ** ((K.order() - 1) // r) == tate:
            found.add(_SOUND)
        else:
            found.add("distorts; denominators matter")
    return found


def _binary_behaviour(*condition: int) -> set[str]:
    """For each root s of the polynomial with these coefficients."""

    def maps(roots: Any) -> list[Any]:
        pairs = [(s, t) for s in roots(*condition) for t in roots(s**6 + s**2, 1, 1)]
        return [lambda x, y, s=s, t=t: (x + s**2, y + s * x + t) for s, t in pairs]

    return set().union(*(_behaviour(2, 11, 4, [0, 0, 1, 1, b], maps) for b in (0, 1)))


def table_2(quick: bool) -> Findings:
    def flips(roots: Any, shifts: list[Any]) -> list[Any]:
        pairs = product(shifts, roots(1, 0, 1))
        return [lambda x, y, rho=rho, i=i: (rho - x, i * y) for rho, i in pairs]

    def ternary(b: int) -> set[str]:
        return _behaviour(3, 5, 6, [-1, b], lambda roots: flips(roots, roots(-b, -1, 0, 1)))

    def rotations(roots: Any) -> list[Any]:
        return [lambda x, y, zeta=zeta: (zeta * x, y) for zeta in roots(1, 1, 1)]

    def row(label: str, found: set[str], published: str = _SOUND) -> Row:
        return exact(label, published, ", or ".join(sorted(found)))

    rows = [
        row("E(1,0): (-x, iy)", _behaviour(1019, 1, 2, [1, 0], partial(flips, shifts=[0]))),
        row("E(2,b): (x + s^2, y + sx + t)", _binary_behaviour(1, 1, 1)),
        row("E(3,b): (-x + r_b, iy)", ternary(1) | ternary(-1)),
    ]
    omitted, printed = _behaviour(1019, 1, 2, [0, 1], rotations), _binary_behaviour(0, 1, 0, 0, 1)
    return Findings(
        "Distortion maps, and the denominators that they remove",
        "In plain Sage, over GF(1019), GF(2^11) and GF(3^5), for both b and every choice of the "
        "constants, with s^2 = s + 1: the loop without denominators against Sage's Tate pairing.",
        rows,
        [
            agreement("With these maps the denominators can be discarded (Theorem 3)", rows),
            Claim(
                "The printed condition s^4 + s = 0 is enough",
                printed == {_SOUND},
                f"depending on s: {', or '.join(sorted(printed))}",
            ),
            Claim(
                "E(1,1) is rightly left out",
                _SOUND not in omitted,
                f"(zeta x, y) {', or '.join(sorted(omitted))}",
            ),
        ],
    )


def table_3(quick: bool) -> Findings:
    ternary, binary, prime = map(named_curve, ("ss3-97", "ss2-271", "bkls-512"))
    P, Q = arguments(prime)
    stored = partial(prime.precompute(P, "bkls"), Q)
    require(stored() == prime.pairing(P, Q, "miller-fraction"), "the preprocessed pairing")
    cells = {
        "ternary": Cell("GF(3^97)", 26.2, pairings(ternary, "bkls", quick)),
        "binary": Cell("GF(2^271)", 23.0, pairings(binary, "bkls", quick)),
        "prime": Cell("GF(p), 512 bits", 20.0, pairings(prime, "bkls", quick)),
        "stored": Cell("GF(p), with preprocessing", 8.6, [stored]),
        "doubling": Cell("GF(3^97), by doubling", None, pairings(ternary, "bkls-affine", quick)),
    }
    t = timed(cells, "ms", quick)
    doubling = t.pop("doubling")
    return Findings(
        "Times of the Tate pairing",
        "The paper's loops, with the final power: tripling in characteristic 3, and a Solinas "
        "order over GF(p). The faster eta_T pairing came later, and is not used here.",
        list(t.values()),
        [
            faster("Preprocessing speeds up the pairing", {"": (t["stored"], t["prime"])}),
            faster("GF(2^271) is faster than GF(3^97)", {"": (t["binary"], t["ternary"])}),
            faster(
                "GF(p) is faster than both small characteristics",
                {f"against {t[key].label}": (t["prime"], t[key]) for key in ("binary", "ternary")},
            ),
            faster(
                "In characteristic 3, tripling along the group order beats doubling (section 5.1)",
                {"": (t["ternary"], doubling)},
            ),
        ],
        _MACHINE,
        [doubling],
    )


class _WithAlgorithm(PairingCurve):
    """A named curve whose default pairing is another algorithm, for the protocols to run on."""

    def __init__(self, name: str, algorithm: str | None) -> None:
        self.__dict__.update(named_curve(name).__dict__)
        self._algorithm = algorithm

    def _choose(self, name: str | None) -> Any:
        return super()._choose(name or self._algorithm)


def _messages(quick: bool) -> list[bytes]:
    """Several, since the time to hash to a curve depends on the message."""
    return [b"message %d" % i for i in range(2 if quick else 8)]


def _bls(name: str, algorithm: str | None) -> Scheme:
    bls = BLS(_WithAlgorithm(name, algorithm), x_only=True)
    secret, public = bls.keygen()
    verify = bls.verifier(public, precompute=False)
    return Scheme(partial(bls.sign, secret), verify, f"our kernels; {name}")


def _signature_calls(scheme: Scheme, quick: bool) -> tuple[list[Call], list[Call]]:
    signed = [(message, scheme.sign(message)) for message in _messages(quick)]
    for message, signature in signed:
        valid = scheme.verify(message, signature) and not scheme.verify(b"other", signature)
        require(valid, f"the signature scheme on {scheme.note}")
    signing: list[Call] = [partial(scheme.sign, message) for message, _ in signed]
    return signing, [partial(scheme.verify, *pair) for pair in signed]


def _tripling(quick: bool) -> tuple[list[Row], list[Claim]]:
    C = named_curve("ss3-97")
    P, n = arguments(C)[0], Random(0).randrange(int(C.subgroup_order()))
    calls = {name: partial(P.multiply, n, name) for name in ("triple-and-add", "double-and-add")}
    require(all(call() == n * P for call in calls.values()), "a scalar multiple")
    cells = {name: Cell(f"n P over GF(3^97): {name}", None, [f]) for name, f in calls.items()}
    tripling, doubling = timed(cells, "ms", quick).values()
    text = "Triple-and-add is much faster than double-and-add: twice, at least (section 3.1)"
    return [tripling, doubling], [ratio_claim(text, {"": (tripling, doubling)}, high=0.5)]


def _square_roots(quick: bool) -> tuple[list[Row], list[Claim]]:
    degrees, cells = (97, 163, 509), {}
    for m in degrees:
        F = bridge(named_curve(f"ss3-{m}").base_field()).arithmetic
        root = F.from_number(Random(m).randrange(F.order))
        a, units = F.mul(root, root), core.Units(F.kernel, None, None)
        methods: dict[str, Call] = {
            "recurrence": partial(square_root, F, a),
            "plain power": partial(units.combine, [a], [(F.order + 1) // 4], 1),
        }
        for name, call in methods.items():
            require(call() in (root, F.neg(root)), f"the square root by the {name}")
            cells[name, m] = Cell(f"square root in GF(3^{m}): {name}", None, [call])
    t = timed(cells, "ms", quick)
    first, last = degrees[0], degrees[-1]

    def growth(name: str) -> Row:
        a, b = t[name, first], t[name, last]
        exponent = log(b.measured / a.measured, last / first)
        spread = log((1 + (a.spread or 0)) * (1 + (b.spread or 0)), last / first) / exponent
        label = f"square root by the {name}: e in a time of m^e"
        return Row(label, None, exponent, spread=spread, note=f"from m = {first} to {last}")

    slow, fast = growth("plain power"), growth("recurrence")
    pairs = {f"m = {m}": (t["recurrence", m], t["plain power", m]) for m in degrees}
    return [*t.values(), fast, slow], [
        faster("The square-root recurrence beats a plain power (section 4)", pairs),
        faster("The cost of the recurrence grows more slowly with m", {"": (fast, slow)}),
    ]


def table_4(quick: bool) -> Findings:
    bls = {
        "BLS, GF(3^97)": partial(_bls, "ss3-97", "bkls"),
        "BLS, MNT, 157-bit p": partial(_bls, "mnt6-157", "bkls"),
    }
    published = [(7.90, 0.40), (4.09, 4.87), (4.00, 5.17), (5.77, 7.15), (3.57, 53.0), (2.75, 81.0)]
    cells = {}
    for (name, make), figures in zip((COMPARATORS | bls).items(), published, strict=True):
        calls: tuple[list[Call], list[Call]]
        try:
            scheme = make()
        except ImportError:
            calls, note = ([], []), 'not run: pip install "sage-pairings[tables]"'
        else:
            calls, note = _signature_calls(scheme, quick), scheme.note
        for step, figure, group in zip(("signing", "verification"), figures, calls, strict=True):
            cells[name, step] = Cell(f"{name}: {step}", figure, group, note)
    t = timed(cells, "ms", quick)
    claims = [
        ratio_claim(
            f"BLS signing is comparable to {name.split(',')[0]} signing: at most twice as slow",
            {ours: (t[ours, "signing"], t[name, "signing"]) for ours in bls},
            high=2,
        )
        for name in list(COMPARATORS)[:2]
        if t[name, "signing"].measured
    ]
    extra_rows = []
    for rows, more in (_tripling(quick), _square_roots(quick)):
        extra_rows += rows
        claims += more
    return Findings(
        "Signing and verification times",
        "Whole operations from Python, hashing and encoding included, with a kept public key and "
        "no precomputation. BLS signatures are abscissas, verified by two BKLS pairings. The extra "
        "rows time two steps of signing, for which the paper has claims but no table.",
        list(t.values()),
        claims,
        _MACHINE,
        extra_rows,
    )


def _ibe_calls(algorithm: str, precompute: bool, quick: bool) -> tuple[list[Call], list[Call]]:
    ibe, text = BasicIdent(_WithAlgorithm("bkls-512", algorithm)), bytes(range(32))
    master, public = ibe.keygen()
    encrypt = ibe.encryptor(public, precompute=precompute)
    encryptions: list[Call] = [partial(encrypt, name, text) for name in _messages(quick)]
    decryptions: list[Call] = [
        partial(ibe.decryptor(public, ibe.extract(master, name), precompute=precompute), call())
        for name, call in zip(_messages(quick), encryptions, strict=True)
    ]
    require(all(call() == text for call in decryptions), "identity-based encryption")
    return encryptions, decryptions


def table_5(quick: bool) -> Findings:
    verification, encryption, decryption = "BLS verification", "IBE encryption", "IBE decryption"
    columns = {
        "original": ("miller", {verification: 2900, encryption: 170, decryption: 140}),
        "BKLS": ("bkls", {verification: 53, encryption: 48, decryption: 30}),
        "preprocessed": ("bkls", {encryption: 36, decryption: 19}),
    }
    calls = {}
    for column, (algorithm, figures) in columns.items():
        ibe = _ibe_calls(algorithm, column == "preprocessed", quick)
        calls[encryption, column], calls[decryption, column] = ibe
        if verification in figures:
            calls[verification, column] = _signature_calls(_bls("ss3-97", algorithm), quick)[1]
    cells = {
        (step, column): Cell(f"{step}: {column}", figures[step], calls[step, column])
        for step in (verification, encryption, decryption)
        for column, (_, figures) in columns.items()
        if step in figures
    }
    t = timed(cells, "ms", quick)

    def pairs(first: str, second: str, *steps: str) -> dict[str, tuple[Row, Row]]:
        return {step: (t[step, first], t[step, second]) for step in steps}

    return Findings(
        "BLS and IBE times",
        "The paper's 'original' column quotes other software. Here it is the same protocol on the "
        "textbook Miller algorithm, with our field arithmetic and final power. BLS is over "
        "GF(3^97); IBE is BasicIdent over a 512-bit p with a Solinas order.",
        list(t.values()),
        [
            faster(
                "Every operation is faster than with the original algorithm",
                pairs("BKLS", "original", verification, encryption, decryption),
            ),
            ratio_claim(
                "BLS verification is about 55 (at least 45) times as fast as the original",
                {"": (t[verification, "original"], t[verification, "BKLS"])},
                low=45,
            ),
            faster(
                "Preprocessing speeds up IBE", pairs("preprocessed", "BKLS", encryption, decryption)
            ),
        ],
        _MACHINE,
    )


TABLES = {
    "bkls-1": table_1,
    "bkls-2": table_2,
    "bkls-3": table_3,
    "bkls-4": table_4,
    "bkls-5": table_5,
}
