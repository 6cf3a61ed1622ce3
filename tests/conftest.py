import json
from pathlib import Path

import pytest

from sage_pairings._sage import _sage

OUTSIDE = Path(__file__).resolve().parents[2] / "shared" / "outside"


@pytest.fixture(autouse=True)
def seeded():
    _sage.set_random_seed(2002)


@pytest.fixture
def outside():
    """Known answers from other software and from standards, which the project does not ship."""

    def read(name):
        path = OUTSIDE / (name if name.endswith(".json") else f"{name}.json")
        if not path.exists():
            pytest.skip(f"the outside known answers are absent: ../shared/outside/{path.name}")
        return json.loads(path.read_text())

    return read
