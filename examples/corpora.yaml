# Two classic tasks as tables. Their test files hold longer strings than any in training.
#   srnlab run --cores 8 --configfile examples/corpora.yaml
papers: []
corpora:
  anbn: {file: anbn.csv, test_file: anbn-test.csv, hidden_units: 10}
  reber: {file: reber.csv, test_file: reber-test.csv, hidden_units: 10}
