"""Guesses: a primitive, a closed form, an order of growth, a counterexample. None is trusted."""
