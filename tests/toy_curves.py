"""Small fields and curves for the tests, and the checks that every curve must pass."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import sage_pairings as sp
from sage_pairings._sage import GF, ZZ, EllipticCurve, PolynomialRing, current_randstate, pari
from sage_pairings.fields.roots import hashed_draws
from sage_pairings.reference import jacobian, miller

ROOT = Path(__file__).resolve().parents[1]


def data(name):
    return json.loads((ROOT / "tests" / "data" / f"{name}.json").read_text())


def rng():
    return current_randstate().python_random()


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def named_curves(*slow_names):
    return [slow(name) if name in slow_names else name for name in sp.curve_names()]


def run_python(*arguments, **variables):
    """The output of a fresh interpreter, which must end well."""
    environment = os.environ | {"PYTHONPATH": f"{ROOT}{os.pathsep}{ROOT / 'tests'}"} | variables
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=ROOT,
        env=environment,
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def field(p, modulus, name="z"):
    """GF(p)[z] / (modulus), from a list of coefficients or from {exponent: coefficient}."""
    f = PolynomialRing(GF(p, proof=False), "x")(modulus)
    if f.degree() == 1:
        return f.base_ring()
    return GF((p, f.degree()), name, modulus=f, proof=False, check_irreducible=False)


@cache
def dense_field(p, m):
    """GF(p^m), with the first irreducible modulus in a sequence of patternless ones."""
    draw = hashed_draws(b"modulus")
    while True:
        f = pari.Pol(pari(p**m + draw(p**m)).digits(p)) * pari.Mod(1, p)
        if f.polisirreducible():
            return field(p, [int(c) for c in f.lift().Vecrev()])


@cache
def sparse_field(p, m):
    """GF(p^m), with a trinomial if there is one, and otherwise with five terms."""
    units = range(1, p)
    trinomials = ({m: 1, a: b, 0: c} for a in range(1, m) for b in units for c in units)
    longer = (
        {m: 1, a: 1, b: 1, c: d, 0: 1}
        for a in range(3, m)
        for b in range(2, a)
        for c in range(1, b)
        for d in units
    )
    x = pari("'x")
    for candidates in (trinomials if p > 2 or m % 8 else (), longer):
        for terms in candidates:
            if (sum(c * x**e for e, c in terms.items()) * pari.Mod(1, p)).polisirreducible():
                return field(p, terms)
    raise AssertionError


def from_number(F, n):
    p = int(F.characteristic())
    return F(int(n)) if F.degree() == 1 else F(ZZ(n).digits(p) or [0])


def random_curve(F, shape="long"):
    """A curve in long or short form, or with j = 0 or 1728."""
    present = {"long": (0, 1, 2, 3, 4), "short": (3, 4), "j=0": (4,), "j=1728": (3,)}[shape]
    while True:
        a = [from_number(F, rng().randrange(F.order()) * (i in present)) for i in range(5)]
        try:
            return EllipticCurve(F, a)
        except ArithmeticError:
            continue


def toy():
    """y^2 = x^3 + x over GF(59), with r = 5 and k = 2."""
    return sp.PairingCurve(EllipticCurve(GF(59), [1, 0]), 5)


def true_tate(C, P, Q):
    """The Tate pairing, from code that shares nothing with the kernels."""
    r = C.subgroup_order()
    exponent = (C.extension_field().order() - 1) // r
    A, B = C.lift(P, Q)
    if C.genus() > 1:
        return jacobian.tate_pairing(A, B, r, exponent)
    if r < 2**16 or not P or not Q:
        return miller.tate_pairing(A, B, r, exponent)
    return A.curve().base_ring()(pari(A.curve()).elltatepairing(A, B, r)) ** exponent


def check_algorithms(C, P, Q):
    """Every algorithm gives its stated power of the Tate pairing, which is returned."""
    z = C.tate_pairing(P, Q)
    for algorithm in [None, *C.algorithms()]:
        assert C.pairing(P, Q, algorithm) == z ** C.tate_exponent(algorithm), (C, algorithm)
    return z


def check_pairings(C, P, Q):
    assert check_algorithms(C, P, Q).field_element() == true_tate(C, P, Q), C


def check_bytes(*elements):
    for x in elements:
        G = x.parent()
        assert G.from_bytes(x.to_bytes()) == x
        assert len(x.to_bytes()) == len(G.gen().to_bytes())
