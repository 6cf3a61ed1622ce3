"""Which arithmetic this process uses."""

import platform

from .._kernels import core

_EXTENSIONS = {"x86_64": "MULX/ADX, PCLMULQDQ, AVX2", "aarch64": "PMULL", "arm64": "PMULL"}


def kernel_info() -> dict[str, str]:
    """The CPU path, which is chosen once at import.

    ``SAGE_PAIRINGS_CPU=portable`` forces plain C, and ``no-avx512`` the tuned path without AVX-512.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: sp.kernel_info()["path"] in ("tuned", "portable")
        True
    """
    machine = platform.machine()
    return {
        "path": "tuned" if core.TUNED else "portable",
        "machine": machine,
        "extensions": _EXTENSIONS[machine] + ", AVX-512 IFMA" * core.AVX512
        if core.TUNED
        else "none",
    }
