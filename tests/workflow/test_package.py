"""The package, as pip builds its wheel from a git repository and installs it."""

import re

import pytest

from srnlab.engine.compiler import cache_folder
from srnlab.engine.layout import choose_layout
from srnlab.files import sha256
from tests.forked import forked_python
from tests.project import SMALL, execute
from tests.workflow.article import assert_article_is_right, write_article
from tests.workflow.cluster import HAS_CLUSTER, ON_CLUSTER
from tests.workflow.installing import PIP, UNPRIVILEGED, commit_all, source_tree

pytestmark = pytest.mark.slow
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The folder that holds the installed package. Nobody may write to it."""
    source = source_tree(tmp_path_factory.mktemp("source"))
    commit_all(source)
    site = tmp_path_factory.mktemp("site")
    execute([*PIP, "install", *OFFLINE, f"git+{source.as_uri()}", "--target", site], site)
    execute(["chmod", "-R", "a-w", site], site)
    yield site
    execute(["chmod", "-R", "u+w", site], site)


def results(root):
    """Everything but the logs, and the files that tell this installation's build from others."""
    paths = [
        path for top in ("data", "figures") for path in (root / top).rglob("*") if path.is_file()
    ]
    skipped = {"published", "logs", "receipts", "checksums", "manifest.json", "report.html"}
    skipped.add("present.svg")  # by which the report knows its own cache
    names = (path.relative_to(root) for path in paths)
    return {name: sha256(root / name) for name in names if not skipped & set(name.parts)}


def test_it_builds_an_article_on_the_cluster_if_there_is_one_and_else_here(site, tmp_path):
    def run(*arguments):
        command = [forked_python(), "-m", "srnlab", "run", *arguments]
        config = ["--configfile", "config.yaml", "--config", "depends_on=null"]
        return execute([*command, *config], tmp_path, PYTHONPATH=site).stdout

    write_article(tmp_path)
    if HAS_CLUSTER:  # A job there takes seconds to start, so it gets one figure of each kind.
        pictures = ["mine/effects", "mine/growth", "corpora/g/compare_weight"]
        output = run("data/claims.csv", *(f"figures/{name}.png" for name in pictures), *ON_CLUSTER)
        submitted = set(re.findall(r"slurm_logs/rule_(\w+)", output))
        assert {"corpora_train", "corpora_own_measures", "article_drawing"} < submitted
        assert not {"corpora_corpus", "claims"} & submitted  # the trivial steps stay local
    output = run("--cores", "2")
    assert str(site / "srnlab/bundle") in output
    for rule in ("corpora_train", "corpora_text_measure"):
        assert (rule in output) != HAS_CLUSTER
    assert_article_is_right(tmp_path, tmp_path / "config.yaml", dpi=200)


def test_it_builds_the_same_bytes_in_an_empty_folder_without_a_home(site, built, tmp_path):
    home, work = tmp_path / "home", tmp_path / "work"
    compiled = cache_folder(choose_layout(1, 1)).parents[1]  # spares compiling the kernels again
    home.mkdir(0o555)
    work.mkdir()
    (work / "config.yaml").write_text(SMALL)
    execute([*UNPRIVILEGED, "touch", site / "proof"], work, check=False)
    command = ["env", "-u", "XDG_CACHE_HOME", *UNPRIVILEGED, site / "bin/srnlab"]
    for arguments in ("examples", "run --cores 8 --configfile config.yaml", "verify"):
        words = [*command, *arguments.split()]
        execute(words, work, PYTHONPATH=site, HOME=home, NUMBA_CACHE_DIR=compiled)
    assert len(results(work)) > 150
    assert results(work) == results(built.root)
