"""Inequalities that a course uses without comment: between powers, and between distributions."""

from derivations.exponential import exp_monotone, power_as_exp
from derivations.logarithms import log_bound, log_monotone, log_one, log_quotient
from derivations.symbols import i, n
from workings import *

a, b = variable("a", positive), variable("b", positive)
u, v, t = (variable(name, nonnegative) for name in "abc")

power_keeps_order = prove(
    u**t <= v**t,
    calc(u**t, given=[u > 0, t > 0])
    .eq(exp(t * log(u)), by=power_as_exp)
    .le(exp(t * log(v)), by=[exp_monotone, log_monotone.at({a: v, b: u})])
    .eq(v**t, by=power_as_exp),
    prove(u**t <= v**t, given=Or(Eq(u, 0), Eq(t, 0)), by=v**t >= 0),
    given=u <= v,
    title="A power keeps order",
)

p, q = family("p", integers(1, n), positive), family("q", integers(1, n), positive)

mean_log_ratio_bound = (
    calc(Sum(p[i] * log(q[i]), i) - Sum(p[i] * log(p[i]), i), title="Gibbs’ bound on a log ratio")
    .eq(Sum(p[i] * log(q[i] / p[i]), i), by=log_quotient)
    .le(Sum(p[i] * (q[i] / p[i] - 1), i), by=[termwise, log_bound])
    .eq(Sum(q[i], i) - Sum(p[i], i), by=termwise)
)

entropy_bound = (
    calc(-Sum(p[i] * log(p[i]), i), given=Eq(Sum(p[i], i), 1), title="The greatest entropy")
    .le(-Sum(p[i] * log(1 / n), i), by=mean_log_ratio_bound.at({p: p, q[i]: 1 / n}))
    .eq(log(n), by=[log_quotient, log_one])
)
