"""The tables and figures of one reading of Harris & Elman."""

from srnlab.paths import PUBLISHED
from srnlab.store.catalogue import Catalogue, Summary, Table

TABLE_1 = PUBLISHED / "harris-elman-table1.csv"

REPLICATION = Catalogue(
    "harris_elman/{reading}",
    [
        Table("training.csv", "figures"),
        Table("curves.parquet", "claims figures"),
        Table("activations.parquet", "claims"),
        Table("overview.csv", "claims figures"),
        Table(
            "margins.csv",
            "claims figures",
            Summary("slot role group distance", "margin", read_by="figures"),
        ),
        Table("clusters.csv", "claims"),
        Table("trees.csv", "claims figures"),
        Table("trajectories.csv", "figures"),
        Table("gaps.csv", "claims", Summary("step", "gap", read_by="figures")),
        Table("later_gaps.csv", "claims", Summary("slot part word", "gap", read_by="figures")),
        Table("table1.csv", "claims figures report", derived=True),
        Table("pronouns.csv", derived=True),
        Table("clusters_summary.csv", "figures", derived=True),
    ],
    figures=[
        *("table1_activations", "fig01_clusters", "fig02_trajectories"),
        *("pronoun_margins", "slot_margins", "learning_curves"),
    ],
)
