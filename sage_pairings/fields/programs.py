"""Write a fixed power as ordinary arithmetic, and get a kernel program that computes it.

EXAMPLES::

    sage: from sage_pairings.fields.bridge import bridge
    sage: from sage_pairings.fields.programs import Value
    sage: K.<a> = GF(7^3, modulus=[2, 0, 0, 1]); B = bridge(K)
    sage: z = Value.input(B.arithmetic)
    sage: program = (z.frobenius(1) * z^5).program()
    sage: B.element(program(B.words(a + 1))) == (a + 1)^12
    True
"""

from collections.abc import Iterable, Mapping
from functools import reduce
from operator import mul

from .._kernels import core
from .arithmetic import Arithmetic, window_for


class Value:
    """A node of a straight-line program. The value is known to lie in ``group``."""

    def __init__(
        self,
        field: Arithmetic,
        group: core.Units,
        step: core.Map | None,
        operands: tuple["Value", ...],
    ) -> None:
        self.field, self.group, self._step, self._operands = field, group, step, operands
        self._images: dict[tuple[str, int], Value] = {}

    @classmethod
    def input(cls, field: Arithmetic, group: core.Units | None = None) -> "Value":
        return cls(field, group or field.units, None, ())

    def apply(self, step: core.Map) -> "Value":
        return Value(self.field, self.group, step, (self,))

    def within(self, group: core.Units) -> "Value":
        """The same value, now known to lie in a group with cheaper squares and inverses."""
        return Value(self.field, group, self._step, self._operands)

    def __mul__(self, other: "Value") -> "Value":
        return Value(self.field, self.group, None, (self, other))

    def frobenius(self, j: int) -> "Value":
        """The power p^j."""
        F, j = self.field, j % self.field.degree
        if j and ("p", j) not in self._images:
            self._images["p", j] = self.apply(F.conjugate if 2 * j == F.degree else F.frobenius(j))
        return self._images["p", j] if j else self

    def __pow__(self, n: int) -> "Value":
        n = int(n)
        if n != 1 and ("n", n) not in self._images:
            step = core.Power(self.group, n, _best_window(self.group, n))
            self._images["n", n] = self.apply(step)
        return self if n == 1 else self._images["n", n]

    def frobenius_sum(self, terms: Mapping[int, int]) -> "Value":
        """The power sum of terms[j] p^j, for small coefficients."""
        return small_powers((self.frobenius(j), c) for j, c in terms.items() if c)

    def program(self) -> core.Program:
        """Order the nodes, and give each a register that is free again after its last use."""
        order, seen, stack = [], set(), [(self, False)]
        while stack:
            node, ready = stack.pop()
            if ready:
                order.append(node)
            elif node not in seen:
                seen.add(node)
                stack += [(node, True), *((operand, False) for operand in node._operands[::-1])]
        last_use = {operand: node for node in order for operand in node._operands}
        register = {node: 0 for node in order if not node._operands}
        free: list[int] = []
        code, used = [], 1
        for node in (node for node in order if node._operands):
            register[node] = free.pop() if free else used
            used = max(used, register[node] + 1)
            left, right = node._operands[0], node._operands[-1]
            code.append((node._step, register[node], register[left], register[right]))
            free += {register[x] for x in (left, right) if last_use[x] is node and x._operands}
        return core.Program(self.field.kernel, code, register[self])


def _best_window(group: core.Units, n: int) -> int:
    def cost(window: int) -> float:
        digits = core.Digits([n], group.radix, window, group.signed)
        table = digits.largest // (2 if group.radix == 2 else 1)
        return digits.weight + table + digits.length / 2 + (0.5 if table else 0)

    return min(range(1, 7), key=cost)


def small_powers(terms: Iterable[tuple[Value, int]]) -> Value:
    """The product of z^c over the terms, by the vector addition chain of Bos and Coster."""
    terms = [(z, c) for z, c in terms if c]
    if not terms[0][0].group.signed and any(c < 0 for _, c in terms):  # invert once
        above, below = ([(z, abs(c)) for z, c in terms if c * sign > 0] for sign in (1, -1))
        return reduce(mul, [small_powers(below) ** -1, *([small_powers(above)] if above else [])])
    terms = [(z if c > 0 else z**-1, abs(c)) for z, c in terms]
    while len(terms) > 1:
        terms.sort(key=lambda term: term[1])
        (y, b), (z, a) = terms[-2:]
        terms[-2:] = [(y * z ** (a // b), b)] + ([(z, a % b)] if a % b else [])
    return terms[0][0] ** terms[0][1]


def frobenius_power(z: Value, n: int, j: int) -> Value:
    """z^n for n > 0, written in base p^j. The digits share their squarings and one table."""
    base, parts = z.field.p**j, []
    while n:
        n, digit = divmod(n, base)
        if z.group.signed and 2 * digit > base > 2:
            n, digit = n + 1, digit - base
        parts.append(digit)
    if len(parts) == 1:
        return z ** parts[0]
    radix = z.group.radix
    window = window_for(base.bit_length() // 2, radix)
    digits = core.Digits(parts, radix, window, z.group.signed)
    table = {1: z}
    stride = 2 if radix == 2 else 1
    for d in range(1 + stride, digits.largest + 1, stride):
        table[d] = table[d - stride] * z**stride
    total, previous = None, 0
    columns = zip(*map(digits.row, range(len(parts))), strict=True)
    for position, column in reversed(list(enumerate(columns))):
        for i, d in enumerate(column):
            if d:
                factor = table[abs(d)].frobenius(i * j) ** (1 if d > 0 else -1)
                total = factor if total is None else total**radix ** (previous - position) * factor
                previous = position
    assert total
    return total**radix**previous
