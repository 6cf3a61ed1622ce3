"""The one fault that callers may want to tell from the rest."""


class DegenerateCurveError(ValueError):
    """The curve is valid, but its Tate pairing is degenerate on G1 x G2."""
