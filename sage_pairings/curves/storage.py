"""Curves to files and back."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..fields.bridge import modulus_of
from ..formats import files, json_file, pbc_read, pbc_write, scripts
from .verification import Definition, checked_curve, declared

if TYPE_CHECKING:
    from .pairing_curve import PairingCurve


def read_definition(path: Any) -> Definition:
    """The definition in a JSON or PBC file, told apart by content. The curve is not checked."""
    try:
        text = files.read_text(Path(path).expanduser())
        if text.startswith(scripts.HEADERS):
            raise ValueError("scripts are only written; load the curve's JSON file")
        is_json = json_file.strip_comments(text).lstrip().startswith(("{", "["))
        return json_file.loads(text) if is_json else pbc_read.loads(text)
    except ValueError as error:
        raise ValueError(f"{os.fspath(path)}: {error}") from None


def load_curve(path: Any) -> "PairingCurve":
    r"""The curve in one of our JSON files or in a PBC ``.param`` file, after checking it.

    EXAMPLES::

        sage: import sage_pairings as sp, pathlib, tempfile
        sage: folder = tempfile.TemporaryDirectory()
        sage: path = pathlib.Path(folder.name) / "toy.param"
        sage: _ = path.write_text("type a1\np 59\nn 15\nl 4\n")
        sage: C = sp.load_curve(path)
        sage: C.subgroup_order(), C.embedding_degree()
        (15, 2)
        sage: _ = path.write_text("type a1\np 59\nn 15\nl 8\n")
        sage: sp.load_curve(path)
        Traceback (most recent call last):
        ...
        ValueError: ...toy.param: line 4, key 'l': l * n = p + 1 is false
        sage: folder.cleanup()
    """
    definition = read_definition(path)
    try:
        return checked_curve(definition)
    except ValueError as error:
        raise type(error)(f"{os.fspath(path)}: {error}") from None


def curve_text(C: "PairingCurve", format: str) -> str:
    """The text of the curve's file in one of the formats."""
    if format in ("json", "pbc"):
        return (json_file if format == "json" else pbc_write).dumps(declared(C))
    return (scripts.gp if format == "gp" else scripts.sage)(_script(C))


def write_curve(
    C: "PairingCurve", path: Any, format: str | None = None, overwrite: bool = False
) -> None:
    """What ``C.write`` does. The format is json, pbc, gp or sage; by default the suffix says."""
    path = Path(path).expanduser()
    format = files.choose_format(path, format)
    files.check_target(path, overwrite)
    files.write_text(path, curve_text(C, format), overwrite)


def _coefficients(element: Any) -> list[int]:
    if element.parent().degree() == 1:
        return [int(element)]
    return [int(c) for c in element.polynomial().list()]


def _script(C: "PairingCurve") -> scripts.Script:
    d = C.definition()
    f, h = ([_coefficients(c) for c in g.list()] for g in C.curve().hyperelliptic_polynomials())
    lift = None
    if C.genus() == 1:
        P, Q = C.lift(C.G1().gen(), C.G2().gen())
        modulus = list(modulus_of(C.extension_field()))
        data = (P.curve().a_invariants(), P.xy(), Q.xy())
        lift = scripts.Lift(modulus, *([_coefficients(c) for c in part] for part in data))
    k = int(C.embedding_degree())
    return scripts.Script(
        d.get("name"), d["p"], list(modulus_of(C.base_field())), d["order"], d["r"], k, f, h, lift
    )
