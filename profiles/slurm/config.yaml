# snakemake --profile profiles/slurm. docs/install.md shows how to add an account and a partition.
executor: slurm
jobs: 200
local-cores: 2
latency-wait: 60
# A second attempt gets twice the memory and time.
retries: 1
