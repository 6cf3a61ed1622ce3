"""Registry entries for Miller's algorithm and its variants on elliptic curves."""

from collections.abc import Callable
from math import gcd
from typing import Any

from .._kernels import core
from .._sage import ZZ
from ..reference import scott, variants
from . import eta_algorithms, final_powers
from .algorithm import Algorithm, Case, Condition, Lifted, needs
from .setting import Automorphism, Setting


def tate_power(s: Setting) -> core.Map:
    """The power ``s.exponent``, by the most structured route."""
    F = s.top
    if s.family_constant is not None:
        return (eta_algorithms.group_power(s) ** ((s.order or 0) // s.r)).program()
    if s.exponent != (F.order - 1) // s.r or (F.order - 1) % s.r:
        return final_powers.any_power(F, s.exponent)
    if s.order:
        return final_powers.final_power(F, s.k, s.r, s.family)
    degrees = (int(k) for k in reversed(ZZ(F.degree).divisors()) if k <= 64)
    fitting = (
        k for k in degrees if final_powers.cyclotomic_value(k, F.p ** (F.degree // k)) % s.r == 0
    )
    return final_powers.final_power(F, next(fitting), s.r)


def _walk_lies_in(case: Case, index: int) -> bool:
    """Whether the final power removes the subfield of this index, and it holds the curve and P."""
    s = case.setting
    if not s.removes(index):
        return False
    degree = s.top.degree // index
    values = [*s.curve.invariants, *sum(s.curve.parts(case.P), [])]
    return degree % s.base.degree == 0 or all(s.top.lies_in(degree, s.top.embed(a)) for a in values)


def _verticals_vanish(case: Case) -> bool:
    s = case.setting
    (x,), _ = s.whole.parts(s.embed(case.Q))
    return _walk_lies_in(case, 2) and s.top.lies_in(s.top.degree // 2, x)


def _ordinate_in_third(case: Case) -> bool:
    s = case.setting
    _, (y,) = s.whole.parts(s.embed(case.Q))
    return _walk_lies_in(case, 3) and s.top.lies_in(s.top.degree // 3, s.top.mul(y, y))


def _automorphism(case: Case) -> Automorphism:
    found = case.setting.automorphism(case.P)
    assert found
    return found


def _scott_multiple(case: Case) -> int:
    """The multiple of r that Scott's loop runs over."""
    found = _automorphism(case)
    return (found.eigenvalue**2 + (found.order == 3) * found.eigenvalue + 1) // case.setting.r


ELLIPTIC = needs("an elliptic curve", lambda c: c.setting.genus == 1)
EVEN = needs("an even embedding degree", lambda c: c.setting.removes(2))
_TRACE_ZERO = "an even embedding degree and a trace-zero Q"
NO_VERTICALS = needs(_TRACE_ZERO, _verticals_vanish)
PROJECTIVE = needs(
    "a curve y^2 = x^3 + ax + b with p > 3, and P over a proper subfield",
    lambda c: c.setting.curve.is_short and c.setting.removes(c.setting.k),
)
THIRD = needs(
    "a curve y^2 = x^3 + b, an embedding degree divisible by 3 and a trace-zero Q",
    lambda c: c.setting.curve.is_short and not c.setting.f[1] and _ordinate_in_third(c),
)
WEIL = needs(
    "k > 1, and a Weil pairing that is a power of the Tate pairing",
    lambda c: c.setting.splits and gcd(c.setting.eigenvalue_defects[1], c.setting.r) == 1,
)
SCOTT = (
    PROJECTIVE,
    NO_VERTICALS,
    needs("j = 0 or 1728 and a prime r", lambda c: c.setting.automorphism(c.P)),
    needs(
        "an eigenvalue lam with lam^2 + lam + 1 or lam^2 + 1 below 1024 r",
        lambda c: _scott_multiple(c) < min(1024, c.setting.r),
    ),
)


def _affine(kernel: type, *options: Callable[[Setting], Any]) -> Callable[[Case], core.Pairing]:
    def build(case: Case) -> core.Pairing:
        s = case.setting
        extra = [option(s) for option in options]
        loop = kernel(s.top.kernel, s.curve.plain_group, s.whole.plain_group, s.r, *extra)
        return core.Pairing(loop, None, s.embedding)

    return build


def line_loop(s: Setting, n: int, verticals: bool) -> core.Pairing:
    """f_{n,P}(Q) by projective lines."""
    loop = core.LineLoop(s.top.kernel, s.curve.group, s.top.one, [n], None, verticals, s.removes(2))
    return core.Pairing(loop, None, s.embedding)


def _bkls(case: Case) -> core.Pairing:
    s = case.setting
    if not PROJECTIVE(case):
        return line_loop(s, s.r, False)
    loop = core.AffineVector(s.top.kernel, s.curve.plain_group, [s.r], None, False)
    return core.Pairing(loop, None, s.embedding)


def _scott_image(case: Case) -> tuple[bytes, bytes]:
    found, s = _automorphism(case), case.setting
    return s.top.embed(found.cx), s.top.neg(s.top.embed(found.cy))


def _scott(kernel: type) -> Callable[[Case], core.Pairing]:
    def build(case: Case) -> core.Pairing:
        s, found = case.setting, _automorphism(case)
        image = core.Endomorphism(s.top.kernel, *_scott_image(case))
        arguments = s.top.kernel, s.curve.group, s.top.one, [found.eigenvalue]
        return core.Pairing(
            kernel(*arguments, image=image, closes=found.order == 3), None, s.embedding
        )

    return build


def _scott_reference(cubic: Callable[..., Any]) -> Callable[[Lifted], Any]:
    def value(L: Lifted) -> Any:
        found = _automorphism(L.case)
        function, c = (cubic, found.cx) if found.order == 3 else (scott.scott_quartic, found.cy)
        return function(L.P, L.Q, found.eigenvalue, L.convert(c)) ** L.case.setting.exponent

    return value


def reduced(
    function: Callable[..., Any], *extra: Callable[[Lifted], Any]
) -> Callable[[Lifted], Any]:
    """A reference loop over r, followed by the final power."""

    def value(L: Lifted) -> Any:
        s = L.case.setting
        return function(L.P, L.Q, s.r, *(option(L) for option in extra)) ** s.exponent

    return value


def _shift_point(L: Lifted) -> Any:
    s = L.case.setting
    return L.P.curve()([L.convert(c) for (c,) in s.whole.parts(s.shift)])


def _conjugate(z: Any) -> Any:
    return z.frobenius(z.parent().degree() // 2)


def _textbook_weil(L: Lifted) -> Any:
    R = _shift_point(L)
    return variants.weil_shifted(L.P, L.Q, L.case.setting.r, R, 2 * R)


def _tate(
    name: str,
    source: str,
    conditions: tuple[Condition, ...],
    loop: Any,
    reference: Any,
    **more: Any,
) -> Algorithm:
    more = {"gives": "tate", "loops_over_r": True, **more}
    return Algorithm(name, source, (ELLIPTIC, *conditions), loop, tate_power, reference, **more)


def _nss(number: int, kernel: type, reference: Any, *conditions: Condition) -> Algorithm:
    name, source = f"scott-{number}", f"Scott, Algorithm {number}"
    more = {"exponent": _scott_multiple, "loops_over_r": False}
    return _tate(
        name, source, (*SCOTT, *conditions), _scott(kernel), _scott_reference(reference), **more
    )


def _exact(name: str, source: str, kernel: type, reference: Any) -> Algorithm:
    return _tate(name, source, (), _affine(kernel), reduced(reference), exact=kernel)


def _weil(name: str, source: str, loop: Any, reference: Any, power: int = 1) -> Algorithm:
    def exponent(case: Case) -> int:
        return power * pow(case.setting.eigenvalue_defects[1], -1, case.setting.r)

    more: Any = {"gives": "weil" if power == 1 else "power", "loops_over_r": True}
    return Algorithm(name, source, (ELLIPTIC, WEIL), loop, _no_power, reference, exponent, **more)


def _no_power(s: Setting) -> None:
    return None


def _shift(s: Setting) -> bytes:
    return s.shift


def _yes(s: Setting) -> bool:
    return True


def _no(s: Setting) -> bool:
    return False


_POWER_OF_TWO = needs(
    "lam to be a power of 2", lambda c: _automorphism(c).eigenvalue.bit_count() == 1
)
_DISTORTED = needs(_TRACE_ZERO, lambda c: c.setting.distortion and not PROJECTIVE(c))
_ATN = "Antonio, Tanaka and Nakamula"
_BKLS = "Barreto, Kim, Lynn and Scott"

# fmt: off
ALGORITHMS = [
    _nss(3, core.Scott, scott.scott_3),
    _nss(2, core.Scott, scott.scott_2, _POWER_OF_TWO),
    _nss(4, core.ScottWithoutStorage, scott.scott_4),
    _tate("bkls", f"{_BKLS}, section 5", (NO_VERTICALS,),
          _bkls, reduced(variants.bkls)),
    _tate("bkls", f"{_BKLS}, with conjugates for the verticals", (_DISTORTED,),
          lambda c: line_loop(c.setting, c.setting.r, True), reduced(variants.miller_fraction)),
    _tate("miller-projective", "Miller, with projective lines", (PROJECTIVE,),
          lambda c: line_loop(c.setting, c.setting.r, True), reduced(variants.miller_fraction)),
    _tate("bkls-affine", f"{_BKLS}, as Le and Liu time it", (NO_VERTICALS,),
          _affine(core.Numerator), reduced(variants.bkls)),
    _tate("le-liu-even", "Le and Liu, Algorithm 4", (EVEN,),
          _affine(core.LeLiu, lambda s: s.top.conjugate),
          reduced(variants.le_liu_even, lambda L: _conjugate)),
    _exact("le-liu", "Le and Liu, Algorithm 3", core.LeLiu, variants.le_liu),
    _tate("lin-zhao-zhang-wang", "Lin, Zhao, Zhang and Wang", (THIRD,),
          _affine(core.LinZhaoZhangWang), reduced(variants.lin_zhao_zhang_wang)),
    _exact("blake-murty-xu", "Blake, Murty and Xu, in binary",
           core.BlakeMurtyXu, variants.blake_murty_xu),
    _exact("blake-murty-xu-radix4", "Blake, Murty and Xu, in radix 4",
           core.BlakeMurtyXuRadix4, variants.blake_murty_xu_radix4),
    _exact("miller-fraction", f"Miller, with one division; {_ATN}, Algorithm 2",
           core.Fraction, variants.miller_fraction),
    _tate("miller", "Miller, with a shifted divisor", (),
          _affine(core.Textbook, _no, _shift), reduced(variants.miller_shifted, _shift_point)),
    _tate("squared-tate", f"{_ATN}, Algorithm 4", (),
          _affine(core.Antonio, _no), reduced(variants.squared_tate),
          exponent=lambda c: 2, gives="power"),
    _weil("optimised-weil", f"{_ATN}, Algorithm 1", _affine(core.Antonio, _yes, _shift),
          lambda L: variants.weil_optimised(L.P, L.Q, L.case.setting.r, _shift_point(L))),
    _weil("miller-weil", "Miller, with shifted divisors", _affine(core.Textbook, _yes, _shift),
          _textbook_weil),
    _weil("squared-weil", f"{_ATN}, Algorithm 3", _affine(core.Antonio, _yes),
          lambda L: variants.squared_weil(L.P, L.Q, L.case.setting.r), power=2),
]
# fmt: on
