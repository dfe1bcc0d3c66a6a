"""The job that computes the idealized machines' distance maps and trees."""

from srnlab.jobs.files import Files
from srnlab.jobs.tables import write_tables
from srnlab.recall.encoding import (
    as_maps,
    ideal_maps,
    ideal_trees,
    identity_fit,
    model_fit,
)
from srnlab.recall.settings import Shape


def run(files: Files, shape: Shape) -> None:
    maps = ideal_maps(shape.alphabet_size, shape.max_length)
    alike = model_fit(as_maps(maps, "model"), maps).rename(columns={"seed": "machine"})
    trees = ideal_trees(shape.alphabet_size, shape.max_length)
    write_tables(files, {"maps": maps, "map_correlations": alike, "ideal_trees": trees})
    write_tables(files, {"identity_fit": identity_fit(maps)})
