"""Pairings on elliptic and hyperelliptic curves, for SageMath.

EXAMPLES::

    sage: import sage_pairings as sp
    sage: C = sp.named_curve("ss2-239")
    sage: P, Q = C.G1().random_element(), C.G2().random_element()
    sage: C.pairing(2 * P, 3 * Q) == C.pairing(P, Q) ** 6
    True
"""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

if find_spec("sage") is None:
    raise ImportError(
        "sage-pairings needs Sage, and this Python has none. Install the package with Sage's "
        'own Python, or bring passagemath along: pip install "sage-pairings[standalone]"'
    )

__version__ = "0.1.0"

# Each name loads its module on first use, so that the import itself does not start Sage.
_HOMES = {
    "Divisors": "reference.divisors",
    "check_eta_theorem": "reference.eta_theorem",
    "PairingCurve": "curves.pairing_curve",
    "named_curve": "curves.catalogue",
    "curve_names": "curves.catalogue",
    "from_definition": "curves.definition",
    "supersingular_curve": "curves.supersingular",
    "rubin_silverberg_curve": "curves.rubin_silverberg",
    "compare": "curves.comparison",
    "tate_pairing": "pairings.functions",
    "weil_pairing": "pairings.functions",
    "ate_pairing": "pairings.ate_function",
    "miller_function": "pairings.functions",
    "sqrt": "fields.roots",
    "kernel_info": "fields.cpu",
    "reproduce": "papers.reproduction",
    "load_curve": "curves.storage",
    "verify": "curves.verification",
    "cm_curve": "generation.cm",
    "cocks_pinch": "generation.cocks_pinch",
    "Family": "generation.families",
    "brezing_weng": "generation.families",
    "family": "generation.families",
    "family_names": "generation.families",
    "nss_curve": "generation.nss",
    "freeman_curve": "generation.pell",
    "mnt_curve": "generation.pell",
    "SearchError": "generation.search",
    "near_prime_orders": "generation.supersingular",
    "supersingular_prime_curve": "generation.supersingular",
    "BLS": "protocols.bls",
    "BasicIdent": "protocols.ibe",
    "FullIdent": "protocols.ibe",
    "Joux": "protocols.joux",
}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
