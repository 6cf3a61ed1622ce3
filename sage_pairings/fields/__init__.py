"""Towers, roots, and the one bridge between Sage elements and kernel words."""
