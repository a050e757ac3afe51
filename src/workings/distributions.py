"""Finite sets, distributions with their marginals and conditionals, and argmax."""

from workings.terms.distributions import distribution, finite_set, is_argmax, is_argmin

__all__ = ["distribution", "finite_set", "is_argmax", "is_argmin"]
