# Snakemake loads this beside the Snakefile, and it wins over --profile. So it holds nothing
# that a cluster profile may want to set.

# The fingerprints cover settings, code and inputs. Snakemake's own triggers for those would
# also fire when the checkout is merely moved.
rerun-triggers: mtime
rerun-incomplete: true
show-failed-logs: true
# A reason lists hundreds of files. `srnlab status` says what is out of date.
quiet: [reason]
# Solving each round as an integer program costs more than these jobs gain from it.
scheduler: greedy
