"""All the algorithms, fastest first, and the rules that choose among them."""

from collections.abc import Callable, Iterable

from . import ate_algorithms, eta_algorithms, miller_algorithms
from .algorithm import Algorithm, Case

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
