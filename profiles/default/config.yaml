# Snakemake loads this beside the Snakefile, and it wins over --profile. So it holds nothing
# that a cluster profile may want to set.

# A rule's params hold its settings and a hash of its code.
rerun-triggers: [mtime, params, input]
# An input with a new date but the same checksum reruns nothing, however large it is.
max-checksum-file-size: 100GB
rerun-incomplete: true
show-failed-logs: true
# A reason lists hundreds of files. `srnlab status` says what is out of date.
quiet: [reason]
# Solving each round as an integer program costs more than these jobs gain from it.
scheduler: greedy
