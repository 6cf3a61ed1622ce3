import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sage_pairings as sp

ROOT = Path(__file__).resolve().parents[2]
SCRIPTS = sorted(ROOT.glob("paper_examples/*.py"))


def run(*command):
    paths = {
        "PYTHONPATH": str(Path(sp.__file__).parents[1]),
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | paths)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_one_script_a_paper():
    assert [script.stem for script in SCRIPTS] == ["antonio", "bgos", "bkls", "le_liu", "scott"]


@pytest.mark.slow
@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
@pytest.mark.parametrize("runner", ["python", "sage"])
def test_script(runner, script):
    sage = shutil.which("sage", path=Path(sys.executable).parent)
    if runner == "sage" and not sage:
        pytest.skip("this Python has no sage command beside it")
    output = run(sys.executable if runner == "python" else sage, script)
    assert "corrected:  right" in output and "Claims that hold" in output
    assert ": True" in output and ": False" not in output


@pytest.mark.slow
def test_the_report_compiles(tmp_path):
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")
    sp.reproduce(quick=True, output=tmp_path, progress=False)
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "report.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert "Float too large" not in log
