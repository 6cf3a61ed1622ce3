import pytest

from sage_pairings import _sage  # noqa: F401  (starts Sage)


@pytest.fixture(autouse=True)
def seeded():
    from sage.misc.randstate import seed

    with seed(1):
        yield
