import pytest

from sage_pairings.papers import markup, plots
from sage_pairings.papers.measuring import duration
from sage_pairings.papers.misprints import contrast
from sage_pairings.papers.tables import Row, comparable, faster


def time(measured, spread=0.0):
    return Row("", None, measured, "ms", spread)


@pytest.mark.parametrize(
    "first, second, holds",
    [
        (time(1), time(2), True),
        (time(2), time(1), False),
        (time(1), time(1.005), None),
        (time(1, 0.3), time(1.2), None),
        (time(1), time(1.2, 0.3), True),  # noise only ever adds time
        (time(1.2), time(1, 0.3), None),
        (Row("", 1, 1000), Row("", 1, 1001), True),  # counts have no noise
    ],
)
def test_faster(first, second, holds):
    assert faster("", {"": (first, second)}).holds is holds


def test_one_failure_outweighs_doubt():
    yes, no, close = (time(1), time(2)), (time(2), time(1)), (time(1), time(1))
    assert faster("", {"a": yes, "b": close}).holds is None
    assert faster("", {"a": yes, "b": close, "c": no}).holds is False


def test_comparable_has_two_sides():
    verdicts = [comparable("", {"": (time(t), time(1))}).holds for t in (0.5, 1, 1.25, 2)]
    assert verdicts == [False, True, None, False]


def test_durations():
    shown = [duration(t) for t in (1234.5, 0.0123456, 9.996e-6, 2e-8)]
    assert shown == ["1234 s", "12.3 ms", "10.0 us", "20.0 ns"]


def test_escapes():
    assert markup.latex_escape(r"5% & r_b #1 {\}") == r"5\% \& r\_b \#1 \{\textbackslash{}\}"
    assert markup.latex_escape("2^m +- 2^((m+1)/2) < 3 us") == (
        r"2\textsuperscript{m} $\pm$ 2\textsuperscript{(m+1)/2} $<$ 3 $\mu$s"
    )
    assert markup.markdown_escape("|p| *a* _b_ eta_T <i>") == r"\|p\| \*a\* \_b\_ eta_T \<i>"


def test_each_unit_is_normalised_alone():
    rows = [Row("", 1, 0, "ms"), Row("", 4, 0, "ms"), Row("", 900, 0, "M")]
    assert plots.normalised(rows, "published") == pytest.approx([0.5, 2, 1])


@pytest.mark.parametrize("printed, corrected", [(1, 1), (0, 0)])
def test_an_unconfirmed_erratum_is_an_error(printed, corrected):
    with pytest.raises(ArithmeticError, match="not confirmed"):
        contrast("", bool, printed, corrected)
