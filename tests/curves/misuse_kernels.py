"""Call the kernels' classes with arguments that do not fit. It prints how many calls succeeded.

The test runs this in a process of its own, where a crash can be seen.
"""

import faulthandler
import random
import sys
from collections import defaultdict
from functools import cache
from importlib import import_module

from toy_curves import dense_field, toy

import sage_pairings as sp
from sage_pairings._kernels import core
from sage_pairings._sage import GF, EllipticCurve

CLASSES = [c for c in vars(core).values() if isinstance(c, type) and issubclass(c, core.Kernel)]
JUNK = [
    None,
    0,
    1,
    -1,
    2,
    3,
    13,
    64,
    2**70,
    -(2**31),
    True,
    "x",
    1.5,
    b"",
    b"\xff" * 8,
    [],
    [0],
    {},
]


def record_real_calls():
    """The arguments of each constructor call that some small curves make."""
    calls = []

    class Recorder:
        def __getattr__(self, name):
            target = getattr(core, name)
            if target not in CLASSES:
                return target

            class Spy(type):
                def __call__(cls, *arguments, **options):
                    calls.append((target, arguments, options))
                    return target(*arguments, **options)

                def __instancecheck__(cls, instance):
                    return isinstance(instance, target)

                def __getattr__(cls, attribute):
                    return getattr(target, attribute)

            return Spy(name, (), {})

    import_module("sage_pairings.curves.pairing_curve")
    for name, module in list(sys.modules.items()):
        if name.startswith("sage_pairings.") and vars(module).get("core") is core:
            module.core = Recorder()
    curves = [toy(), sp.PairingCurve(EllipticCurve(GF(103), [0, 5]), 97)]
    families = [(2, 5, 1), (2, 5, 2), (3, 5, 1), (7, 1, 3)]
    curves += [sp.supersingular_curve(dense_field(p, m), 1, g) for p, m, g in families]
    curves += [sp.named_curve("scott-nss-512")]
    for C in curves:
        P, Q = C.G1().gen(), C.G2().gen()
        for algorithm in C.algorithms():
            C.pairing(P, Q, algorithm).trace() ** 3
        P.precompute()
        s = C._setting
        groups = (s.top.kernel, s.curve.plain_group, s.whole.plain_group, 13)
        calls += [(c, groups, {}) for c in CLASSES if issubclass(c, core.AffineLoop)]
        calls += [(c, (*groups, True, s.shift), {}) for c in (core.Textbook, core.Antonio)]
        arguments = s.top.kernel, s.curve.group, s.top.one, [5]
        image = core.Endomorphism(s.top.kernel, s.top.one, s.top.one)
        options = {"image": image, "closes": True}
        calls += [(c, arguments, options) for c in (core.Scott, core.ScottWithoutStorage)]
    return calls


def main(seed, rounds):
    draw, calls = random.Random(seed), record_real_calls()
    faulthandler.dump_traceback_later(20 + rounds // 50, exit=True)
    by_class, pool = defaultdict(list), defaultdict(list)
    for target, arguments, options in calls:
        by_class[target].append((arguments, options))
        for argument in arguments:
            pool[family(argument)].append(argument)
    sizes = {F.size for F in pool[core.Field]}
    sizes = sorted(sizes | {n * size + 8 for size in sizes for n in (2, 4, 6)})

    @cache
    def strings(size):
        bodies = [bytes(size), b"\xff" * size, draw.randbytes(size)]
        return bodies + [b[:-8] + w.to_bytes(8, "little") for b in bodies for w in (1, 1, 2, 3, 9)]

    def words(size):
        return draw.choice(strings(size))

    def spoil(argument):
        if isinstance(argument, list | tuple) and argument and draw.random() < 0.7:
            j = draw.randrange(len(argument))
            middle = draw.choice([[], [spoil(argument[j])], [argument[j]] * 2])
            return [*argument[:j], *middle, *argument[j + 1 :]]
        if isinstance(argument, bytes) and draw.random() < 0.5:
            return words(len(argument))
        return draw.choice(draw.choice([JUNK, pool[family(argument)] or JUNK]))

    def attempt(function, *arguments, **options):
        try:
            return function(*arguments, **options)
        except (TypeError, ValueError, ArithmeticError, LookupError, AttributeError):
            return None

    def exercise(x):
        if isinstance(x, core.Loop):
            x = attempt(core.Pairing, x)
        for size in sizes:
            a = words(size)
            if isinstance(x, core.Pairing):
                if fixed := attempt(x.fix, a):
                    for other in map(words, sizes):
                        attempt(fixed, other)
                        attempt(x.product, [(a, other)] * 2)
            elif isinstance(x, core.Map):
                attempt(x, a)
            elif isinstance(x, core.Group):
                attempt(x.add, a, words(size))
                attempt(x.combine, [a, words(size)], [77, -5], draw.choice([1, 3, 0, 99]))
            elif isinstance(x, core.Field):
                attempt(x.mul, a, attempt(x.inv, a))
                attempt(x.unpack, a)

    built = 0
    for target in CLASSES:
        print(target.__name__, file=sys.stderr, flush=True)
        attempt(target)
        attempt(target.__new__, target)
        if child := attempt(type, "Child", (target,), {}):
            exercise(attempt(child))
            exercise(attempt(child, pool[core.Field][0]))
    for _ in range(rounds):
        target = draw.choice(list(by_class))
        arguments, options = draw.choice(by_class[target])
        arguments, j = list(arguments), draw.randrange(len(arguments))
        arguments[j] = spoil(arguments[j])
        print(target.__name__, j, repr(arguments[j])[:80], file=sys.stderr, flush=True)
        if (x := attempt(target, *arguments, **options)) is not None:
            exercise(x)
            built += 1
    print(built)


def family(argument):
    kinds = (core.Field, core.Group, core.Map, core.Loop)
    return next((kind for kind in kinds if isinstance(argument, kind)), type(argument))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
