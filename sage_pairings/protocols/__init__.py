"""Protocols on any ``PairingCurve``, for research: nothing here is constant-time."""
