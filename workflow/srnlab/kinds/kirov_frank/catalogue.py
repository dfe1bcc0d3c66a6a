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
_MEMORY = (
    "influence_slope influence_kept decoding_slope decoded_before decoded_after past_before "
    "past_after past_retained queue_geometry stack_geometry"
)


def _drawn(name: str, by: str, values: str, also: str = "") -> Table:
    """Declare a table whose summary the figures draw."""
    return Table(name, summary=Summary(by, values, read_by=f"figures {also}"))


CONTROLS = Catalogue(
    "kirov_frank/{reading}/controls",
    [
        Table("untrained_similarity.parquet"),
        Table("untrained_model_fit.csv"),
        Table("untrained_depletion.csv"),
        Table("trees.csv"),
        _drawn("memory.csv", _CASE, _MEMORY),
        _drawn("memory_maps.parquet", f"{_CASE} position step", "influence decoding"),
        _drawn("interleaved.csv", "task switches", "error"),
        Table("switch_cost.csv", summary=Summary("task", "switch_cost")),
        _drawn("packing.csv", f"{_CASE} dimensions", "bits whole_bits searched_bits used_bits"),
        Table("running_sums.csv", "figures report"),
        _drawn("substitution.csv", f"{_CASE} code", "agreement kappa", "report"),
        _drawn("substitution_errors.csv", f"{_CASE} code position", "error"),
        _drawn("sum_removal.csv", f"{_CASE} removed", "cost", "report"),
        _drawn("clock.csv", f"{_CASE} start", "shifted first_right", "report"),
        Table("sums_answers.csv", "report", derived=True),
        _drawn("packing_checks.csv", f"{_CASE} subspace length", "density", "report"),
        Table("additivity.csv", summary=Summary(_CASE, "explained", read_by="report")),
        _drawn("rates.csv", f"{_CASE} length", "push waiting recalled ratio"),
        _drawn("separation.csv", "state delay", "score"),
        _drawn("second_recall.csv", "state", "error repeat_error advantage", "report"),
        Table("model_fit_summary.csv", "figures", derived=True),
        Table("depletion_summary.csv", "figures", derived=True),
        Table("untrained_claims.csv", "report", derived=True),
        Table("best_fits.csv", "report", derived=True),
        Table("answers.csv", "report", derived=True),
    ],
    figures=[
        *("untrained_fit", "off_diagonal_fit", "untrained_depletion", "fair_contrast"),
        *("influence_map", "decoding_map", "encoding_profiles", "interleaved"),
        *("regression_checks", "learned_fractal", "rates", "separation", "second_recall"),
        *("running_sums", "sum_checks"),
    ],
)

PEOPLE = PUBLISHED / "madigan-1971.csv"
