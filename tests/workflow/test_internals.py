"""Each of Snakemake's internals that `pipeline/internals.py` uses. test_flags.py has the flags."""

import json

from tests.forked import forked_python
from tests.project import execute

SNAKEFILE = """
import json, os
from srnlab.pipeline.internals import Snakemake, recorded_as
own = Snakemake(workflow)
os.environ["PASSED"] = "1"
own.pass_to_jobs("PASSED")
def note(_):
    own.before_jobs(lambda: open("before.txt", "w").write(str(os.path.exists("started.json"))))
    seen = {"runs_jobs": own.runs_jobs, "targets": list(own.requested_targets)}
    seen |= {n: getattr(own, n) for n in ("is_module", "is_main_process", "config_arguments")}
    seen |= {"data": str(own.data), "files": [file.name for file in own.config_files]}
    seen["written"] = [own.is_written(name) for name in ("first.txt", "given.txt")]
    json.dump(seen | {"passed": list(workflow.envvars)}, open("planning.json", "w"))
    return []
rule last:
    input: "first.txt", note
    output: "last.txt"
    benchmark: "last.tsv"
    shell: "touch {output}; exit 1"
rule first:
    input: recorded_as("given.txt", "its label")
    output: "first.txt"
    params: job="described", recipe="any"
    shell: "touch {output}"
onstart:
    own.keep_outputs_on_failure()
    jobs = [[*job._replace(reads=sorted(job.reads))] for job in own.jobs(described=True)]
    json.dump([own.runs_locally, sorted(jobs)], open("started.json", "w"))
"""


def test_each_internal_gives_what_srnlab_expects(tmp_path):
    for name, text in {"Snakefile": SNAKEFILE, "given.txt": "", "a.yaml": "a: 1"}.items():
        (tmp_path / name).write_text(text)
    command = [forked_python(), "-m", "snakemake", "last", "-c1", "--configfile", "a.yaml"]
    execute([*command, "-n", "--config", "bb=007"], tmp_path)
    assert json.loads((tmp_path / "planning.json").read_text()) == {
        "runs_jobs": False,
        "targets": ["last"],
        "is_module": False,
        "is_main_process": True,
        "config_arguments": ["bb=007"],
        "data": "data",
        "files": ["a.yaml"],
        "written": [True, False],
        "passed": ["PASSED"],
    }
    execute(command, tmp_path, check=False)
    assert json.loads((tmp_path / "planning.json").read_text())["runs_jobs"]
    assert json.loads((tmp_path / "started.json").read_text()) == [
        True,
        [
            ["first", ["first.txt"], [], False, True, "described"],
            ["last", ["last.txt"], ["first"], True, False, None],
        ],
    ]
    assert (tmp_path / "before.txt").read_text() == "False"
    assert (tmp_path / "last.txt").exists()
    records = [
        json.loads(path.read_text()) for path in (tmp_path / ".snakemake/metadata").iterdir()
    ]
    assert [record["input"] for record in records if record["rule"] == "first"] == [["its label"]]
