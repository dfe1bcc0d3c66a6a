import json

import yaml
from typer.testing import CliRunner

from srnlab.cli.main import app
from srnlab.version import VERSION
from tests.project import ROOT


def test_the_command_the_citation_and_the_changelog_have_the_version():
    assert CliRunner().invoke(app, ["--version"]).output == f"srnlab {VERSION}\n"
    assert yaml.safe_load((ROOT / "CITATION.cff").read_text("utf-8"))["version"] == VERSION
    assert f"\n## {VERSION}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")


def test_the_manifest_and_the_report_have_it(built):
    assert json.loads((built.data / "manifest.json").read_text())["versions"]["srnlab"] == VERSION
    assert f"[software], version {VERSION}" in (built.root / "figures/report.html").read_text(
        "utf-8"
    )
