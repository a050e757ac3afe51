"""Rewriting a term to a plainer one, with a proof that the two are equal."""
