import pytest

from sage_pairings._sage import GF
from sage_pairings.reference.square_root import square_root


@pytest.mark.parametrize("p", [3, 5, 7, 13, 2**61 - 1, 2**255 - 19])
@pytest.mark.parametrize("m", [1, 3, 5, 7, 11])
def test_agrees_with_sage(p, m):
    F = GF((p, m), "z", modulus=GF(p)["x"].irreducible_element(m, "adleman-lenstra"))
    for a in [F(0), F(1), *(F.random_element() for _ in range(4))]:
        if a.is_square():
            assert square_root(a) in a.sqrt(all=True)
        else:
            with pytest.raises(ValueError, match="not a square"):
                square_root(a)


@pytest.mark.parametrize("size", [2**3, 17, 3**2])
def test_other_fields_are_refused(size):
    with pytest.raises(ValueError, match="odd degree and p ="):
        square_root(GF(size, "z")(1))
