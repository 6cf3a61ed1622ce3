"""The tables' cells, and the verdicts that need no clock."""

import csv
import json
import sys
from functools import cache

import pytest

import sage_pairings as sp
from sage_pairings.cli import main
from sage_pairings.papers import measuring, timing
from sage_pairings.papers.comparators import COMPARATORS
from sage_pairings.papers.orders import counted_order
from sage_pairings.papers.reproduction import TABLES, select

CELLS = {
    "bkls-1": 8, "bkls-2": 3, "bkls-3": 4, "bkls-4": 12, "bkls-5": 8,
    "bgos-1": 2, "bgos-2": 2, "bgos-3": 2, "bgos-4": 6, "bgos-5": 7, "bgos-6": 8,
    "scott-1": 6, "leliu-1": 13, "leliu-2": 7, "leliu-3": 9,
    "antonio-weil": 12, "antonio-tate": 12, "parameters": 22,
}  # fmt: skip

# The verdicts, and the cells that differ from the printed ones.
EXACT = {
    "bkls-1": ([True, False], []),
    "bkls-2": ([True, False, True], []),
    "bgos-1": ([True], []),
    "bgos-2": ([True], []),
    "bgos-3": ([True], []),
    "bgos-4": ([True, False], ["GF(2^313), d = 1: cofactor"]),
    "leliu-1": ([True] * 6, []),
    "leliu-2": ([True] * 3, []),
    "parameters": (
        [True, True, False, True, False, True, False, False],
        ["Freeman: r", "y^2 = x^3 - x + 1, GF(3^163): order"],
    ),
}


@cache
def report(name):
    return sp.reproduce(name, quick=True, progress=False)


def test_names():
    assert select([]) == list(TABLES) == list(CELLS)
    assert select(["LeLiu", " bkls_3", "leliu-2"]) == ["leliu-1", "leliu-2", "leliu-3", "bkls-3"]


@pytest.mark.parametrize("name", CELLS)
def test_every_cell_is_measured(name):
    [record] = json.loads(json.dumps(report(name).records()))
    assert record["table"] == name
    assert len({row["label"] for row in record["rows"]}) == len(record["rows"]) == CELLS[name]
    for row in record["rows"]:
        assert row["published"] and row["measured"] and "unit" in row
        assert (row["spread"] is not None) == (row["unit"] in ("s", "ms"))
    assert all(c["text"] and c["holds"] in (True, False, None) for c in record["claims"])


@pytest.mark.parametrize("name", EXACT)
def test_exact_verdicts(name):
    [table] = report(name)
    differing = [row.label for row in table.rows if not row.agrees]
    assert ([claim.holds for claim in table.claims], differing) == EXACT[name]


@pytest.mark.parametrize("name", ["ss2-239", "ss3-97", "genus2-79", "genus2-103"])
def test_counted_orders(name):
    C = sp.named_curve(name)
    F, b = C.base_field(), C.definition()["b"]
    assert counted_order(F.characteristic(), C.genus(), F.degree(), b) == C.order()


@pytest.mark.parametrize("name", COMPARATORS)
def test_comparators_sign_and_verify(name):
    scheme = COMPARATORS[name]()
    signature = scheme.sign(b"yes")
    assert scheme.verify(b"yes", signature)
    assert not scheme.verify(b"no", signature)
    assert not scheme.verify(b"yes", bytes(len(signature)))


def test_a_wrong_value_is_not_timed(monkeypatch):
    monkeypatch.setattr(sp.PairingCurve, "tate_exponent", lambda C, algorithm: 2)
    with pytest.raises(ArithmeticError, match="'bkls' on .*bkls-512.* wrong value"):
        timing.pairings(sp.named_curve("bkls-512"), "bkls", quick=True)


def test_a_trivial_value_is_not_timed():
    C = sp.named_curve("bkls-512")
    with pytest.raises(ArithmeticError):
        measuring.require_pairing(C, C.GT().one(), C.G1().zero(), C.G2().gen(), None)


def test_without_cryptography(monkeypatch):
    monkeypatch.setitem(sys.modules, "cryptography", None)
    [table] = sp.reproduce("bkls-4", quick=True, progress=False)
    assert [row.measured is None for row in table.rows] == [True] * 4 + [False] * 8
    assert "not run: pip install" in repr(table)
    assert not any("RSA" in claim.text for claim in table.claims)


def test_command(tmp_path, capsys):
    folder = tmp_path / "new" / "report"
    assert (
        main(["reproduce", "bkls-3", "bgos-4", "--quick", "--json", "--output", str(folder)]) == 0
    )
    out, err = capsys.readouterr()
    assert err.split() == ["[1/2]", "bkls-3", "[2/2]", "bgos-4"]
    assert json.loads(out) == json.loads((folder / "report.json").read_text())
    assert len(list(csv.DictReader((folder / "report.csv").read_text().splitlines()))) == 11
    assert (folder / "bkls-3.png").read_bytes().startswith(b"\x89PNG")
    markdown = (folder / "report.md").read_text()
    assert "](bkls-3.png)" in markdown and "| CPU |" in markdown and str(tmp_path) not in markdown
    assert r"\input{bgos-4}" in (folder / "report.tex").read_text()


def test_displays():
    shown = report("bgos-4")
    assert "does not hold" in repr(shown) and "3651421693" in repr(shown)
    assert shown._repr_html_().count("<tr>") == 7
    assert "m &lt; 200" in report("bgos-1")[0]._repr_html_()


def test_bad_input(tmp_path, capsys):
    assert main(["reproduce", "bkls-6"]) == 2
    assert "unknown table 'bkls-6'; choose from bkls-1" in capsys.readouterr().err
    with pytest.raises(TypeError, match="named by a string"):
        sp.reproduce(3)
    with pytest.raises(ValueError, match="belongs to the table 'parameters'"):
        sp.reproduce("bgos-1", full_cm=True)
    (tmp_path / "file").touch()
    with pytest.raises(NotADirectoryError, match="needs a folder"):
        sp.reproduce(output=tmp_path / "file")
    assert not capsys.readouterr().err  # no table was started
