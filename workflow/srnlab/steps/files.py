"""The earlier name of `srnlab.jobs.files`."""

from srnlab.jobs.files import *  # noqa: F403
