"""The files that each target stands for, as the rule files of the studies declare them."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field

DEFAULT, REPLICATION = "all", "replication"


def _exist(files: list[str]) -> bool:
    return bool(files) and all(map(os.path.exists, files))


@dataclass
class Target:
    """All that a target builds, with the files that the report reads and the tables of verdicts.

    `files` lists intermediates too, or Snakemake would not rebuild one that has been deleted.
    """

    files: list[str] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)
    claims: list[str] = field(default_factory=list)


class Targets:
    """The default target, and the optional ones that are built on request."""

    def __init__(self, requested: Callable[[], Collection[str]]) -> None:
        self._requested = requested  # only known once the Snakefile has been read
        self._targets: dict[str, Target] = defaultdict(Target)
        self._later: dict[str, list[Callable[[], Iterable[str]]]] = defaultdict(list)
        # Why a target has no files, should it have none.
        self.refused = {REPLICATION: "it needs a paper under `papers`"}
        self.captions: dict[str, list[str]] = defaultdict(list)  # by folder, those of its jobs

    def add(
        self,
        files: Iterable[str],
        shown: Iterable[str] = (),
        claims: Iterable[str] = (),
        target: str = DEFAULT,
    ) -> None:
        """Add files to a target. The report gets those that are `shown`, and all pictures."""
        added, files = self._targets[target], list(files)
        added.files += files
        added.shown += [file for file in files if file.endswith((".png", "/captions.csv"))]
        added.shown += shown
        added.claims += claims

    def add_verdicts(self, claims: str, claim_values: str) -> None:
        """Add the verdicts of one reading of a paper, and the values behind them."""
        self.add([claims, claim_values], shown=[claim_values], claims=[claims])
        self.add([claims], target=REPLICATION)

    def add_figures(self, folder: str, published: list[str], further: Iterable[str] = ()) -> None:
        """Add the outputs of a folder's drawing jobs, whose captions another job gathers."""
        files = [*published, *further]
        self.captions[folder] = [file for file in files if file.endswith(".csv")]
        self.add([*files, f"data/{folder}/captions.csv"])
        self.add(published, target=REPLICATION)

    def add_later(self, list_files: Callable[[], Iterable[str]], target: str) -> None:
        """Add files that are too many to list at each start, unless their target is wanted."""
        self._later[target].append(list_files)

    def __getitem__(self, name: str) -> Target:
        for list_files in self._later.pop(name, ()):
            self.add(list_files(), target=name)
        return self._targets[name]

    def is_requested(self, name: str) -> bool:
        """Tell whether the command line names a target, perhaps with a module's prefix."""
        return any(str(asked).endswith(f"_{name}") or asked == name for asked in self._requested())

    def extras(self) -> list[str]:
        """List the optional targets that the report includes: those asked for or built before.

        Their files include networks stored by fingerprint, so including one never starts training.
        """
        return [
            name
            for name, target in self._targets.items()
            if name not in (DEFAULT, REPLICATION)
            if self.is_requested(name) or (_exist(target.shown) and _exist(self[name].files))
        ]

    def included(self) -> Target:
        """Join the default target and the extras."""
        parts = [self[name] for name in (DEFAULT, *self.extras())]
        return Target(
            list(dict.fromkeys(file for part in parts for file in part.files)),
            list(dict.fromkeys(file for part in parts for file in part.shown)),
            [file for part in parts for file in part.claims],
        )
