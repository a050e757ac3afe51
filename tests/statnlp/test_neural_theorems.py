"""The backward pass, rebuilt from the right sides of the results that the chapter proves."""

from pathlib import Path

import numpy as np
import pytest

from derivations import ranges
from statnlp import neural
from workings import evaluate
from workings.pages.macros import Macros
from workings.pages.rendered import USUAL
from workings.pages.sheet_reader import read_sheet

PAGE = Path(__file__).parents[2] / "docs" / "neural.md"


@pytest.fixture(scope="module")
def formula():
    """The results are written in the page, so they cannot be imported."""
    cited = vars(ranges)
    text = PAGE.read_text(encoding="utf-8")
    sheet = read_sheet(text, PAGE, PAGE.name, lambda name: (cited[name], name), Macros(), USUAL)
    assert not sheet.problems

    def value(name, **values):
        plain = {key: np.asarray(each).tolist() for key, each in values.items()}
        right = sheet.results[name].statement.args[1]
        return np.array(evaluate(right, **plain))

    return value


def test_the_backward_pass_is_the_proved_formulas_in_turn(formula):
    rng = np.random.default_rng(0)
    shapes = neural.initial(rng, context=2, embedding=2, hidden=3)
    net = neural.Network(*(rng.normal(size=part.shape) for part in shapes))
    symbol, y = 4, 9
    batch = np.array([[symbol, symbol, y]])
    x, h, z = (each[0] for each in neural.forward(net, batch[:, :-1]))

    def layer(W, x, g):
        sizes = {"m": len(g), "k": len(x)}
        return (
            formula("linear_layer_gradient", g=g, x=x, **sizes),
            formula("bias_gradient", g=g, **sizes).ravel(),
            formula("layer_input_gradient", W=W, g=g, **sizes).ravel(),
        )

    dz = [formula("softmax_loss_gradient", d=27, z=z, y=y + 1, w=w) for w in range(1, 28)]
    dU, dc, dh = layer(net.U, h, dz)
    du = dh * [formula("slope_of_tanh", u=u) for u in net.W @ x + net.b]
    dW, db, dx = layer(net.W, x, du)
    dE = np.zeros_like(net.E)
    dE[symbol] = dx[:2] + dx[2:]

    for found, proved in zip(neural.backward(net, batch), (dE, dW, db, dU, dc), strict=True):
        assert found == pytest.approx(proved)
    loss = formula("loss_in_terms_of_scores", d=27, z=z, y=y + 1)
    assert neural.loss(net, batch) == pytest.approx(loss)
