"""The tables and figures of one reading of Harris & Elman."""

from srnlab.paths import PUBLISHED
from srnlab.store.catalogue import Catalogue, Summary, Table

TABLE_1 = PUBLISHED / "harris-elman-table1.csv"

_MARGINS = Summary("slot role group distance", "margin", read_by="figures")
REPLICATION = Catalogue(
    "harris_elman/{reading}",
    [
        Table("training.csv", "figures report", stage="activations"),
        Table("curves.parquet", "claims figures", stage="activations"),
        Table("activations.parquet", "claims", stage="activations"),
        Table("overview.csv", "claims figures", stage="activations"),
        Table("margins.csv", "claims figures", _MARGINS, stage="activations"),
        Table("clusters.csv", "claims", stage="clusters"),
        Table("trees.csv", "claims", stage="clusters"),
        Table("trajectories.csv", stage="trajectories"),
        Table("gaps.csv", "claims", Summary("step", "gap"), stage="trajectories"),
        Table("later_gaps.csv", "claims", Summary("slot part word", "gap"), stage="trajectories"),
        Table("table1.csv", "claims report", derived=True),
        Table("pronouns.csv", derived=True),
        Table("clusters_summary.csv", derived=True),
    ],
    figures=["pronoun_margins", "slot_margins", "learning_curves"],
)

# The published table and figures, each with the tables that it reads.
PUBLISHED_FIGURES = {
    "table1_activations": ["table1"],
    "fig01_clusters": ["trees", "clusters_summary", "words"],
    "fig02_trajectories": ["trajectories", "gaps_summary", "later_gaps_summary"],
}
