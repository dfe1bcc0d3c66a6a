"""Compute the idealized machines' distance maps and trees."""

from srnlab.jobs.tables import write_tables
from srnlab.jobs.workspace import Workspace
from srnlab.papers.kirov_frank.encoding import as_maps, ideal_maps, ideal_trees, model_fit


def run(job: Workspace) -> None:
    shape = job.settings["alphabet_size"], job.settings["max_length"]
    maps = ideal_maps(*shape)
    alike = model_fit(as_maps(maps, "model"), maps).rename(columns={"seed": "machine"})
    write_tables(job, {"maps": maps, "map_correlations": alike, "ideal_trees": ideal_trees(*shape)})
