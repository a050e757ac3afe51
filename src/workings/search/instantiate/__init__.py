"""Matching lemmas and rules to the terms in sight, and asking arithmetic."""
