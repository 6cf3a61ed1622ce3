"""The benchmark runs and reports. No test depends on a time."""

import json

import pytest

from sage_pairings.benchmark import peers
from sage_pairings.benchmark.results import Result
from sage_pairings.benchmark.sections import SECTIONS
from sage_pairings.cli import main

QUICK = ("growth", "memory", "scott", "toolkit", "peers")


@pytest.mark.parametrize(
    "name", [n if n in QUICK else pytest.param(n, marks=pytest.mark.slow) for n in SECTIONS]
)
def test_section(name, capsys):
    assert main(["bench", name, "--quick", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)["rows"]
    assert rows
    for row in rows:
        assert row["section"] == name
        assert row["note"] if row["met"] is None else row["baseline"] > 0 < row["target"]


def test_targets():
    assert Result("", 1, 10, 5, speed_up=True).met and not Result("", 1, 10, 20, speed_up=True).met
    assert Result("", 3, 1, 4).met and "MISSED" in Result("", 5, 1, 4).line()
    assert Result("", 1, 2).met is None


def test_missing_peers_are_named(monkeypatch):
    monkeypatch.setattr(peers, "find_spec", lambda name: None)
    assert ["not installed" in result.line() for result in peers.peers(True)] == [True] * 4


def test_unknown_section(capsys):
    assert main(["bench", "speed"]) == 2
    assert "unknown section 'speed'; choose from headline" in capsys.readouterr().err
