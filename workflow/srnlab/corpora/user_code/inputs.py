"""The job that lists what a user's measures, or drawing functions, may read of the cache.

They wait for this one file in place of all those, which keeps the plan of a large grid small.
"""

from srnlab.files import write_json
from srnlab.jobs.files import Files
from srnlab.store.scope import Scope


def run(files: Files) -> None:
    files.inputs("results")
    files.inputs("this_run")
    write_json(files.output("listing"), files.sources())


def scope_of(files: Files) -> Scope:
    """Give what a job that has the listing as its input `readable` may read."""
    return Scope(str(files.checksums.records_in), str(files.input("readable").absolute()))
