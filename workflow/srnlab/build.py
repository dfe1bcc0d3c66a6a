"""The whole plan for a config: every job, and which of them each target stands for."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from srnlab.config import Config
from srnlab.jobs.plan import Job, file_hashes, with_upstream
from srnlab.jobs.receipts import is_built
from srnlab.paths import PACKAGE

_TEMPLATES = sorted((PACKAGE / "report" / "templates").glob("*.*"))


@dataclass(frozen=True)
class Build:
    """`targets` has `all`, the extras such as `sweep`, and `results`."""

    config: Config
    targets: Mapping[str, Sequence[Job]]

    def jobs(self, *targets: str) -> dict[str, Job]:
        """By key, all the jobs that these targets need. Without any, those of every target."""
        return with_upstream(job for name in targets or self.targets for job in self.targets[name])


def described(config: Config) -> list[dict[str, object]]:
    """Each study's settings with their sources. A user's files count by name, not by folder."""

    def shown(key: str, value: Any) -> object:
        return Path(value).name if value and key.endswith(("file", "script")) else value

    return [
        {
            "paper": study.paper,
            "name": study.name,
            "settings": [
                [key, shown(key, value), *study.reading.sources[key]]
                for key, value in study.reading.settings
            ],
        }
        for study in config.studies
    ]


def plan_build(config: Config, requested: Collection[str] = (), data: Path = Path("data")) -> Build:
    """The report includes an extra target if that is `requested` or already up to date."""
    papers = [config.sections[name] for name in config.papers]
    extras = {
        name: jobs for paper in config.sections.values() for name, jobs in paper.extras.items()
    }
    included = [
        name
        for name, jobs in extras.items()
        if name in requested or all(is_built(job, data) for job in jobs)
    ]
    judged = [study.claims for study in config.studies if study.claims]
    claims = Job("claims", "srnlab.report.steps.claims", after=judged)
    results = [
        claims,
        *(job for paper in papers for job in paper.shared_jobs()),
        *(job for study in config.studies for job in study.final_jobs),
        *(job for name in included for job in extras[name]),
    ]
    results = list({job.key: job for job in results}.values())
    upstream = with_upstream(results).values()
    rules: dict[str, dict[str, None]] = {}
    for job in upstream:
        rules.setdefault(job.rule, {}).update(dict.fromkeys(each.rule for each in job.after))
    manifest = Job(
        "manifest",
        "srnlab.report.steps.manifest",
        settings={
            "seeds": config.seeds,
            "studies": described(config),
            "extras": included,
            "rules": [[rule, list(after)] for rule, after in rules.items()],
        },
        after=list(upstream),
    )
    # The explorer shows the first block of each study's networks.
    networks = [blocks[0] for study in config.studies for blocks in study.blocks.values()]
    templates = file_hashes(_TEMPLATES)
    report = Job(
        "report", "srnlab.report.steps.report", {}, templates, after=[manifest, *results, *networks]
    )
    page = Job(
        "results_page",
        "srnlab.report.steps.results_page",
        {},
        templates,
        after=[manifest, *results],
    )
    targets = {name: [*jobs, report] if name in included else jobs for name, jobs in extras.items()}
    return Build(config, {"all": [report], **targets, "results": [page]})
