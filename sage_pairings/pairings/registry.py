"""All the algorithms, fastest first, and the rules that choose among them."""

from collections.abc import Callable, Iterable

from .._kernels import core
from . import ate_algorithms, eta_algorithms, miller_algorithms
from .algorithm import Algorithm, Case
from .equations import Equation, weight
from .setting import Setting

# Two entries may share a name; the first that applies has it.
ALGORITHMS = [*ate_algorithms.ALGORITHMS, *eta_algorithms.ALGORITHMS, *miller_algorithms.ALGORITHMS]

ALIASES = {
    "optimised-tate": "miller-fraction",
    "optimized-tate": "miller-fraction",
    "optimized-weil": "optimised-weil",
    "weil": "optimised-weil",
    "etat": "eta-t",
}


def applicable(case: Case, among: Iterable[Algorithm] = ALGORITHMS) -> dict[str, Algorithm]:
    found: dict[str, Algorithm] = {}
    for algorithm in among:
        if algorithm.name not in found and not algorithm.obstacle(case):
            found[algorithm.name] = algorithm
    return found


def gives_tate(case: Case, algorithm: Algorithm) -> bool:
    """Whether the algorithm applies, with the Tate pairing's value by design and not by chance."""
    return (
        algorithm.gives == "tate" and not algorithm.obstacle(case) and algorithm.exponent(case) == 1
    )


def fastest_tate(case: Case) -> Algorithm:
    return next(algorithm for algorithm in ALGORITHMS if gives_tate(case, algorithm))


def default(case: Case) -> Algorithm:
    """The algorithm behind ``C.pairing``. Its value is fixed for ever."""
    s = case.setting
    if s.ate_vector:
        return by_name(case, "optimal-ate")
    if s.family_constant is not None and s.genus == 1:
        return by_name(case, "eta-t")
    return fastest_tate(case)


def normalise(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f"an algorithm is named by a string, not by {name!r}")
    key = name.lower().replace("_", "-")
    return ALIASES.get(key, key)


def by_name(case: Case, name: str, valid: Callable[[], Iterable[str]] | None = None) -> Algorithm:
    """The named algorithm, or an error that says why not and lists the ``valid`` ones."""
    key = normalise(name)
    if key == "tate":
        return fastest_tate(case)
    entries = [algorithm for algorithm in ALGORITHMS if algorithm.name == key]
    if found := applicable(case, entries):
        return found[key]
    if entries:
        problem = f"algorithm {name!r} does not apply here: it needs {entries[-1].obstacle(case)}"
    else:
        problem = f"unknown algorithm {name!r}"
    raise ValueError(f"{problem}; choose from {', '.join(valid() if valid else applicable(case))}")


def _exact_loop(s: Setting, curve: Equation, chosen: Algorithm | None) -> core.Loop:
    """f_{r,P}(Q) for P on this curve: by the chosen algorithm, or the fastest, which checks r."""
    affine = s.top.kernel, curve.plain_group, s.whole.plain_group, s.r
    if chosen and chosen.exact:
        return chosen.exact(*affine)
    if curve.is_short:
        return core.ExactLines(s.top.kernel, curve.group, s.top.one, [s.r], closed=True)
    return core.Fraction(*affine, closed=True)


def weil_value(case: Case, exact: Algorithm | None = None) -> bytes | None:
    """(-1)^r f_{r,P}(Q) / f_{r,Q}(P), or None if a line vanishes.

    The default loop also gives None unless r P = r Q = O.
    """
    s, top = case.setting, case.setting.top
    if not weight(case.P) or not weight(case.Q):
        return top.one
    if ("weil", exact) not in s.kernels:
        loops = (_exact_loop(s, curve, exact) for curve in (s.curve, s.whole))
        s.kernels["weil", exact] = [core.Pairing(loop) for loop in loops]
    along_P, along_Q = s.kernels["weil", exact]
    Q = s.embed(case.Q)
    above, below = along_P(case.P, Q), along_Q(Q, s.whole.lift(case.P, s.curve))
    if above is None or below is None:
        return None
    return top.div(top.neg(above) if s.r % 2 else above, below)
