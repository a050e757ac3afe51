"""Vectors and matrices. Multiply them with `@`, and transpose with `.T`."""

from workings.terms.linear import det, eye, grad, inverse, invertible, matrix, trace, vector

__all__ = ["det", "eye", "grad", "inverse", "invertible", "matrix", "trace", "vector"]
