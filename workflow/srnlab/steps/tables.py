"""The earlier name of `srnlab.jobs.tables`."""

from srnlab.jobs.tables import *  # noqa: F403
