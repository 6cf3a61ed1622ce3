"""A printed formula beside its correction, for the scripts in ``paper_examples``."""

from collections.abc import Callable
from typing import Any


def contrast(where: str, test: Callable[[Any], Any], printed: Any, corrected: Any) -> None:
    """Print the outcome of one test on both versions. Only the corrected one may pass.

    EXAMPLES::

        sage: from sage_pairings.papers.misprints import contrast
        sage: contrast("a prime", is_prime, printed=91, corrected=97)
        a prime
            as printed: wrong
            corrected:  right
    """

    def outcome(version: Any) -> str:
        try:
            return "right" if test(version) else "wrong"
        except (ZeroDivisionError, IndexError) as error:
            return f"fails with {type(error).__name__}"

    before, after = outcome(printed), outcome(corrected)
    print(f"{where}\n    as printed: {before}\n    corrected:  {after}")
    if before == "right" or after != "right":
        raise ArithmeticError(f"the erratum is not confirmed: {where}")
