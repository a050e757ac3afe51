"""Claims from an ordinary course, model-labelled as true or false."""

import json
from pathlib import Path

import pytest

from workings.checker.claim import prove
from workings.notation.claims import from_fields
from workings.run.claims import Claims
from workings.run.deciding import results_of

ROOT = Path(__file__).parents[2]
LINES = Path(__file__).with_name("course.jsonl").read_text(encoding="utf-8").splitlines()
CLAIMS = [json.loads(line) for line in LINES]
# Every other claim is decided. Take one out when it comes to be.
UNKNOWN = {
    "integrals-24",
    "integrals-19",
    "beta-constant-right",
    "series-12",
    "integrals-09",
    "series-23",
}
RIGHT = {True: "proved", False: "refuted"}


@pytest.fixture(scope="module")
def verdicts():
    with Claims(ROOT) as judge:
        return {fields["id"]: judge(from_fields(fields)).verdict for fields in CLAIMS}


@pytest.mark.parametrize("fields", CLAIMS, ids=lambda fields: fields["id"])
def test_each_verdict_is_as_pinned(verdicts, fields):
    pinned = "unknown" if fields["id"] in UNKNOWN else RIGHT[fields["truth"]]
    assert verdicts[fields["id"]] == pinned


@pytest.mark.parametrize(
    "fields", [each for each in CLAIMS if not each["truth"]], ids=lambda fields: fields["id"]
)
def test_the_prover_alone_proves_no_false_claim(fields):
    assert prove(*from_fields(fields).terms(), lambda: results_of(ROOT)) is None
