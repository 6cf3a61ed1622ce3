"""Run the ``sage:`` examples of the package, the README and the manual with Sage's doctester.

That doctester reads no Markdown, so each page becomes one docstring with the same line numbers.
The examples of a page share their variables. A ``python`` block without prompts must just run.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent

from sage_pairings._sage import ENVIRONMENT

ROOT = Path(__file__).resolve().parents[1]
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


def as_docstring(page: Path) -> str:
    """A Python module whose docstring holds the examples of a Markdown page."""
    text = page.read_text(encoding="utf-8")
    lines = [""] * (text.count("\n") + 1)
    for block in FENCE.finditer(text):
        language, code = block.groups()
        start = text.count("\n", 0, block.start(2))
        if re.search(r"^ *sage: ", code, re.MULTILINE):
            examples = code.splitlines()
        elif language == "python":
            examples = [f"sage: exec({dedent(code)!r})  # random"]
        else:
            continue
        if "'''" in code:
            sys.exit(f"{page}:{start}: an example cannot hold three single quotes")
        lines[start : start + len(examples)] = [f"    {line}" for line in examples]
    return "r'''" + "\n".join(lines) + "\n'''\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="modules or pages; by default all")
    parser.add_argument("--jobs", default="1", help="how many files to run at once")
    arguments = parser.parse_args()
    files = arguments.files or [
        *sorted(ROOT.glob("sage_pairings/**/*.py")),
        *ROOT.glob("README.md"),
        *sorted(ROOT.glob("docs/*.md")),
    ]
    with TemporaryDirectory() as scratch:
        modules = []
        for file in files:
            module = file.resolve(strict=True)
            if file.suffix == ".md":
                module = Path(scratch, re.sub(r"\W", "_", file.name) + ".py")
                module.write_text(as_docstring(file), encoding="utf-8")
            modules.append(module)
        options = ["--environment", ENVIRONMENT, "--force-lib", "--random-seed=1"]
        # Examples may write files, so they run outside the checkout.
        command = [sys.executable, "-m", "sage.doctest", *options, "-p", arguments.jobs, *modules]
        return subprocess.call(command, cwd=scratch)


if __name__ == "__main__":
    sys.exit(main())
