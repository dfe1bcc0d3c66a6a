# Are nested or crossed dependencies harder, for an SRN and for an LSTM? Networks learn sentences
# with up to three noun–verb pairs, and are tested on up to five. docs/tutorial.md explains it.
#   snakemake --cores 8 --configfile examples/recursion/config.yaml
papers: []
report: recursion
corpora:
  recursion:
    task: predict
    file: examples/recursion/nested.txt
    stimuli: examples/recursion/nested-pairs.csv
    max_epochs: 100
    grid:
      language:
        nested: {}
        crossed:
          file: examples/recursion/crossed.txt
          stimuli: examples/recursion/crossed-pairs.csv
      architecture: [srn, lstm]
