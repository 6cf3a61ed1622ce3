"""Numbers as people type and paste them."""

import pytest

from sage_pairings.formats.numbers import decimal, integer, parse_integer


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("007", 7),
        ("+ 12", 12),
        ("\u22123", -3),
        ("0X1f", 31),
        ("-0xd201 0000\n0001_0000", -0xD201000000010000),
        ("1,234,567", 1234567),
        ("1'234'567", 1234567),
        ("12\u202f345\u00a0678", 12345678),
        (r"1234 \\ &\quad 5678", 12345678),
        ("1234\\\n5678", 12345678),
        ("\uff11\uff12", 12),
        ("2^80 + 2^16", 2**80 + 2**16),
        ("2**80+2**16", 2**80 + 2**16),
        ("2\u2078\u2070 \u2212 1", 2**80 - 1),
        ("(2^{174} + 2^{87} + 1)/73", (2**174 + 2**87 + 1) // 73),
        ("13 \u00b7 1237", 16081),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("10 - 3 - 2", 5),
        ("7/2*4", 14),
    ],
)
def test_accepted(text, value):
    assert parse_integer(text) == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "missing"),
        ("1.5", "decimal point"),
        ("1.234", "decimal point"),
        ("1.2E+77", "decimal point"),
        ("1e9", "10\\^9"),
        ("ff", "needs 0x"),
        ("12,34", "groups of three"),
        ("2^80 16", "exponent has a space"),
        ("7/2", "not an integer"),
        ("1/0", "divides by zero"),
        ("2^-1", "non-negative"),
        ("(1 + 2", "not closed"),
        ("1 +", "ends too soon"),
        ("__import__('os')", "unexpected"),
        ("2^65536", "over 65536 bits"),
        ("9^9^9^9", "over 65536 bits"),
        ("2^60000 * 2^60000", "over 65536 bits"),
        pytest.param("9" * 20000, "over 65536 bits", id="many digits"),
        pytest.param("(" * 500 + "1" + ")" * 500, "too deeply", id="many brackets"),
        pytest.param("1+" * 5000 + "1", "too many terms", id="many terms"),
    ],
)
def test_refused(text, message):
    with pytest.raises(ValueError, match=message):
        parse_integer(text)


def test_the_largest_number_survives_a_round_trip():
    n = 2**65536 - 1
    assert parse_integer(decimal(n)) == n


@pytest.mark.parametrize("value", [1.0, None, True, [1]])
def test_arguments_of_the_wrong_type(value):
    with pytest.raises(TypeError, match="k must be an integer"):
        integer(value, "k")
