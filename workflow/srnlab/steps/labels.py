"""The earlier name of `srnlab.jobs.labels`."""

from srnlab.jobs.labels import *  # noqa: F403
