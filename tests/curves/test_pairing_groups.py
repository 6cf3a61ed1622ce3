"""G1, G2 and GT as Sage parents."""

import copy
import pickle
from importlib import import_module

import pytest
from toy_curves import dense_field, named_curves, rng, run_python, slow, toy

import sage_pairings as sp
from sage_pairings._sage import GF, ZZ, EllipticCurve, _sage, latex, pari

SageSuite = import_module("sage.misc.sage_unittest").TestSuite
KINDS = ["ss2-239", "ss3-97", "genus2-79", "bkls-512", "mnt6-157", "bls12-381"]


def groups(C):
    return C.G1(), C.G2(), C.GT()


@pytest.mark.parametrize("name", [*KINDS, None])
def test_sages_test_suite(name):
    C = sp.named_curve(name) if name else toy()
    for G in (C, *groups(C)):
        SageSuite(G).run(raise_on_failure=True)


@pytest.mark.parametrize("name", KINDS)
def test_pickles_copies_and_printing(name):
    C = sp.named_curve(name)
    for G in groups(C):
        x = G.random_element()
        assert pickle.loads(pickle.dumps(G)) is G
        assert _sage.loads(_sage.dumps(x)) == copy.copy(x) == copy.deepcopy(x) == x
        assert G(x.coordinates()) == x and len({x, G(x.coordinates()), G.gen()}) == 2
        assert latex(G).startswith(r"\mathbb{G}") and repr(G).endswith(name)
        assert latex(x) != latex(G.gen()) and repr(x) != repr(G.gen())
    assert "y^" in latex(C) and latex(C.G1().zero()) == "0"


def test_pickles_in_a_fresh_process(tmp_path):
    curves = [toy(), sp.named_curve("mnt6-157"), sp.supersingular_curve(GF(3**5, "α"), 1)]
    curves += [sp.rubin_silverberg_curve(dense_field(2, 7), 1), sp.named_curve("genus2-79")]
    pairs = [(C.G1().random_element(), C.G2().random_element()) for C in curves]
    (tmp_path / "pairs").write_bytes(pickle.dumps(pairs))
    code = f"""
import pickle
pairs = pickle.load(open({str(tmp_path / "pairs")!r}, "rb"))
print(pickle.dumps([P.parent().pairing_curve().pairing(P, Q) for P, Q in pairs]).hex())
"""
    values = pickle.loads(bytes.fromhex(run_python("-c", code)))
    assert values == [C.pairing(*pair) for C, pair in zip(curves, pairs, strict=True)]


@pytest.mark.parametrize("name", named_curves("ss2-1223", "ss3-509"))
def test_every_method_gives_the_same_multiples(name):
    C = sp.named_curve(name)
    r = C.subgroup_order()
    scalars = [0, 1, -1, 2, 3, r - 1, r, r + 1, r // 2, -(r**2) - 5, rng().randrange(r)]
    methods = ["windowed", *["triple-and-add"] * name.startswith("ss3")]
    for P in {C.G1().random_element(), C.G2().random_element()}:
        table = P.precompute()
        for n in scalars:
            assert {n * P, P * int(n), table(n), *(P.multiply(n, m) for m in methods)} == {n * P}
        assert P.multiply(n, "double-and-add") == n * P != P.parent().zero()
        assert (n + 1) * P == n * P + P and (r - 1) * P == -P and P + P == 2 * P
    z = C.GT().random_element()
    assert z**n == z.precompute()(n) and z ** (n + 1) == z**n * z and z ** (r - 1) == ~z


@pytest.mark.parametrize("name", [*KINDS[:2], *KINDS[3:], "tanaka-k8", slow("le-liu-k9")])
def test_multiples_and_powers_are_sages(name):
    C = sp.named_curve(name)
    n = ZZ(rng().randrange(C.subgroup_order()))
    for P in {C.G1().gen(), C.G2().gen()}:
        assert (n * P).point() == n * P.point()
    z = C.GT().gen()
    assert (z**n).field_element() == z.field_element() ** n
    assert C.GT()(z.field_element()) == z


def test_what_sage_users_type():
    C = toy()
    P, z, one = C.G1().gen(), C.GT().gen(), C.GT().one()
    assert sum([P, P, P]) == 3 * P == GF(5)(3) * P == P * _sage.Mod(13, 15) == ZZ(8) * P
    assert P - P == 0 and P != 0 and (P - P).is_zero() and not P.is_zero()
    assert one == 1 and one == ZZ(1) and z != 1 and not z == 1 and one.is_one()  # noqa: SIM201
    assert _sage.prod([z, z]) == z ** GF(5)(2) == z / z**-1
    assert ~z == z**-1 == z.inverse()
    assert P.additive_order() == z.multiplicative_order() == 5 and one.order() == 1
    assert P.point() in C.G1() and z.field_element() in C.GT() and 0 in C.G1()
    assert all(x not in C.G1() for x in ([0, 0], z, "P", None, 1, 2.5))
    assert list(C.G1()) == [n * P for n in range(5)] and set(C.GT()) == {z**n for n in range(5)}
    for scalar in (1.5, GF(59)(2), ZZ(1) / 2, "2", None, P, GF(5)["x"].gen()):
        with pytest.raises(TypeError):
            scalar * P
        with pytest.raises(TypeError):
            z**scalar
    with pytest.raises(ValueError, match="choose from windowed, double-and-add"):
        P.multiply(2, "triple-and-add")


def test_elements_of_different_groups_do_not_mix():
    C, other = sp.named_curve("bn254"), sp.named_curve("bn254-nogami")
    P, Q, z = (G.gen() for G in groups(C))
    A, _, w = (G.gen() for G in groups(other))
    for call in (lambda: P + Q, lambda: P + A, lambda: z * w, lambda: P + z, lambda: C.GT()(w)):
        with pytest.raises(TypeError):
            call()
    assert P != A and P != Q and z != w and C.GT().one() != other.GT().one()
    with pytest.raises(TypeError, match="swap them"):
        C.pairing(Q, P)
    with pytest.raises(TypeError, match="in G1, not G2"):
        C.pairing(P, P)
    with pytest.raises(TypeError, match="another curve"):
        C.pairing(A, Q)
    with pytest.raises(ValueError, match="field"):
        C.pairing(A.point(), Q)
    with pytest.raises(ValueError, match="another curve"):
        C.pairing(EllipticCurve(C.base_field(), [0, 4])(0, 2), Q)
    with pytest.raises(ValueError, match="image of G1"):
        C.pairing(*reversed(C.lift(P, Q)))
    with pytest.raises(ValueError, match="not on the curve"):
        C.G1()([1, 3])
    with pytest.raises(ValueError, match="2 entries"):
        C.G2()([[1, 2, 3], [1, 2]])


@pytest.mark.parametrize("name", named_curves("ss2-1223", "ss3-509", "kss18-348"))
def test_subgroup_checks_refuse(name):
    C = sp.named_curve(name)
    for G in {C.G1(), C.G2()}:
        equation, draw = G._equation, rng().randrange
        for _ in range(2 if G.cofactor() > 1 else 0):
            stray = equation.group.identity
            while stray == equation.group.identity:
                stray = equation.multiply(equation.sample(draw), int(G.order()))
            for words in (stray, equation.group.add(stray, G.gen()._words)):
                with pytest.raises(ValueError, match="not in the subgroup"):
                    G.from_bytes(G._wrap(words).to_bytes())
    with pytest.raises(ValueError, match="not in GT"):
        C.GT()([0] * int(C.embedding_degree()))


@pytest.mark.parametrize("k, D", [(2, -3), (4, -4), (6, -3), (3, -3), (2, -7)])
def test_membership_of_every_small_order(k, D):
    C = sp.cocks_pinch(k, D, 12, seed=3)
    for G in (C.G1(), C.G2()):
        E, order = G.curve(), G.cofactor() * G.order()
        assert pari(E).ellcard() == order
        for l in G.cofactor().prime_divisors():
            A = order.prime_to_m_part(l) * E.random_point()
            while A and l != G.order():
                assert A not in G and A + G.gen().point() not in G
                A *= l


def test_a_point_of_order_r_outside_g2_is_refused():
    C = sp.PairingCurve(EllipticCurve(GF(103), [0, 5]), 97, twist={"degree": 1})
    A, B = C.lift(C.G1().gen(), C.G2().gen())
    assert B in C.G2() and A not in C.G2() and A + B not in C.G2()


def test_the_seed_governs_everything_random():
    def session(disturb):
        _sage.set_random_seed(5)
        _sage.current_randstate().set_seed_pari()
        disturb()
        drawn = [G.random_element() for name in KINDS for G in groups(sp.named_curve(name))]
        return drawn, ZZ.random_element(2**64), pari(2**64).random(), rng().random()

    def deterministic_work():
        for name in KINDS:
            C = sp.from_definition(sp.named_curve(name).definition())
            C.pairing(C.G1().hash_to(b""), C.G2().gen()).to_bytes()
        C = sp.PairingCurve(EllipticCurve(GF(10007), [1, 0]), 139)
        sp.tate_pairing(*C.lift(C.G1().gen(), C.G2().gen()), 139)

    first = session(list)
    assert session(deterministic_work) == first
    assert sp.named_curve(KINDS[0]).G1().random_element() != first[0][0]


def test_random_elements_reach_the_whole_group():
    for C in (toy(), sp.PairingCurve(toy().curve(), 15)):
        for G in groups(C):
            assert len({G.random_element() for _ in range(300)}) == G.order()
