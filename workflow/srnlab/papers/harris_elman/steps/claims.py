"""Judge the paper's claims under one reading, if it uses the paper's script."""

from srnlab.jobs.tables import input_tables, write_tables
from srnlab.jobs.workspace import Workspace
from srnlab.papers.harris_elman.claims import all_claims
from srnlab.verdicts import claim_tables


def run(job: Workspace) -> None:
    settings = job.settings
    claims = all_claims(input_tables(job), bool(settings["fitted"])) if settings["judged"] else []
    write_tables(job, claim_tables(claims, "harris_elman", settings["reading"], settings["fitted"]))
