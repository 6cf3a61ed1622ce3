"""PairingCurve, its three groups, and the catalogue."""
