"""Operation counts, from a run of the real loop on fields that count."""

from .._kernels import core
from ..pairings.algorithm import Algorithm, Case

_KINDS = ("multiplications", "squarings", "inversions", "frobenius")


class Counts(dict[str, dict[str, dict[str, int]]]):
    """``counts[part][field][kind]``, for the parts ``"loop"`` and ``"final_power"``.

    The field ``"base"`` has every operation of the ground field, those inside full-field operations
    included; ``"frobenius"`` counts its p^j-th powers in characteristic 2 and 3. The field
    ``"full"`` has the operations of GF(q^k), sparse ones included.
    """

    def base_products(self) -> int:
        """All multiplications and squarings of the base field."""
        return sum(part["base"][kind] for part in self.values() for kind in _KINDS[:2])

    def __repr__(self) -> str:
        rows: list[tuple[str, ...]] = [("", "", *_KINDS)]
        for part, fields in self.items():
            rows += [
                (part, field, *(str(n.get(k, "")) for k in _KINDS)) for field, n in fields.items()
            ]
        return "\n".join(
            f"{a:<12}{b:<5}" + "".join(f"{n:>17}" for n in rest).rstrip() for a, b, *rest in rows
        )


def count(case: Case, algorithm: Algorithm, loop_length: int | None) -> Counts:
    original = case.setting
    s = original.variant(counting=True)
    counted = Case(s, case.P, case.Q)
    power = algorithm.final_power(s)
    if loop_length:
        if not algorithm.loops_over_r:
            raise ValueError(
                f"algorithm {algorithm.name!r} does not loop over r, so loop_length cannot apply"
            )
        s.exponent = original.exponent
        s.r = loop_length
    loop = algorithm.kernel(counted, final_power=False)
    ground, top = s.base.ground.kernel, s.top.kernel
    assert isinstance(ground, core.CountingField)

    def take() -> dict[str, dict[str, int]]:
        base = ground.take_counts()
        full = (
            top.take_counts() if top is not ground and isinstance(top, core.CountingField) else base
        )
        return {
            "base": dict(zip(_KINDS, base, strict=True)),
            "full": dict(zip(_KINDS[:3], full, strict=False)),
        }

    take()
    f = loop(case.P, case.Q)
    counts = Counts(loop=take())
    if power:
        power(f or s.top.one)
    counts["final_power"] = take()
    return counts
