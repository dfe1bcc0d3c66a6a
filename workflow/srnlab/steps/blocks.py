"""The earlier name of `srnlab.jobs.blocks`."""

from srnlab.jobs.blocks import *  # noqa: F403
