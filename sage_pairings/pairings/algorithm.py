"""What the registry knows of one algorithm."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from .._kernels import core
from .setting import Setting


class Case(NamedTuple):
    """A setting with two typical arguments, neither the identity, as the groups hold them."""

    setting: Setting
    P: bytes
    Q: bytes


class Lifted(NamedTuple):
    """What a reference function works with: Sage's points over the flat field of values."""

    case: Case
    P: Any
    Q: Any
    convert: Callable[[bytes], Any]  # from words of any level to that field


# A condition returns what the algorithm needs and lacks, or None.
Condition = Callable[[Case], str | None]


def needs(what: str, holds: Callable[[Case], Any]) -> Condition:
    return lambda case: None if holds(case) else what


@dataclass(frozen=True, eq=False)
class Algorithm:
    """``pairing == tate ** exponent`` wherever the ``conditions`` hold.

    ``loop`` builds the kernel without a final power. ``power`` builds that, or None if none is
    needed. ``reference`` computes the finished value in plain Sage. ``gives`` is the pairing that
    the algorithm is designed to return, as opposed to one that it may equal by chance.
    """

    name: str
    source: str
    conditions: tuple[Condition, ...]
    loop: Callable[[Case], core.Pairing]
    power: Callable[[Setting], core.Map | None]
    reference: Callable[[Lifted], Any]
    exponent: Callable[[Case], int] = lambda case: 1
    exact: type | None = None  # the kernel's class, if its loop gives f_{r,P}(Q) itself
    gives: Literal["tate", "weil", "power"] = "power"
    loops_over_r: bool = False  # so that another length can take the place of r

    def obstacle(self, case: Case) -> str | None:
        """The first condition that fails."""
        return next(filter(None, (condition(case) for condition in self.conditions)), None)

    def kernel(self, case: Case, final_power: bool = True) -> core.Pairing:
        """The compiled pairing, built once for a setting."""
        kernels, key = case.setting.kernels, (self, final_power)
        if key not in kernels:
            if final_power:
                bare = self.kernel(case, False)
                power = self.final_power(case.setting)
                kernels[key] = core.Pairing(bare.loop, power, bare.embedding, bare.swap)
            else:
                kernels[key] = self.loop(case)
        return kernels[key]

    def final_power(self, setting: Setting) -> core.Map | None:
        if self.power not in setting.kernels:
            setting.kernels[self.power] = self.power(setting)
        return setting.kernels[self.power]
