"""What an inverse is for: a matrix that has one can be cancelled."""

from derivations.symbols import i, j, n
from workings import *
from workings.matrices import eye, matrix, vector

A, B, x = matrix("A", n, n), matrix("B", n, n), vector("x", n)
k = variable("k", integers(1, n))

cancel_a_matrix = (
    calc(
        x[i],
        given=[Eq(B @ A, eye(n)), ForAll(Eq(Sum(A[k, j] * x[j], j), 0), k)],
        title="An invertible matrix can be cancelled",
    )
    .eq(Sum(indicator(Eq(i, j)) * x[j], j), by=sift)
    .eq(Sum(Sum(B[i, k] * A[k, j], k) * x[j], j))
    .eq(Sum(B[i, k] * Sum(A[k, j] * x[j], j), k), by=swap_sums)
    .eq(0, by=termwise)
)
