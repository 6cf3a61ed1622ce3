"""Curve generation: searches for the numbers (p, t, r), then the CM method for the equation."""
