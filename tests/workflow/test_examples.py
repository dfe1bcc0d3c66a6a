"""The articles in examples/, and the verdicts that docs/examples.md prints for them."""

import re

import pytest
import yaml

import srnlab
from tests.project import ROOT, Project

pytestmark = pytest.mark.slow


def printed_claims(heading):
    """Give each claim's verdict and evidence, from the table in one section of the page."""
    sections = (ROOT / "docs/examples.md").read_text("utf-8").split("\n## ")
    [section] = [section for section in sections if section.startswith(heading)]
    rows = re.findall(r"^\| `(\w+)` \|.*\| (\w+) \| (.*) \|$", section, re.MULTILINE)
    return {claim: (verdict, evidence) for claim, verdict, evidence in rows}


def build(name, root, *arguments):
    """Build an example's verdicts and its article's figures. Give the verdicts."""
    config = f"examples/{name}/config.yaml"
    figures = yaml.safe_load((ROOT / config).read_text("utf-8"))["article"]["figures"]
    targets = ["data/claims.csv", *(f"figures/{name}/{figure}.png" for figure in figures)]
    Project.checkout(root).run(*targets, *arguments, "--configfile", config)
    return srnlab.table("claims", root / "data").query("paper == 'corpora'").set_index("claim")


@pytest.mark.parametrize(("name", "heading"), [("elman", "Elman"), ("two_stores", "Can one")])
def test_an_example_gives_the_verdicts_that_the_docs_print(tmp_path, name, heading):
    claims, printed = build(name, tmp_path), printed_claims(heading)
    assert dict(claims.verdict) == {claim: verdict for claim, (verdict, _) in printed.items()}
    for claim, (_, evidence) in printed.items():
        row = claims.loc[claim]
        if evidence == "All of them":
            assert row.estimate == 1
        elif row.kind == "pattern":
            assert evidence == f"{row['count']:.0f} of {row.total:.0f} networks"
        else:
            numbers = re.findall(r"[\d.]+", evidence)
            scale, decimals = 100 if "%" in evidence else 1, len(numbers[0].partition(".")[2])
            ours = [f"{abs(x) * scale:.{decimals}f}" for x in (row.estimate, row.low, row.high)]
            assert set(numbers) <= set(ours), claim


def test_the_example_on_the_bow_runs_with_two_networks(tmp_path):
    """Its 20 take minutes, so the verdicts that the docs print are not checked."""
    smaller = ["seeds=2", "block_size=2", "kirov_frank={tasks: [forward]}"]
    claims = build("bow", tmp_path, "--config", *smaller)
    assert set(claims.index) == set(printed_claims("Does the bow"))
    assert claims.n["survives_clipped"] == 2
    assert claims.estimate["survives_clipped"] < 0 < claims.estimate["bowed_clipped"]
