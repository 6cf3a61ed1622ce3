"""The commands generate, verify, show and list."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import sage_pairings as sp
from sage_pairings.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder; return its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)

    def call(line, *more):
        try:
            code = main([*line.split(), *more])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return call


@pytest.mark.parametrize("command", ["", "generate mnt", "verify"])
def test_help_does_not_load_sage(command):
    line = [sys.executable, "-X", "importtime", "-m", "sage_pairings", *command.split(), "--help"]
    done = subprocess.run(line, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert done.returncode == 0 and "usage: sage-pairings" in done.stdout
    assert "sage_pairings.cli" in done.stderr and " sage." not in done.stderr


@pytest.mark.parametrize(
    ("line", "k"),
    [
        ("cocks-pinch -k 7 -D -11 --r-bits 2^5 --p-bits 80 --seed 1", 7),
        ("cocks-pinch --k 4 --D \u22124 --r-bits 32 --r-form low-weight --workers 2", 4),
        ("nss -D -4 --r-bits 30 --p-bits 90", 2),
        ("supersingular --p-bits 64 --r-bits 20", 2),
        ("mnt -k 6 --p-bits 40..80", 6),
        ("family bn -x -(2^62+2^55+1)", 12),
        ("family bls12 --p-bits 100 --two-adicity 8 --weight any --seed 1", 12),
        ("family --polynomials (x-1)^2(x^4-x^2+1)/3+x x^4-x^2+1 x+1 --r-bits 64", 12),
        ("brezing-weng -k 10 -D -4 --r-bits 128 --seed 1", 10),
        ("near-prime -p 3 -m 90..100 --max-cofactor 7", 6),
    ],
)
def test_generate_then_verify(line, k, run):
    assert run(f"generate {line} -o c.json")[0] == 0
    assert sp.load_curve("c.json").embedding_degree() == k
    code, out, _ = run("verify c.json")
    assert code == 0 and "All checks hold" in out


def test_json_output_is_the_librarys_curve_and_loads(run):
    _, out, _ = run("generate cocks-pinch -k 6 -D -3 --r-bits 32 --seed 5 --json")
    Path("c.json").write_text(out)
    assert sp.load_curve("c.json").definition() == sp.cocks_pinch(6, -3, 32, seed=5).definition()
    assert json.loads(out)["summary"]["embedding_degree"] == "6"


def test_show_converts(run):
    assert "security" in run("show bn254")[1]
    assert run("show bn254 --format pbc")[1].startswith("type f\nq 2188824287")
    assert run("show bn254 -o c.param")[0] == 0
    code, _, err = run("show c.param -o c.param")
    assert code == 2 and "--overwrite" in err
    assert run("show c.param -o c.param --overwrite")[0] == 0


def test_verify_names_the_failure(run):
    run("generate family bn -x 1 -o c.json")
    record = json.loads(Path("c.json").read_text())
    record["a_invariants"][4] = "2"
    Path("c.json").write_text(json.dumps(record))
    for line in ("verify c.json --json", "verify -p 103 -r 97 -b 2 -t 7 --json"):
        code, out, _ = run(line)
        failed = [check["name"] for check in json.loads(out)["checks"] if not check["holds"]]
        assert (code, failed) == (1, ["order of the equation"])


def test_list(run):
    rows = {row["name"]: row for row in json.loads(run("list --json")[1])}
    assert set(rows) == set(sp.curve_names())
    assert (rows["bls24-315"]["k"], rows["ss3-97"]["r_bits"]) == ("24", "151")
    assert "kss18" in run("list families")[1]
    found = json.loads(run("generate near-prime -p 2 -m 239 --max-cofactor 1 --json")[1])
    assert [curve["b"] for curve in found] == ["1"]


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("", 2, "required"),
        ("show bn255", 2, "bn254"),
        ("show absent.json", 2, "absent.json: No such file"),
        ("show .", 2, "directory"),
        ("show bls12-381 --format pbc", 2, "no PBC type"),
        ("verify", 2, "at least -p and -r"),
        ("verify bn254 -p 7", 2, "not both"),
        ("verify -p 1e9 -r 7", 2, "p: cannot read"),
        ("generate cocks-pinch -k 0 -D -3 --r-bits 32", 2, "k must be at least 1"),
        ("generate cocks-pinch -k six -D -3", 2, "cannot read 'six'"),
        ("generate family bn -x 1 --p-bits 7", 2, "does not apply"),
        ("generate family bn --p-bits 254 -o c.txt", 2, "cannot tell the format"),
        ("generate family bn --p-bits 254 --weight 1", 1, "found no seed"),
        ("generate freeman -D -1227652867", 2, "class number 5328"),
    ],
)
def test_errors(line, code, message, run):
    result, out, err = run(line)
    assert (result, out) == (code, "") and message in err


def test_errors_in_json(run):
    assert "bn255" in json.loads(run("show bn255 --json")[1])["error"]
