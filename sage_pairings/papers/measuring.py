"""What every measurement shares: checks of values, names to choose from, and the machine."""

import platform
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from importlib import import_module
from os import cpu_count
from pathlib import Path
from typing import Any

from .. import __version__
from .._sage import ENVIRONMENT, pari
from ..fields.cpu import kernel_info


def require(holds: Any, what: str) -> None:
    """Refuse to time something whose value is wrong."""
    if not holds:
        raise ArithmeticError(f"{what} gives a wrong value, so it is not timed")


def arguments(C: Any, index: int = 0, degenerate: bool = False) -> tuple[Any, Any]:
    """A pair of typical arguments, the same in every run."""
    P = C.G1().hash_to(b"P%d" % index, degenerate=degenerate)
    return P, C.G2().hash_to(b"Q%d" % index, degenerate=degenerate)


def require_pairing(C: Any, value: Any, P: Any, Q: Any, algorithm: str | None) -> None:
    """Hold a value to the stated power of a Tate pairing that comes from another loop."""
    other = "miller-fraction" if C.genus() == 1 else "cantor-miller"
    if algorithm == other:
        other = "le-liu" if C.genus() == 1 else "bkls"
    expected = C.pairing(P, Q, other) ** C.tate_exponent(algorithm)
    require(value == expected != C.GT().one(), f"algorithm {algorithm!r} on {C}")


def choose(names: Iterable[str], known: Collection[str], kind: str) -> list[str]:
    """The names, tidied and each once; all that are known if none is given."""
    chosen = []
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f"a {kind} is named by a string, not by {name!r}")
        chosen.append(name.strip().lower().replace("_", "-"))
        if chosen[-1] not in known:
            raise ValueError(f"unknown {kind} {name!r}; choose from {', '.join(known)}")
    return list(dict.fromkeys(chosen or known))


def figure(value: float) -> str:
    """Three significant digits, or the whole part, and never an exponent."""
    exponent = int(f"{value:.2e}".split("e")[1])
    return f"{value:.{max(0, 2 - exponent)}f}"


def duration(seconds: float) -> str:
    """A time in the unit that suits it."""
    units = (("s", 1.0), ("ms", 1e-3), ("us", 1e-6))
    unit, size = next((pair for pair in units if abs(seconds) >= pair[1]), ("ns", 1e-9))
    return f"{figure(seconds / size)} {unit}"


def _processor() -> str:
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            return found[1].strip()
    return platform.processor() or platform.machine()


def environment() -> dict[str, str]:
    """The machine and the versions behind a measurement."""
    kernels = kernel_info()
    distribution = "SageMath" if ENVIRONMENT == "sage.all" else "passagemath"
    return {
        "CPU": f"{_processor()}, {cpu_count()} cores",
        "kernels": f"{kernels['path']} ({kernels['extensions']})",
        "system": f"{platform.system()} {kernels['machine']}",
        "sage-pairings": __version__,
        "Sage": f"{distribution} {import_module('sage.version').version}",
        "PARI": ".".join(map(str, pari.version()[:3])),
        "Python": platform.python_version(),
    }
