"""The tables and figures of a user's corpus: of a table, or of a text that is to be predicted."""

from collections.abc import Iterable

from srnlab.corpora.settings import CorpusSettings
from srnlab.store.catalogue import Catalogue, Summary, Table

# The test after each epoch is of training rows. In a corpus's tables, `test` means the test file.
STOPPING = {"test_accuracy": "stopping_accuracy"}

_FOLDER = "corpora/{study}"
_SHARED = [
    Table("training.csv", "figures report"),
    Table("curves.parquet", "figures"),
    Table("similarity.parquet", summary=Summary("i j", "similarity", read_by="figures")),
    Table("trees.csv", "figures"),
    Table("context_trees.csv", "figures"),
    Table("class_branches.csv", "figures report"),
    Table("trajectories.csv", "figures"),
]
_FIGURES = ["learning_curves", "similarity", "clusters", "input_clusters", "trajectories"]

OF_TABLE = Catalogue(
    _FOLDER,
    [
        *_SHARED,
        Table(
            "accuracy.csv",
            "figures",
            Summary(
                "split baseline",
                "accuracy",
                "baseline_name weighted unknown_share",
                "figures report",
            ),
        ),
        Table(
            "accuracy_by_length.csv",
            summary=Summary("split length", "accuracy", "baseline", "figures"),
        ),
        Table("errors.csv", summary=Summary("split length position", "error", read_by="figures")),
    ],
    [*_FIGURES, "accuracy", "errors"],
)
OF_TEXT = Catalogue(
    _FOLDER,
    [
        *_SHARED,
        Table(
            "prediction.csv",
            "figures",
            Summary("split", "bits", "unigram_bits bigram_bits unknown_share", "figures report"),
        ),
        Table("surprisal_by_position.csv", "figures"),
        Table("surprisal_by_symbol.csv", "figures"),
        Table("opening.csv", summary=Summary("step symbol feature", "error", read_by="figures")),
        Table("surprisal.parquet", derived=True),
    ],
    [*_FIGURES, "prediction", "surprisal_by_position", "surprisal_by_symbol", "opening"],
)

OF_EXPERIMENT = Catalogue(
    "corpora/{experiment}",
    [
        Table("cells.csv", "figures report"),
        Table("references.csv", "figures report"),
        Table("scores.csv", "figures"),
        Table("scores_summary.csv", "figures report"),
        Table("stimuli.csv"),
        Table("effects.csv", "figures"),
        Table("effect_tests.csv", "figures report"),
        Table("contrasts.csv", "report"),
        Table("interactions.csv", "report"),
        Table("anova.csv"),
        Table("compared_curves.parquet", "figures"),
    ],
)
OF_CLAIMS = Catalogue(
    "corpora/{experiment}", [Table("claims.csv"), Table("claim_values.csv", "report")]
)


def _results(catalogue: Catalogue) -> set[str]:
    figures = {f"figures/{catalogue.folder}/{name}.*" for name in catalogue.figures}
    return {*catalogue.files().values(), *figures}


def of_other_settings(study: str, settings: CorpusSettings) -> list[str]:
    """Give the patterns of the files that a study would have under other settings, but not now.

    They come from today's catalogues, so a table that only an earlier release wrote is not named.
    """
    folder = f"data/{_FOLDER}"
    if settings.task == "predict":
        patterns = _results(OF_TABLE) - _results(OF_TEXT)
    else:
        patterns = _results(OF_TEXT) - _results(OF_TABLE) | {f"{folder}/blocks/surprisal-*"}
    if not settings.codes:
        patterns.add(f"{folder}/corpus/codes.csv")
    if not settings.stimuli:
        patterns |= {f"{folder}/corpus/stimuli.csv", f"{folder}/blocks/stimuli-*"}
    if not settings.measures:
        patterns.add(f"{folder}/blocks/scores-*")
    return sorted(pattern.format(study=study) for pattern in patterns)


def of_any_experiment(experiment: str, studies: Iterable[str]) -> list[str]:
    """Give the patterns of the files that come and go with stimuli, measures and claims."""
    folder = OF_EXPERIMENT.folder
    patterns = _results(OF_EXPERIMENT) | _results(OF_CLAIMS)
    patterns |= {f"figures/{folder}/compare_*", f"data/{folder}/compare/*/captions.csv"}
    patterns.add(f"data/{folder}/measures/*.csv")
    stimuli = [f"data/corpora/{study}/corpus/stimuli.csv" for study in studies]
    return [*sorted(pattern.format(experiment=experiment) for pattern in patterns), *stimuli]
