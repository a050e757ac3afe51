import json

import psutil
import pytest
import z3

from workings.cli import main
from workings.clock import cpu_limit
from workings.notation.claims import Claim
from workings.run.claims import Claims
from workings.run.worker import Stopped, Worker


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        (["log(x**2) == 2*log(x)", "--let", "x: real"], 1, "refuted"),
        (
            ["a/n + b/n == 1", "--let", "a, b, n: positive integer", "--given", "a + b == n"],
            0,
            "proved",
        ),
        (["-log(x)>=1-x", "--let", "x: positive"], 0, "By log_bound."),
        (["log(sqrt(a)) == log(a)/2", "--let", "a > 0"], 0, "[log of a power]"),
        (["x == 1", "--let", "x: positive", "--given", "log(x) > x"], 1, "vacuous"),
        (["exp(pi*sqrt(163)) < 640320**3 + 744"], 0, "proved"),
        (["Sum(1/k**2, (k, 1, oo)) == pi**2/6"], 1, "unknown"),
        (["(x + 10**999)**6 > 0", "--let", "x: positive"], 0, "proved"),
        (["log(x) <= x**(1/10) + 10", "--let", "x: positive"], 1, "refuted"),
        (["2x = 1", "--let", "x: real"], 1, "refuted\n  Read as: 2*x == 1\n"),
        ([r"\ln x^2 > 0", "--let", "x > 1"], 0, "proved\n  Read as: log(x**2) > 0, given x > 1\n"),
        (["1/2x == 1", "--let", "x: real"], 2, "(1/2) x  or  1/(2 x)"),
        (["x == 1", "--let", "x: complex"], 2, "not a domain"),
        (["--file", "absent.jsonl"], 2, "cannot read absent.jsonl"),
    ],
)
def test_one_claim(capsys, args, status, words):
    assert main(["claim", *args]) == status
    assert words in "".join(capsys.readouterr())


def test_a_file_keeps_its_order_and_survives_bad_lines(tmp_path, capsys):
    family = {"p[i]": "positive", "n": "positive integer"}
    lines = [
        json.dumps({"id": "é", "claim": "Sum(p[i], (i, 1, n)) == p[1]", "vars": family, "why": 1}),
        "not JSON",
        "",
        json.dumps({"id": 3, "claim": "x >", "vars": {"x": "real"}}),
        json.dumps({"id": 4, "claim": "1 < 2"}),
    ]
    path = tmp_path / "my claims.jsonl"
    path.write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    assert main(["claim", "--file", str(path)]) == 2
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(each["id"], each["verdict"]) for each in answers] == [
        ("é", "refuted"),
        (None, "error"),
        (3, "error"),
        (4, "proved"),
    ]
    assert answers[0]["witness"] == {"p": ["1", "1"], "n": "2"}
    assert [each.get("read") for each in answers] == [
        "Sum(p[i], (i, 1, n)) == p[1]",
        None,
        None,
        "1 < 2",
    ]
    assert "my claims.jsonl:4: " in answers[2]["message"]


@pytest.mark.parametrize(("text", "words"), [("", "no claims"), ('[{"claim": "1<2"}]', "array")])
def test_a_file_of_the_wrong_form_gets_one_message(tmp_path, capsys, text, words):
    (tmp_path / "claims.jsonl").write_text(text)
    assert main(["claim", "--file", str(tmp_path / "claims.jsonl")]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count(words)) == ("", 1)


BOUND = 'x = variable("x")\nbound = {}(gamma(x**2 + 1) > Rational(1, 2))\n'


@pytest.mark.parametrize(
    ("maker", "verdict"), [("starting_fact", "proved"), ("tested", "unknown"), ("prove", "unknown")]
)
def test_it_rests_only_on_what_the_book_has_proved(small_book, maker, verdict):
    small_book.write("one", BOUND.format(maker))
    with Claims(small_book.root) as judge:
        assert judge(Claim("3*gamma(y**2 + 1) > 1", {"y": "real"})).verdict == verdict


@pytest.mark.parametrize("work", [("time:sleep", 600), ("builtins:exec", "while True: pass")])
def test_work_that_overruns_is_stopped(work):
    worker = Worker("time")
    with pytest.raises(Stopped) as stopped:
        worker.call(*work, seconds=0.5)
    assert stopped.value.cause == "late"
    assert not worker.alive


def test_waiting_for_a_core_counts_only_against_the_wall_clock(monkeypatch):
    worker = Worker("time")
    worker.call("time:time", seconds=60)
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    assert worker.call("time:sleep", 1, seconds=0.3) is None
    with pytest.raises(Stopped) as stopped:
        worker.call("time:sleep", 600, seconds=0.05)
    assert "the machine is too busy" in stopped.value.why("late", "died")


def test_z3_is_interrupted_when_its_cpu_time_is_spent():
    own = z3.Context()
    x, y, z = z3.Ints("x y z", own)
    solver = z3.Solver(ctx=own)
    solver.add(x > 0, y > 0, z > 0, x**3 + y**3 == z**3, x * y * z > 10**9)
    with cpu_limit(0.1, own.interrupt):
        assert solver.check() == z3.unknown
