"""Registry entries for the supersingular families of BGOS.

Throughout, N is the order of the whole group, h = p^((m + 1)/2), and e is the sign of h in N.
"""

from typing import Any

from .._kernels import core
from ..fields.programs import Value, frobenius_power
from ..reference import duursma_lee, eta, genus2, jacobian, supersingular, variants
from .algorithm import Algorithm, Case, Lifted, needs
from .final_powers import easy_part, to_torus
from .setting import Setting


def _constants(s: Setting) -> tuple[int, int, int]:
    """m, the logarithm of h, and e."""
    assert s.family_constant is not None
    m = s.base.degree
    return m, (m + 1) // 2, supersingular.sign(s.base.p, s.genus, m, s.family_constant)


def _order(s: Setting) -> int:
    assert s.order
    return s.order


def group_power(s: Setting) -> Value:
    """The power (q^k - 1) / N. For p = 2 and 3 it is a short product of Frobenius maps."""
    m, h, e = _constants(s)
    if s.base.p > 3:
        hard = (s.q**s.base.p + 1) // (s.q + 1) // _order(s)
        return frobenius_power(easy_part(s.top, s.k), hard, m)
    z = easy_part(s.top, s.k) if s.genus == 1 else to_torus(Value.input(s.top))
    z = z.frobenius_sum({m: 1, 0: 1, h: -e})
    return z if s.genus == 1 else z.frobenius_sum({3 * m: 1, 0: 1, m + h: -e})


def _eta_t_power(s: Setting) -> core.Map:
    return group_power(s).program()


def torus_power(s: Setting) -> core.Map:
    return to_torus(Value.input(s.top)).program()


def _duursma_lee_power(s: Setting) -> core.Map:
    """From the eta loop to the Tate pairing, which is eta^(p q^(p-1))."""
    return to_torus(Value.input(s.top)).frobenius(1 + s.base.degree * (s.base.p - 1)).program()


def _tate_power(s: Setting) -> core.Map:
    """From the eta_T loop straight to the Tate pairing."""
    m, h, e = _constants(s)
    if s.genus == 2:
        z = to_torus(Value.input(s.top))
        return z.frobenius_sum({3 * m: 1, 4 * m + h: -e, 0: -1}).program()
    terms = {h: -e, 0: -1} if s.base.p == 2 else {5 * m + h - 1: -e, h: -e, 0: -2}
    return group_power(s).frobenius_sum(terms).program()


def _eta_t_exponent(case: Case) -> int:
    s = case.setting
    _, log_h, e = _constants(s)
    q, h = s.q, s.base.p**log_h
    if s.genus == 2:
        return -(q**3) * (q + 1 - e * h)
    return -q if s.base.p == 2 else e * h * q


def _eta_exponent(case: Case) -> int:
    s, p = case.setting, case.setting.base.p
    return pow(2 * s.q ** (2 * s.genus - 1) if p == 2 else p * s.q ** (p - 1), -1, s.r)


def _eta_loop(s: Setting, e: int) -> core.Pairing:
    """eta_T for e = 1 or -1, and the loop with T = q for e = 0."""
    F, base, b = s.top.kernel, s.base, s.family_constant
    assert b is not None
    if base.p == 2:
        return core.Pairing((core.BinaryEta if s.genus == 1 else core.Genus2Eta)(F, e))
    if base.p == 3:
        return core.Pairing(core.TernaryEta(F, e, b))
    offset = base.scalar((2 * base.degree - 1) * b)
    arguments = s.q, base.degree, offset, base.frobenius(1)
    return core.Pairing(core.DuursmaLee(F, s.curve.group, s.embedding, *arguments))


def _short_loop(case: Case) -> core.Pairing:
    return _eta_loop(case.setting, _constants(case.setting)[2])


def _bkls_loop(case: Case) -> core.Pairing:
    """The Tate loop over N, whose few digits make the most of doubling, tripling or octupling."""
    s = case.setting
    F, N, (m, h, e) = s.top.kernel, _order(s), _constants(s)
    if s.genus == 2:
        terms = [(e, h), (1, m), (e, m + h), (1, 2 * m)]
        lifted = [(sign, a, s.top.frobenius(a - a % 3 - 3 * m)) for sign, a in terms]
        return core.Pairing(core.Octupling(F, s.curve.group, s.embedding, N, lifted))
    if s.base.p == 3:
        return core.Pairing(
            core.Tripling(F, s.curve.group, N, s.top.frobenius(1)), None, s.embedding
        )
    return core.Pairing(
        core.AffineVector(F, s.curve.plain_group, [N], None, False), None, s.embedding
    )


def _cantor_loop(case: Case) -> core.Pairing:
    s = case.setting
    return core.Pairing(
        core.CantorMiller(s.top.kernel, s.curve.plain_group, s.embedding, _order(s))
    )


def _by_formulas(L: Lifted, name: str) -> Any:
    """Run the reference function of this name, which takes undistorted points."""
    s = L.case.setting
    levels = [L.convert(s.tower.levels[d].generator) for d in sorted(s.tower.levels)[1:]]
    ring = L.P.curve().defining_polynomial().base_ring() if s.genus == 1 else L.P[0].base_ring()
    arguments: list[Any] = []
    for element in (L.case.P, L.case.Q):
        first, second = ([L.convert(c) for c in part] for part in s.curve.parts(element))
        if s.genus == 1:
            arguments.append((first[0], second[0]))
        else:
            arguments.append(genus2.support(ring["x"]([*first, 1]), ring["x"](second)))
    if s.genus == 1:
        function = getattr(eta, f"{name}_char{s.base.p}")
    else:
        function = getattr(genus2 if s.base.p == 2 else duursma_lee, name)
    return function(*arguments, s.base.degree, s.family_constant, *levels)


def _tate_reference(L: Lifted) -> Any:
    s = L.case.setting
    if s.genus > 1:
        return jacobian.tate_pairing(L.P, L.Q, s.r, s.exponent)
    loop = variants.bkls if s.base.p == 2 else variants.bkls_tripling
    return loop(L.P, L.Q, _order(s)) ** ((s.top.order - 1) // _order(s))


def _converted_reference(L: Lifted) -> Any:
    s = L.case.setting
    if s.genus == 2:
        return _by_formulas(L, "tate")
    convert = eta.tate_from_eta_t_char2 if s.base.p == 2 else eta.tate_from_eta_t_char3
    assert s.family_constant is not None
    return convert(_by_formulas(L, "eta_t"), s.base.degree, s.family_constant)


_FAMILY = needs("a curve from supersingular_curve", lambda c: c.setting.family_constant is not None)
_SMALL = needs("characteristic 2 or 3", lambda c: c.setting.base.p <= 3)
_DUURSMA_LEE = needs("a Duursma-Lee curve with p > 3", lambda c: c.setting.base.p > 3)
_JACOBIAN = needs("a Jacobian", lambda c: c.setting.genus > 1)
_BGOS = "Barreto, Galbraith, O hEigeartaigh and Scott"

# fmt: off
ALGORITHMS = [
    Algorithm("eta-t", f"{_BGOS}, sections 5 to 7", (_FAMILY, _SMALL), _short_loop, _eta_t_power,
              lambda L: _by_formulas(L, "eta_t"), _eta_t_exponent),
    Algorithm("eta-t-to-tate", f"{_BGOS}, sections 5.2, 6.2 and 7.5", (_FAMILY, _SMALL),
              _short_loop, _tate_power, _converted_reference, gives="tate"),
    Algorithm("eta", f"Duursma and Lee; {_BGOS}", (_FAMILY,), lambda c: _eta_loop(c.setting, 0),
              torus_power, lambda L: _by_formulas(L, "eta"), _eta_exponent),
    Algorithm("eta-to-tate", f"{_BGOS}, section 8", (_FAMILY, _DUURSMA_LEE),
              lambda c: _eta_loop(c.setting, 0), _duursma_lee_power, _tate_reference, gives="tate"),
    Algorithm("bkls", f"Barreto, Kim, Lynn and Scott; in genus 2, {_BGOS}, section 7.7",
              (_FAMILY, _SMALL), _bkls_loop, _eta_t_power, _tate_reference, gives="tate"),
    Algorithm("cantor-miller", "Miller's algorithm over Cantor's", (_FAMILY, _JACOBIAN),
              _cantor_loop, _eta_t_power, _tate_reference, gives="tate"),
]
# fmt: on
