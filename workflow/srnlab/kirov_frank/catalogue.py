"""The tables and figures of one reading of Kirov & Frank."""

from srnlab.paths import PUBLISHED
from srnlab.store.catalogue import Catalogue, Summary, Table

PUBLISHED_VALUES = PUBLISHED / "kirov-frank-values.csv"
NETWORKS = "data/kirov_frank/{reading}/networks/{task}-{fingerprint}/seeds-{block}.npz"

_ACCURACY = Summary("task length held_out", "accuracy", read_by="figures")
_SIMILARITY = Summary("task i j", "similarity", read_by="figures")
REPLICATION = Catalogue(
    "kirov_frank/{reading}",
    [
        Table("training.csv", "claims figures report", stage="errors"),
        Table("curves.parquet", "figures", stage="errors"),
        Table("accuracy.csv", summary=_ACCURACY, stage="errors"),
        Table("errors.csv", "claims", stage="errors"),
        Table("errors_summary.csv", derived=True),
        Table("information.csv", stage="errors"),
        Table("confusions.parquet", stage="errors"),
        Table("similarity.parquet", "claims", _SIMILARITY, stage="correlations"),
        Table("model_fit.csv", "claims", stage="correlations"),
        Table("depletion.csv", "claims", stage="correlations"),
    ],
    figures=["learning_curves", "accuracy_by_length", "maps_and_machines"],
)

# The published figures, each with the tables that it reads.
FIGURES_OF_MACHINES = {
    "fig01_architecture": [],
    "fig02_fractals": ["ideal_trees"],
    "fig05_queue_distances": ["maps"],
    "fig08_stack_distances": ["maps"],
    "fig11_independent_distances": ["maps"],
    "fig12_pointer_distances": ["maps"],
}
FIGURES_OF_NETWORKS = {
    "fig03_forward_errors": ["errors_summary"],
    "fig04_forward_similarity": ["similarity_summary"],
    "fig06_backward_errors": ["errors_summary"],
    "fig07_backward_similarity": ["similarity_summary"],
    "fig09_mixed_errors": ["errors_summary"],
    "fig10_mixed_similarity": ["similarity_summary"],
    "fig13_extended_recall": ["errors_summary"],
    "fig14_regression": ["regression_predictions"],
}

_CASE = "task state direction"


def _drawn(name: str, by: str, values: str, also: str = "") -> Table:
    """Declare a table whose summary the figures draw."""
    return Table(name, summary=Summary(by, values, read_by=f"figures {also}"))


CONTROLS = Catalogue(
    "kirov_frank/{reading}/controls",
    [
        Table("untrained_similarity.parquet"),
        Table("untrained_model_fit.csv"),
        Table("untrained_depletion.csv"),
        _drawn("flips.csv", f"{_CASE} position changed", "share"),
        _drawn("influence.csv", f"{_CASE} position step", "relative"),
        _drawn("traces.csv", "task state position", "relative cosine"),
        _drawn("linear_recall.csv", _CASE, "error linear_error kept accuracy linear_accuracy"),
        Table("fading.csv", "figures"),
        Table("memory.csv", summary=Summary(_CASE, "past_before past_after past_retained")),
        _drawn("packing.csv", f"{_CASE} dimensions", "bits whole_bits searched_bits used_bits"),
        _drawn("packing_checks.csv", f"{_CASE} subspace length", "density", "report"),
        _drawn("separation.csv", "state delay", "score"),
        _drawn("second_recall.csv", "state", "error repeat_error advantage", "report"),
        Table("model_fit_summary.csv", "figures", derived=True),
        Table("depletion_summary.csv", "figures", derived=True),
        Table("untrained_claims.csv", "report", derived=True),
        Table("best_fits.csv", "report", derived=True),
        Table("our_claims.csv", "report", derived=True),
        Table("our_claim_values.csv", "report", derived=True),
        Table("answers.csv", "report", derived=True),
    ],
    figures=[
        *("traces", "trace_sizes", "fading", "flips", "learned_fractal", "separation"),
        *("second_recall", "untrained_fit", "untrained_depletion", "regression_checks"),
    ],
)

PEOPLE = PUBLISHED / "madigan-1971.csv"
