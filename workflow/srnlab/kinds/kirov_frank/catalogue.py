"""The tables and figures of one reading of Kirov & Frank."""

from srnlab.paths import PUBLISHED
from srnlab.store.catalogue import Catalogue, Summary, Table

PUBLISHED_VALUES = PUBLISHED / "kirov-frank-values.csv"
NETWORKS = "data/kirov_frank/{reading}/networks/{task}-{fingerprint}/seeds-{block}.npz"

REPLICATION = Catalogue(
    "kirov_frank/{reading}",
    [
        Table("training.csv", "claims figures"),
        Table("curves.parquet", "figures"),
        Table(
            "accuracy.csv", summary=Summary("task length held_out", "accuracy", read_by="figures")
        ),
        Table("errors.csv", "claims"),
        Table("errors_summary.csv", "figures", derived=True),
        Table("information.csv"),
        Table("confusions.parquet"),
        Table("similarity.parquet", "claims", Summary("task i j", "similarity", read_by="figures")),
        Table("model_fit.csv", "claims"),
        Table("depletion.csv", "claims"),
        Table("regression_by_seed.csv", "claims"),
    ],
    figures=[
        *("fig03_forward_errors", "fig04_forward_similarity", "fig06_backward_errors"),
        *("fig07_backward_similarity", "fig09_mixed_errors", "fig10_mixed_similarity"),
        *("fig13_extended_recall", "fig14_regression"),
        *("learning_curves", "accuracy_by_length", "maps_and_machines"),
    ],
)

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
        Table("span.csv", "report", Summary(_CASE, "kappa majority_kappa", read_by="figures")),
        _drawn("span_errors.csv", f"{_CASE} position", "network formula"),
        _drawn("memory.csv", _CASE, "past_before past_after past_retained"),
        _drawn("packing.csv", f"{_CASE} dimensions", "bits whole_bits searched_bits used_bits"),
        _drawn("packing_checks.csv", f"{_CASE} subspace length", "density", "report"),
        _drawn("separation.csv", "state delay", "score"),
        _drawn("second_recall.csv", "state", "error repeat_error advantage", "report"),
        Table("model_fit_summary.csv", "figures", derived=True),
        Table("depletion_summary.csv", "figures", derived=True),
        Table("untrained_claims.csv", "report", derived=True),
        Table("best_fits.csv", "report", derived=True),
        Table("our_claims.csv", "figures report", derived=True),
        Table("answers.csv", "report", derived=True),
    ],
    figures=[
        *("flips", "span", "learned_fractal", "separation", "second_recall"),
        *("untrained_fit", "untrained_depletion", "fair_contrast", "regression_checks"),
    ],
)

PEOPLE = PUBLISHED / "madigan-1971.csv"
