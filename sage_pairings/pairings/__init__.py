"""The algorithm registry, and the functions on Sage's points."""
