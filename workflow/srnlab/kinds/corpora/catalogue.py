"""The tables and figures of a user's corpus: of a table, or of a text that is to be predicted."""

from srnlab.store.catalogue import Catalogue, Summary, Table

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
        Table("surprisal.parquet", derived=True),
    ],
    [*_FIGURES, "prediction", "surprisal_by_position", "surprisal_by_symbol"],
)

OF_EXPERIMENT = Catalogue(
    "corpora/{experiment}",
    [
        Table("cells.csv", "report"),
        Table("scores.csv"),
        Table("scores_summary.csv", "report"),
        Table("stimuli.csv"),
        Table("effects.csv"),
        Table("contrasts.csv", "report"),
        Table("anova.csv", "report"),
        Table("compared_curves.parquet"),
    ],
)
