"""The real SLURM that `.ci/run` starts with `.ci/slurm`."""

import os

HAS_CLUSTER = "SRNLAB_TEST_SLURM" in os.environ
# The test cluster keeps no accounts, so the plugin's default polling through sacct would hang.
ON_CLUSTER = ["--profile", "profiles/slurm", "--slurm-status-command", "squeue"]
ON_CLUSTER += ["--slurm-init-seconds-before-status-checks", "1"]
