"""Which of two functions grows faster: log, a power, or exp."""

from derivations.limits import exp_beats_powers, log_is_slow
from derivations.logarithms import log_power
from workings import *

x, p = variable("x", positive), variable("p", reals)
a = variable("a", positive)

log_through_a_power = calc(log(x) / x**a, title="Log over a power").eq(
    log(x**a) / x**a / a, by=log_power
)

power_of_reciprocal = calc(1 / x**a, title="A power of a reciprocal").eq((1 / x) ** a, by=auto)

powers_grow = calc(Limit(1 / x**a, x, oo), title="A positive power grows without bound").eq(
    0, by=power_of_reciprocal
)

powers_beat_log = calc(Limit(log(x) / x**a, x, oo), title="Every positive power beats log").eq(
    0, by=[log_through_a_power, log_is_slow, powers_grow]
)

power_at_another_rate = calc(x**p * exp(-(a * x)), title="A change of rate").eq(
    (a * x) ** p * exp(-(a * x)) / a**p, by=auto
)

any_decay_beats_powers = calc(
    Limit(x**p * exp(-(a * x)), x, oo), title="Exp beats every power, at any rate"
).eq(0, by=[power_at_another_rate, exp_beats_powers])
