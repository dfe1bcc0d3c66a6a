# Does it help to learn simple sentences first (Elman, 1993)? Both schedules have 20 epochs in all.
#   snakemake --cores 8 --configfile examples/recursion/starting-small.yaml
papers: []
report: starting-small
corpora:
  starting-small:
    task: predict
    file: examples/recursion/nested.txt
    stimuli: examples/recursion/nested-pairs.csv
    grid:
      schedule:
        all_at_once: {max_epochs: 20}
        simple_first:
          stages:
            - {file: examples/recursion/nested-simple.txt, max_epochs: 5}
            - {max_epochs: 15}
