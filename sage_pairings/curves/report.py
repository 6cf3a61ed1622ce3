"""The outcome of verifying a curve."""

from collections.abc import Iterable
from typing import Any, NamedTuple


class Check(NamedTuple):
    """One statement about a curve: its name, whether it holds, and the facts."""

    name: str
    holds: bool
    detail: str


def check(name: str, holds: Any, success: str, failure: str) -> Check:
    """A check whose detail depends on its outcome."""
    return Check(name, bool(holds), success if holds else failure)


class Report:
    """A list of checks. It prints as a table, and is true when all of them hold.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: report = sp.verify(p=103, t=7, r=97, k=6)
        sage: bool(report), [check.name for check in report.failures()]
        (False, ['embedding degree'])
    """

    def __init__(self, checks: Iterable[Check]) -> None:
        self._checks = list(checks)

    def checks(self) -> list[Check]:
        """All the checks, each with a ``name``, ``holds`` and a ``detail``."""
        return list(self._checks)

    def failures(self) -> list[Check]:
        """The checks that do not hold."""
        return [check for check in self._checks if not check.holds]

    def __bool__(self) -> bool:
        return not self.failures()

    def __repr__(self) -> str:
        width = max(len(check.name) for check in self._checks)
        lines = [
            f"{'ok  ' if holds else 'FAIL'}  {name:{width}}  {detail}"
            for name, holds, detail in self._checks
        ]
        failed = ", ".join(check.name for check in self.failures())
        return "\n".join([*lines, f"Failed: {failed}." if failed else "All checks hold."])
