"""The papers' tables: the published figures, how to measure each, and the claims."""
