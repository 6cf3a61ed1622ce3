"""The named curves: what defines each one, where it comes from, and its published security.

Only independent numbers are written down. Primes and orders follow from seeds and formulas.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from .._sage import ZZ
from ..reference.families import FAMILIES, Polynomials
from ..reference.supersingular import group_order
from .paper_families import FREEMAN_K10, LE_LIU_K9, TANAKA_K8, mnt
from .standard_generators import GENERATORS

Definition = dict[str, Any]


class Entry(NamedTuple):
    """A named curve. ``security`` is the published cost in bits, with its source."""

    definition: Callable[[], Definition]
    source: str
    security: tuple[int, str] | None = None


_BGOS = "Barreto, Galbraith, O hEigeartaigh and Scott (2007)"
_BKLS = "Barreto, Kim, Lynn and Scott (2002)"
_SCOTT = "Scott (2005)"
_LE_LIU = "Le and Liu, Refinements of Miller's algorithm over Weierstrass curves revisited"
_ATN = "Antonio, Tanaka and Nakamula, on ordinary and squared pairings"
_CFRG = "the CFRG draft Pairing-Friendly Curves"
_GKZ = "Granger, Kleinjung and Zumbragel (2014)"
_TNFS = "Guillevic's tnfs-alpha tables"

# The terms of each field's modulus below z^m, as {exponent: coefficient}.
_MODULI = {
    (2, 79): {9: 1, 0: 1},
    (2, 103): {9: 1, 0: 1},
    (2, 127): {1: 1, 0: 1},
    (2, 199): {67: 1, 0: 1},
    (2, 239): {81: 1, 0: 1},
    (2, 271): {201: 1, 0: 1},
    (2, 307): {105: 1, 97: 1, 57: 1, 0: 1},
    (2, 367): {21: 1, 0: 1},
    (2, 439): {49: 1, 0: 1},
    (2, 1223): {255: 1, 0: 1},
    (3, 97): {16: 1, 0: 2},
    (3, 127): {66: 2, 61: 2, 5: 1, 0: 1},
    (3, 163): {99: 2, 64: 2, 35: 1, 0: 1},
    (3, 509): {318: 2, 191: 2, 127: 1, 0: 1},
}


def _small(p: int, genus: int, m: int, b: int, cofactor: int) -> Definition:
    """A BGOS curve. In genus 2 the group is the whole Jacobian, and the prime is kept beside it."""
    order = int(group_order(p, genus, m, b))
    modulus = [_MODULI[p, m].get(i, 0) for i in range(m)] + [1]
    prime = order // cofactor
    subgroup = {"r": prime} if genus == 1 else {"r": order, "large_prime": prime}
    curve = {"kind": "supersingular", "p": p, "modulus": modulus, "genus": genus, "b": b}
    return curve | {"order": order} | subgroup


def _prime(p: int, t: int, r: int, a: int, b: int) -> Definition:
    invariants = [0, 0, 0, a % p, b % p]
    return {"kind": "elliptic", "p": p, "a_invariants": invariants, "order": p + 1 - t, "r": r}


def _member(family: Polynomials | str, seed: int, a: int = 0, b: int = 0) -> Definition:
    if isinstance(family, str):
        family = FAMILIES[family]
    p, t, r = (int(ZZ(f(ZZ(seed)))) for f in (family.p, family.t, family.r))
    return _prime(p, t, r, a, b)


def _standard(
    name: str, seed: int, b: int, u_squared: int, xi: list[int], twist_type: str
) -> Definition:
    """A BN or BLS curve. Over GF(p^2), or GF(p^4) = GF(p^2)(sqrt(u)): v^3 = xi and w^2 = v."""
    family = "bn" if name.startswith("bn") else name.split("-")[0]
    tower = [[[-u_squared], [0]]] + ([[[0, -1], [0]]] if family == "bls24" else [])
    tower += [[[-c for c in xi], [0], [0]], [[0] * 2 ** len(tower) + [-1], [0]]]
    twist = {"degree": 6, "omega": twist_type}
    return _member(family, seed, b=b) | {
        "tower": tower,
        "twist": twist,
        "generators": GENERATORS[name],
    }


def _nss(r: int, omega: int, D: int, y: int, a: int = 0, b: int = 0) -> Definition:
    """One of Scott's curves: t = omega r and 4p = t^2 - D y^2."""
    t = omega * r
    return _prime((t * t - D * y * y) // 4, t, r, a, b)


def _bkls() -> Definition:
    r = 2**159 + 2**63 + 1
    h = 0x12F5A522BE1FD0FF7D8189503C742D9901627E1DC6C0949112543F44C76D4CCD7EC0C8E8655DB50597B05FFC0
    return _prime(h * r - 1, 0, r, 1, 0)


def _scott() -> Definition:
    eigenvalue = 2**80 + 2**16
    r = eigenvalue**2 + eigenvalue + 1
    y = 2 * pow(2 * eigenvalue + 1, -1, r) % r + 1332 * r
    return _nss(r, 146478930900280023973080438955, -3, y, b=5)


def _scott_87() -> Definition:
    y = 90603989508068867220339449061206432418724271911765183091912327634877748547997
    return _nss((2**174 + 2**87 + 1) // 73, 335272135612454997439630513, -3, y, b=3)


def _scott_quartic() -> Definition:
    y = 63977870535095739103214409872558378884748245195954488713247532974644156475335
    return _nss((2**80 + 2**26) ** 2 + 1, -125135211093675435583946011468, -4, y, a=2)


def _le_liu_k9(removed: int) -> Definition:
    curve = _member(LE_LIU_K9, 13194139539505, b=1)
    return curve | {"r": curve["r"] // removed}


def _tanaka() -> Definition:
    seed = 24000000000010394
    return _member(TANAKA_K8, seed, a=pow(2, -1, int(TANAKA_K8.p(ZZ(seed)))))


def _freeman() -> Definition:
    b = 15748668094913401184777964473522859086900831274922948973320684995903275
    return _member(FREEMAN_K10, -164286669864814370, -3, b)


def _mnt6() -> Definition:
    b = 10331213823395860748010396096956796228229125050
    return _member(mnt(6, 1, 1), 407071380555423091222224, -3, b)


CURVES: dict[str, Entry] = {
    "ss2-239": Entry(partial(_small, 2, 1, 239, 1, 1), _BGOS),
    "ss2-271": Entry(partial(_small, 2, 1, 271, 0, 5 * 97561), _BKLS),
    "ss2-307": Entry(partial(_small, 2, 1, 307, 0, 5 * 93329 * 1021697), _BGOS),
    "ss2-1223": Entry(partial(_small, 2, 1, 1223, 0, 5), f"attacked by {_GKZ}", (59, _GKZ)),
    "ss3-97": Entry(partial(_small, 3, 1, 97, 1, 7), f"{_BKLS}; {_BGOS}"),
    "ss3-127": Entry(
        partial(_small, 3, 1, 127, -1, 25312879 * 41757061638619 * 399164334498031), _BGOS
    ),
    "ss3-163": Entry(partial(_small, 3, 1, 163, 1, 7), _ATN),
    "ss3-509": Entry(partial(_small, 3, 1, 509, 1, 7), "attacked by Adj et al."),
    "genus2-79": Entry(partial(_small, 2, 2, 79, 1, 151681), _BGOS),
    "genus2-103": Entry(partial(_small, 2, 2, 103, 0, 13 * 1237), _BGOS),
    "genus2-127": Entry(partial(_small, 2, 2, 127, 1, 198168459411337), _BGOS),
    "genus2-199": Entry(partial(_small, 2, 2, 199, 1, 2389 * 121789), _BGOS),
    "genus2-239": Entry(partial(_small, 2, 2, 239, 1, 1), _BGOS),
    "genus2-367": Entry(partial(_small, 2, 2, 367, 0, 13 * 7170258097), f"attacked by {_GKZ}"),
    "genus2-439": Entry(partial(_small, 2, 2, 439, 0, 13), f"the genus 2 family of {_BGOS}"),
    "bkls-512": Entry(_bkls, f"supersingular_prime_curve(512, 160, seed=0), after {_BKLS}"),
    "mnt6-157": Entry(_mnt6, f"mnt_curve(6, 157, max_cofactor=1, D=-8911723), after {_BKLS}"),
    "scott-nss-512": Entry(_scott, _SCOTT),
    "scott-nss-512-87": Entry(
        _scott_87, f"nss_curve(-3, eigenvalue=2^87, p_bits=512, seed=0), after {_SCOTT}"
    ),
    "scott-nss-512-quartic": Entry(
        _scott_quartic, f"nss_curve(-4, 160, p_bits=512, seed=0), after {_SCOTT}"
    ),
    "le-liu-k9": Entry(
        partial(_le_liu_k9, 271 * 1063 * 517501 * 254562793959254023),
        f"{_LE_LIU}; r is the largest prime factor of the printed order",
    ),
    "le-liu-k9-printed": Entry(partial(_le_liu_k9, 1), f"{_LE_LIU}; r is composite"),
    "le-liu-k12": Entry(partial(_member, "bn", 0x3FC0100000000000, b=5), _LE_LIU),
    "le-liu-k18": Entry(partial(_member, "kss18", 5772524183720, b=19), _LE_LIU),
    "tanaka-k8": Entry(_tanaka, f"Tanaka's curve, in {_ATN}"),
    "freeman-k10": Entry(_freeman, f"Freeman's curve, in {_ATN}"),
    "bn254": Entry(
        partial(_standard, "bn254", 0x44E992B44A6909F1, 3, -1, [9, 1], "D"),
        "Ethereum's EIP-197",
        (102, _TNFS),
    ),
    "bn254-nogami": Entry(
        partial(_standard, "bn254-nogami", -(2**62 + 2**55 + 1), 2, -1, [1, 1], "D"),
        "Nogami et al., with the tower and generators of mcl and RELIC",
        (102, _TNFS),
    ),
    "bn462": Entry(
        partial(_standard, "bn462", 2**114 + 2**101 - 2**14 - 1, 5, -1, [2, 1], "D"),
        _CFRG,
        (134, _CFRG),
    ),
    "bls12-377": Entry(
        partial(_standard, "bls12-377", 0x8508C00000000001, 1, -5, [0, 1], "D"),
        "Zexe, with the tower and generators of gnark-crypto",
        (126, _TNFS),
    ),
    "bls12-381": Entry(
        partial(_standard, "bls12-381", -0xD201000000010000, 4, -1, [1, 1], "M"),
        _CFRG,
        (126, _TNFS),
    ),
    "bls24-315": Entry(
        partial(_standard, "bls24-315", -0xBFCFFFFF, 1, 13, [0, 0, 1], "D"),
        "gnark-crypto",
        (160, _TNFS),
    ),
    "kss16-330": Entry(
        partial(_member, "kss16", -(2**34) + 2**27 - 2**23 + 2**20 - 2**11 + 1, a=1),
        "Barbulescu and Duquesne's seed",
        (141, _TNFS),
    ),
    "kss18-348": Entry(
        partial(_member, "kss18", 2**44 + 2**22 - 2**9 + 2, b=3),
        "Barbulescu and Duquesne's seed",
        (151, _TNFS),
    ),
}
