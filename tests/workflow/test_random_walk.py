"""Whatever happened to a project before, a run ends with the results of a clean build.

SRNLAB_WALKS=12 SRNLAB_WALK_STEPS=30 makes the walk long.
"""

import os
import random
import shutil

import pytest

from srnlab.files import sha256
from tests.project import MEMORY, TRAINING, Project

pytestmark = pytest.mark.slow

FOLDER = "data/kirov_frank/author"
RESULTS = [MEMORY, TRAINING, f"{FOLDER}/errors.csv", f"{FOLDER}/controls/model_fit_summary.csv"]
FILE_TARGETS = [
    f"{FOLDER}/corpus/forward.csv",
    f"{FOLDER}/blocks/forward-controls-0-1.zip",
    TRAINING,
]
FLAGS = [
    *((flag, True) for flag in ("--drop-metadata", "--no-hooks", "--persistence-backend db")),
    *((flag, True) for flag in ("--rerun-triggers mtime", "--all-temp")),
    *((flag, False) for flag in ("--dry-run", "--summary", "--nolock", "--ignore-incomplete")),
    *((flag, False) for flag in ("--keep-incomplete", "--delete-temp-output", "--notemp")),
    ("--until kirov_frank_errors", False),
    ("--omit-from kirov_frank_tables", False),
    ("--forcerun kirov_frank_corpus", False),
    ("--consider-ancient kirov_frank_tables=blocks", False),
    ("--set-threads kirov_frank_errors=2", False),
]
CHOICES = {
    "held_out": ["[]", "[3]"],
    "rate": [0.01, 0.02],
    "seeds": [1, 2, 3],
}
CONFIG = """
seeds: {seeds}
block_size: 2
papers: [kirov_frank]
kirov_frank:
  tasks: [forward]
  readings:
    printed: null
    author: {{max_length: 3, max_epochs: 2, target_accuracy: null, held_out_lengths: {held_out},
             learning_rate: {rate}}}
"""


class Walk:
    def __init__(self, root, seed):
        self.random, self.other_data = random.Random(seed), root / "other-data"
        self.settings = {name: values[0] for name, values in CHOICES.items()}
        self.project = Project.checkout(root / "project", CONFIG.format(**self.settings))
        self.project.run(*RESULTS)
        shutil.copytree(self.project.data, self.other_data)

    def change_setting(self):
        name = self.random.choice(list(CHOICES))
        self.settings[name] = self.random.choice(
            [v for v in CHOICES[name] if v != self.settings[name]]
        )
        (self.project.root / "config.yaml").write_text(CONFIG.format(**self.settings))

    def build_one_file(self):
        self.project.run(self.random.choice(FILE_TARGETS))

    def build(self):
        self.project.run(*RESULTS)

    def build_with_flag(self):
        """A flag may be refused, or change what this run does. It must not mislead a later one."""
        flag, is_refused = self.random.choice(FLAGS)
        self.project.run(*RESULTS, *flag.split(), check=not is_refused)

    def delete_file(self):
        self.random.choice(sorted((self.project.data / "kirov_frank").rglob("*.*"))).unlink()

    def lose_records(self):
        shutil.rmtree(self.project.root / ".snakemake", ignore_errors=True)

    def swap_data(self):
        aside = self.project.data.rename(self.other_data.with_name("aside"))
        self.other_data.rename(self.project.data)
        aside.rename(self.other_data)

    def touch_everything(self):
        paths = sorted(self.project.data.rglob("*"))
        for path in self.random.sample(paths, len(paths)):
            os.utime(path)

    def go(self, steps):
        """Each round has every move once, and several changes of settings, in a random order."""
        moves = [self.build_one_file, self.build, self.delete_file, self.lose_records]
        moves += [self.swap_data, self.touch_everything, *[self.change_setting] * 4]
        moves += [self.build_with_flag] * 2
        taken = []
        while len(taken) < steps:
            taken += self.random.sample(moves, len(moves))
        for move in taken[:steps]:
            move()
        self.build()
        return [move.__name__ for move in taken[:steps]]


@pytest.mark.parametrize("seed", range(int(os.environ.get("SRNLAB_WALKS", 1))))
def test_a_random_walk_ends_with_the_results_of_a_clean_build(tmp_path, seed):
    walk = Walk(tmp_path, seed)
    for round_ in range(int(os.environ.get("SRNLAB_WALK_STEPS", 12)) // 12):
        moves = walk.go(12)
        clean = Project.checkout(tmp_path / f"clean-{round_}", CONFIG.format(**walk.settings))
        clean.run(*RESULTS)
        for name in RESULTS:
            assert sha256(walk.project.root / name) == sha256(clean.root / name), (name, moves)
