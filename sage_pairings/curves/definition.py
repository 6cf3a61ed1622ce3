"""A curve as plain data. Pickles and curve files both hold this, so its keys never change meaning.

An element of GF(q) is the integer sum of c_i p^i.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .._kernels import core
from .._sage import ZZ, pari
from ..fields.bridge import Bridge
from ..pairings.arguments import integer
from .construction import elliptic_setting, family_setting

if TYPE_CHECKING:
    from .pairing_curve import PairingCurve


def describe(C: "PairingCurve") -> dict[str, Any]:
    """Everything that decides the curve's identity; its name does not."""
    s = C._setting
    kind, field = C._origin()
    d: dict[str, Any] = {"kind": kind, "p": field.p}
    if field.degree > 1:
        d["modulus"] = list(field.modulus)
        if field.name != "z":
            d["variable"] = field.name
    if s.family_constant is not None:
        d |= {"genus": s.genus, "b": s.family_constant}
    else:
        d |= {"a_invariants": [s.base.number(a) for a in s.curve.invariants], "tower": C.tower()}
        if not s.distortion:
            d["twist"] = C.twist() or {"degree": 1}
        if s.ate_vector:
            d["ate_vector"] = list(s.ate_vector)
    generators = []
    for group in (C._G1, C._G2):
        parts = group._equation.parts if s.genus == 1 else group._mumford
        generators.append(
            [s.tower.numbers(b"".join(part)) for part in parts(group._subgroup.generator)]
        )
    return d | {"order": s.order, "r": s.r, "generators": generators}


def read_generators(C: "PairingCurve", generators: Any) -> None:
    """Check the two generators and store them. Each is a Sage point, or lists of numbers."""
    if not isinstance(generators, list | tuple) or len(generators) != 2:
        raise ValueError("generators must be a pair: one for G1 and one for G2")
    tower, found = C._setting.tower, []
    for group, given in zip((C._G1, C._G2), generators, strict=True):
        try:
            if not isinstance(given, list | tuple) or len(given) != 2:
                words = group._from_sage(given)
            else:
                lists = (part if isinstance(part, list | tuple) else [part] for part in given)
                numbers = ([integer(n, "a coordinate") for n in part] for part in lists)
                words = group._sage.from_parts(
                    *([tower.pack(tower.base, [n]) for n in part] for part in numbers)
                )
            if words == group._subgroup.identity or not group._subgroup.admits_generator(words):
                raise ValueError("it is not an element of order r in that group")
        except ValueError as error:
            raise ValueError(f"bad generator of {group._name}: {error}") from None
        group._subgroup.generator = words
        found.append(words)
    if C._G1 is C._G2 and found[0] != found[1]:
        raise ValueError("G2 is G1 on this curve, so the two generators must be equal")


def _field(d: Mapping[str, Any]) -> Bridge:
    p = integer(d["p"], "p", 2)
    if p.bit_length() > core.MAX_PRIME_BITS or not ZZ(p).is_pseudoprime():
        raise ValueError(f"p must be a prime of at most {core.MAX_PRIME_BITS} bits")
    modulus = [integer(c, "a coefficient of the modulus") % p for c in d.get("modulus", [0, 1])]
    if (
        not 2 <= len(modulus) <= 4097
        or modulus[-1] != 1
        or not (pari.Polrev(modulus) * pari.Mod(1, p)).polisirreducible()
    ):
        raise ValueError("the modulus must be monic and irreducible, of degree 1 to 4096")
    name = d.get("variable", "z")
    if not isinstance(name, str) or not (name.isidentifier() and name[0].isalpha()):
        raise ValueError(f"the field's variable must be a name such as 'z', not {name!r}")
    return Bridge(p, modulus, name)


def from_definition(definition: Mapping[str, Any]) -> "PairingCurve":
    """Build and check the curve that ``C.definition()`` describes, choosing whatever is left out.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: d = {"kind": "elliptic", "p": 59, "a_invariants": [0, 0, 0, 1, 0], "r": 5}
        sage: sp.from_definition(d)
        Pairing curve y^2 = x^3 + x over GF(59), with r = 5 and k = 2
    """
    from .pairing_curve import PairingCurve
    from .rubin_silverberg import TraceZeroCurve

    if not isinstance(definition, Mapping):
        raise TypeError(f"a definition is a dict, not {definition!r}")
    d, kind = definition, definition.get("kind")
    required = {
        "elliptic": ("p", "r", "a_invariants"),
        "supersingular": ("p", "b"),
        "trace-zero": ("p", "b"),
    }
    if not isinstance(kind, str) or kind not in required:
        raise ValueError(f"unknown kind {kind!r}; choose from {', '.join(required)}")
    if missing := [key for key in required[kind] if key not in d]:
        raise ValueError(f"the definition lacks {', '.join(missing)}")
    field, generators, name = _field(d), d.get("generators"), d.get("name")
    r = integer(d["r"], "r", 2) if "r" in d else None
    if kind == "elliptic":
        invariants = [integer(a, "an a-invariant") for a in d["a_invariants"]]
        if len(invariants) != 5:
            raise ValueError(
                f"a_invariants must list a1, a2, a3, a4 and a6, not {len(invariants)} numbers"
            )
        options = (d.get(key) for key in ("order", "tower", "twist", "ate_vector"))
        C = PairingCurve._from_setting(
            elliptic_setting(field, invariants, r, *options), generators, name
        )
    elif kind == "supersingular":
        genus = integer(d.get("genus", max(field.p // 2, 1)), "genus", 1)
        C = PairingCurve._from_setting(
            family_setting(field, integer(d["b"], "b"), genus, r), generators, name
        )
    else:
        C = TraceZeroCurve._over(field, integer(d["b"], "b"), r, generators, name)
    if d.get("order", C.order()) != C.order():
        raise ValueError(f"the group has order {C.order()}, not {d['order']}")
    if "large_prime" in d:
        C._large_prime = prime = integer(d["large_prime"], "large_prime", 2)
        if C.subgroup_order() % prime or not ZZ(prime).is_pseudoprime():
            raise ValueError("large_prime must be a prime factor of r")
    return C


from_definition.__module__ = "sage_pairings"  # pickles name the public constructor
