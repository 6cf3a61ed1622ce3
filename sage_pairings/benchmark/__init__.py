"""The speed targets, each measured beside its baseline."""
