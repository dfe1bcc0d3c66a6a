"""Judge the paper's claims under one reading, if it uses the paper's corpus."""

from srnlab.jobs.tables import input_tables, write_tables
from srnlab.jobs.workspace import Workspace
from srnlab.papers.kirov_frank.claims import all_claims
from srnlab.papers.kirov_frank.state_claims import published_values
from srnlab.verdicts import claim_tables


def run(job: Workspace) -> None:
    tables, settings = input_tables(job), job.settings
    published = published_values(tables)
    claims = all_claims(tables, published, settings["max_epochs"]) if settings["judged"] else []
    write_tables(job, claim_tables(claims, "kirov_frank", settings["reading"], settings["fitted"]))
