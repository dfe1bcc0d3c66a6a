"""The earlier name of `srnlab.jobs.figures`."""

from srnlab.jobs.figures import *  # noqa: F403
