"""From a curve and an order to a checked ``Setting``: k, tower, twist and distortion map."""

from collections.abc import Iterator, Mapping, Sequence
from math import gcd, isqrt
from typing import Any

from .._sage import ZZ, pari
from ..fields.bridge import Bridge
from ..fields.roots import hashed_draws, square_root
from ..fields.tower import Tower, choose_steps
from ..pairings.arguments import integer
from ..pairings.ate_algorithms import supports_ate
from ..pairings.ate_vectors import optimal_vector, vector_exponent
from ..pairings.orders import count_points, extension_trace, has_order
from ..pairings.setting import Setting
from ..reference import supersingular
from .errors import DegenerateCurveError

MAX_EMBEDDING_DEGREE = 64
MAX_M = 4096
MAX_DUURSMA_LEE_DEGREE = 512  # of the field of values over GF(p)
MAX_COUNTED_BITS = 256


def _check_subgroup(r: int, order: int) -> None:
    if order % r:
        raise ValueError(f"r = {ZZ(r)} does not divide the order of the group, {ZZ(order)}")


def _refuse_degenerate(s: Setting) -> None:
    if s.k > 1 and not s.splits:
        raise ValueError("the primes of r have different embedding degrees: one divides q - 1")
    if s.k > 1 and gcd(s.eigenvalue_defects[1], s.r) > 1:
        raise DegenerateCurveError(
            "the Tate pairing is degenerate on G1 x G2: over the extension field, G2 meets "
            "the multiples of r"
        )


def family_setting(field: Bridge, b: int, genus: int, r: int | None) -> Setting:
    """A curve of one of the supersingular families, in the papers' tower."""
    p, m = field.p, field.degree
    supersingular.check_parameters(p, genus, m, b)
    if p <= 3 and not 3 <= m <= MAX_M:
        raise ValueError(f"m must lie between 3 and {MAX_M}, not {m}")
    if p > 3 and 2 * p * m > MAX_DUURSMA_LEE_DEGREE:
        raise ValueError(
            f"Duursma-Lee curves need 2 p m <= {MAX_DUURSMA_LEE_DEGREE}, not {2 * p * m}"
        )
    if p == 3 and b not in (1, 2, -1):
        raise ValueError(f"in characteristic 3, b must be 1 or -1, not {b}")
    b = -1 if (p, b) == (3, 2) else b if p == 3 else b % p
    if m == 1 and pow(b, p // 2, p) != 1:
        raise ValueError(f"the curve has no affine point over GF({p}) to build divisors from")
    order = supersingular.group_order(p, genus, m, b)
    _check_subgroup(r or order, order)

    def unit(*places: int) -> tuple[int, ...]:
        return tuple(int(i in places) for i in range(max(places) + 1))

    steps: Any
    distortion: tuple[tuple[int, ...], ...]
    if p == 2 and genus == 1:  # s, t; (x + s + 1, y + s x + t)
        steps = [[1], [1]], [[0, 1], [1]]
        distortion = unit(0, 1), (1,), unit(2), unit(1), (), (1,)
    elif p == 2:  # w, s0; (x + w, y + (w^4 + 1) x^2 + (w^4 + w^2) x + s0)
        steps = [[c] for c in unit(0, 2, 3, 5)], [unit(3, 5), [1]]
        distortion = unit(1), (1,), unit(6), unit(2, 4), unit(0, 4), (1,)
    else:  # (rho - x, i y), where rho^p = rho - 2b; for p = 3 the papers put i = sigma first
        artin_schreier, root_of_minus_one = [[2 * b % p], [-1]] + [[0]] * (p - 2), [[1], [0]]
        steps = (
            (root_of_minus_one, artin_schreier) if p == 3 else (artin_schreier, root_of_minus_one)
        )
        distortion = unit(2 if p == 3 else 1), (-1,), (), (), (), unit(1 if p == 3 else p)
    f = (b % p, *((0, 0, 1, 0, 1) if genus == 2 else (p - 1, *[0] * max(p - 2, 1), 1)))
    h = (int(p == 2), 0)
    s = Setting(field, steps, f, h, r or order, order, distortion=distortion, family_constant=b)
    _refuse_degenerate(s)
    return s


def _group_order(s: Setting, order: Any) -> int:
    """The given order, checked; or one that r suggests; or, failing that, a point count."""
    q, E = s.q, s.bridge.pari_curve([s.base.number(a) for a in s.curve.invariants])
    if not E:
        raise ValueError("the equation is singular")
    if order is not None:
        order = integer(order, "order", 1)
        if not has_order(E, q, order):
            raise ValueError(f"the curve does not have {ZZ(order)} points")
        return order
    for guess in ((q + 1 + s.r // 2) // s.r * s.r, q + 1):
        if has_order(E, q, guess):
            return guess
    if q.bit_length() > MAX_COUNTED_BITS and s.base.p > 3 and E.j() not in (0, 1728):
        raise ValueError(
            f"give order=: points are not counted over fields above {MAX_COUNTED_BITS} bits"
        )
    return count_points(E)


def _embedding_degree(q: int, r: int) -> int:
    if gcd(q, r) > 1:
        raise ValueError("r must be prime to the characteristic")
    for k in range(1, MAX_EMBEDDING_DEGREE + 1):
        if pow(q, k, r) == 1:
            return k
    raise ValueError(
        f"the embedding degree is above {MAX_EMBEDDING_DEGREE}: the curve is not pairing-friendly"
    )


def twist_order(s: Setting, k: int, d: int) -> int | None:
    """The order of the twist of degree d over GF(q^(k/d)) that holds G2, if there is one."""
    size, t = s.q ** (k // d), extension_trace(s.q, s.trace, k // d)
    y = isqrt((4 * size - t * t) // (1 if d == 4 else 3))
    traces = {
        2: [-t],
        4: [y, -y],
        3: [(3 * y - t) // 2, (-3 * y - t) // 2],
        6: [(t + 3 * y) // 2, (t - 3 * y) // 2],
    }
    return next((size + 1 - trace for trace in traces[d] if (size + 1 - trace) % s.r == 0), None)


def _twist_degrees(s: Setting, k: int) -> list[int]:
    """The degrees of the twists that can hold G2, best first."""
    if not s.curve.is_short:
        return []
    special = [6, 3] if not s.f[1] else [4] if not s.f[0] else []
    degrees = [d for d in special if s.is_ordinary and s.q % d == 1] + [2]
    fitting = (d for d in degrees if k % d == 0 and gcd(d, s.r) == 1 and twist_order(s, k, d))
    return sorted(fitting, reverse=True)


def _omega(s: Setting, omega: Any) -> tuple[int, ...]:
    if omega not in ("D", "M"):
        if not isinstance(omega, list | tuple):
            raise ValueError(f'omega must be "D", "M" or a list of coordinates, not {omega!r}')
        return tuple(
            s.tower.numbers(
                s.tower.pack(s.top, [integer(c, "a coordinate of omega") for c in omega])
            )
        )
    return tuple(s.tower.numbers(s.top.generator if omega == "D" else s.top.inv(s.top.generator)))


def _holds_g2(s: Setting) -> bool:
    """Whether Frobenius multiplies the twist's points of order r by q."""
    order = twist_order(s, s.k, s.twist_degree)
    if not order or not any(s.omega) or s.k // s.twist_degree not in s.tower.levels:
        return False
    try:
        twist, frobenius = s.second, s.frobenius
    except ValueError:
        return False
    draw = hashed_draws(b"twist")
    for _ in range(40):
        Q = twist.multiply(twist.sample(draw), order // s.r)
        if twist.group.identity != Q:
            return twist.multiply(Q, s.r) == twist.group.identity and frobenius(
                Q
            ) == twist.multiply(Q, s.q % s.r)
    return False


def _twisted(s: Setting, degrees: Sequence[int], twist: Mapping[str, Any] | None) -> Setting:
    def candidates(degrees: Sequence[int], omegas: Sequence[Any]) -> Iterator[Setting]:
        variants = (s.variant(twist_degree=d, omega=_omega(s, w)) for d in degrees for w in omegas)
        return filter(_holds_g2, variants)

    if twist is None:
        return next(candidates(degrees, "DM"), s)
    if not isinstance(twist, Mapping) or "degree" not in twist:
        raise TypeError('twist must be a dict such as {"degree": 6, "omega": "D"}')
    d = integer(twist["degree"], "the twist's degree", 1)
    if d == 1:
        return s
    omegas = [twist["omega"]] if "omega" in twist else ["D", "M"]
    if found := next(candidates([d] if d in degrees else [], omegas), None):
        return found
    raise ValueError(f"the twist of degree {d} with this omega does not hold G2")


def _distortion_square(s: Setting) -> int | None:
    """-1 or -3, if its root gives one of the distortion maps of large characteristic."""
    if s.curve.is_short and s.base.degree == 1:
        if not s.f[0] and s.q % 4 == 3:
            return -1
        if not s.f[1] and s.q % 3 == 2:
            return -3
    return None


def _distorted(s: Setting, square: int) -> Setting:
    """(-x, i y) with i^2 = -1, or (zeta x, y) with zeta = (-1 + sqrt(-3)) / 2."""
    if square == -3 and s.r % 3 == 0:
        raise DegenerateCurveError("the distortion map fixes the points of order 3")
    F = s.top
    root = square_root(F, F.scalar(square))
    assert root
    root = min(root, F.neg(root), key=F.number)
    cx, cy = (
        (F.scalar(-1), root) if square == -1 else (F.div(F.sub(root, F.one), F.scalar(2)), F.one)
    )
    return s.variant(
        distortion=((), tuple(s.tower.numbers(cx)), (), (), (), tuple(s.tower.numbers(cy)))
    )


def _checked_steps(field: Bridge, tower: Any, k: int) -> Any:
    try:
        steps = [
            [[integer(n, "a coordinate of the tower") for n in c] for c in step] for step in tower
        ]
    except TypeError:
        raise TypeError(
            "a tower is a list of steps, each a list of coefficients, each a list of integers"
        ) from None
    if (degree := int(pari([len(step) for step in steps]).vecprod())) != k:
        raise ValueError(f"the tower has degree {degree}, but the embedding degree is {k}")
    Tower(field, steps).check()
    return steps


def elliptic_setting(
    field: Bridge,
    invariants: Sequence[int],
    r: Any,
    order: Any,
    tower: Any,
    twist: Any,
    ate_vector: Any,
) -> Setting:
    """Check what is given, and choose the rest."""
    (a1, a2, a3, a4, a6), r = invariants, integer(r, "r", 2)
    bare = Setting(field, (), (a6, a4, a2, 1), (a3, a1), r)
    b, m = bare.curve.bgos_constant, field.degree
    chooses_all = tower is None and twist is None and not ate_vector
    if b is not None and chooses_all and m >= 3 and gcd(m, 2 * field.p) == 1:
        s = family_setting(field, b, 1, r)
        if order is not None and order != s.order:
            raise ValueError(f"the curve does not have {order} points")
        return s

    bare = bare.variant(order=_group_order(bare, order))
    _check_subgroup(r, bare.order or 0)
    k = _embedding_degree(bare.q, r)
    square = _distortion_square(bare) if twist is None and k == 2 else None
    degrees = _twist_degrees(bare, k)
    if tower is not None:
        steps = _checked_steps(field, tower, k)
    elif square:
        steps = [[[-square], [0]]]
    else:
        steps = choose_steps(field, k, degrees[0] if degrees else 1)
    s = bare.variant(steps=steps)
    _refuse_degenerate(s)
    s = _distorted(s, square) if square else _twisted(s, degrees, twist)

    if k > 2 and supports_ate(s):
        given = ate_vector and tuple(integer(c, "an entry of the ate vector") for c in ate_vector)
        s.ate_vector = given or optimal_vector(s.q, k, r, s.family)
        if len(s.ate_vector) > k or not vector_exponent(s.ate_vector, s.q, k, r):
            raise ValueError("the ate vector is longer than k, or gives a degenerate pairing")
    elif ate_vector:
        raise ValueError("the optimal ate pairing does not apply to this curve")
    return s
