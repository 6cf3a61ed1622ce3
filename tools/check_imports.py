"""Check that each layer of the package imports only from itself and the layers before it."""

import ast
import sys
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1] / "sage_pairings"
LAYERS = (
    "_sage",
    "_kernels",
    "_threads",
    "reference",
    "fields",
    "pairings",
    "formats",
    "curves",
    "generation",
    "protocols",
    "papers",
    "benchmark",
    "cli",
    "__main__",
)
TOP = "cli"  # the package's own namespace reaches every layer, so it ranks with the command


def imported_layers(file: Path) -> Iterator[tuple[int, str]]:
    """The line and the layer of each import of the package, at any depth of nesting."""
    package = ".".join(file.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{module}.{alias.name}" for alias in node.names]
        else:
            continue
        for root, layer, *_ in (f"{name}.".split(".") for name in names):
            if root == PACKAGE.name and layer != "__version__":
                yield node.lineno, layer if layer in LAYERS else TOP


def faults() -> Iterator[str]:
    """One message for each import against the direction."""
    for file in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.pyi")]):
        name = file.relative_to(PACKAGE.parent)
        own = Path(name.parts[1]).stem
        if own == "__init__":
            continue
        if own not in LAYERS:
            yield f"{name}: {own} is not one of the layers in tools/check_imports.py"
            continue
        for line, layer in imported_layers(file):
            if LAYERS.index(layer) > LAYERS.index(own) or (own, layer) == ("reference", "_kernels"):
                what = "the package's top level or cli" if layer == TOP else layer
                yield f"{name}:{line}: {own} must not import from {what}"


if __name__ == "__main__":
    if messages := list(faults()):
        sys.exit("\n".join(messages))
    print("Imports run in one direction.")
