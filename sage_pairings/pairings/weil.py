"""The Weil pairing on kernel words: by two Miller loops, or as a power of the Tate pairing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .._kernels import core
from .._sage import pari
from ..fields.arithmetic import window_for
from .algorithm import Algorithm, Case
from .equations import Equation, weight
from .final_powers import cyclotomic_value, unitary_group
from .orders import extension_order, nearest_trace
from .registry import fastest_tate
from .scalars import Multiplier, frobenius_splitting
from .setting import Setting


def _exact_loop(s: Setting, curve: Equation, chosen: Algorithm | None) -> core.Loop:
    """f_{r,P}(Q) for P on this curve: by the chosen algorithm, or the fastest, which checks r."""
    affine = s.top.kernel, curve.plain_group, s.whole.plain_group, s.r
    if chosen and chosen.exact:
        return chosen.exact(*affine)
    if curve.is_short:
        return core.ExactLines(s.top.kernel, curve.group, s.top.one, [s.r], closed=True)
    return core.Fraction(*affine, closed=True)


def _along_second(s: Setting, chosen: Algorithm | None) -> Callable[[bytes, bytes], bytes | None]:
    """(Q, P) -> f_{r,Q}(P). For k = 2, a Q of trace zero walks on the twist, over GF(q)."""
    top, on_curve = s.top, core.Pairing(_exact_loop(s, s.whole, chosen))
    if chosen or s.k != 2 or not s.curve.is_short:
        return on_curve
    omega = top.sub(top.generator, top.conjugate(top.generator))
    t = s.variant(distortion=None, twist_degree=2, omega=tuple(s.tower.numbers(omega)))
    to_twist = core.Endomorphism(top.kernel, t.omega_power(-2), t.omega_power(-3))
    on_twist, scale = core.Pairing(_exact_loop(t, t.second, None)), t.omega_power(s.r)

    def value(Q: bytes, P: bytes) -> bytes | None:
        if (image := s.whole.descend(to_twist(Q), t.second)) is None:
            return on_curve(Q, P)
        twisted = on_twist(image, to_twist(P))
        return twisted and top.mul(twisted, scale)

    return value


def weil_by_loops(case: Case, exact: Algorithm | None = None) -> bytes | None:
    """(-1)^r f_{r,P}(Q) / f_{r,Q}(P), or None if a line vanishes.

    The default loop also gives None unless r P = r Q = O.
    """
    s, top = case.setting, case.setting.top
    if not weight(case.P) or not weight(case.Q):
        return top.one
    if ("weil", exact) not in s.kernels:
        loops = core.Pairing(_exact_loop(s, s.curve, exact)), _along_second(s, exact)
        s.kernels["weil", exact] = loops
    along_P, along_Q = s.kernels["weil", exact]
    Q = s.embed(case.Q)
    above, below = along_P(case.P, Q), along_Q(Q, s.whole.lift(case.P, s.curve))
    if above is None or below is None:
        return None
    return top.div(top.neg(above) if s.r % 2 else above, below)


@dataclass
class WeilByTate:
    """weil(P, Q) = tate(P, Q)^(1/B) for P over GF(q), which spares the long walk along Q.

    The order of Q is checked by two ``relations``, short polynomials in Frobenius that vanish at q
    mod r. If both send Q into E(GF(q))[r], then r times their resultant kills Q. That has no prime
    but r, once, in common with the number of points, so Q has order r.
    """

    setting: Setting
    relations: tuple[Sequence[int], Sequence[int]]
    power: Multiplier

    @classmethod
    def on(cls, bare: Setting) -> "WeilByTate | None":
        """For a curve with a point of order r, if r is a prime that fixes the trace and k > 2."""
        q, k, r = bare.q, bare.k, bare.r
        trace = nearest_trace(q, r)
        if trace is None or r <= k or cyclotomic_value(k, q) % r or not bare.has_prime_order:
            return None
        s = bare.variant(order=q + 1 - trace)
        splitting = frobenius_splitting(s, s.top.frobenius(s.base.degree))
        if not splitting or not s.eigenvalue_defects[1]:
            return None
        cyclotomic = [int(c) for c in pari.polcyclo(k).Vecrev()]
        vector = splitting.membership_vector(cyclotomic, extension_order(q, trace, k), None)
        power = Multiplier(unitary_group(s.top, k), r, splitting)
        return cls(s, (cyclotomic, vector), power) if vector else None

    def __call__(self, P: bytes, Q: bytes) -> bytes | None:
        """The value for P of order r; or None if Q has another order or a line vanishes."""
        s = self.setting
        if not all(self._is_rational_torsion(relation, Q) for relation in self.relations):
            return None
        case = Case(s, P, Q)
        tate = fastest_tate(case).kernel(case)(P, Q)
        return tate and self.power(tate, pow(s.eigenvalue_defects[1], -1, s.r))

    def _is_rational_torsion(self, relation: Sequence[int], Q: bytes) -> bool:
        s = self.setting
        window = window_for(sum(c.bit_length() for c in relation))
        image = s.whole.group.combine([Q], relation, window, s.frobenius)
        below = s.whole.descend(image, s.curve)
        return below is not None and s.curve.multiply(below, s.r) == s.curve.group.identity


def fastest_weil(case: Case) -> bytes | None:
    """On a curve of unknown order. None if a line vanishes, or unless r P = r Q = O."""
    s = case.setting
    if s.k <= 2 or s.curve.multiply(case.P, s.r) != s.curve.group.identity:
        return weil_by_loops(case)
    if WeilByTate not in s.kernels:
        s.kernels[WeilByTate] = WeilByTate.on(s)
    by_tate = s.kernels[WeilByTate]
    return by_tate(case.P, case.Q) if by_tate else weil_by_loops(case)
