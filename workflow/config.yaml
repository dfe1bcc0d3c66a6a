# Every default. To change some, put just those keys in a file of your own and pass it with
# --configfile, or give them with --config. docs/config.md has the limits and the merging rules.

seeds: 20 # networks per task: seeds 0 to 19
block_size: 20 # seeds per training job. It never changes a network.
papers: [kirov_frank, harris_elman]
report: report # writes figures/<name>.html, so that two configs can keep their reports
figure_titles: true # false leaves out the figures' titles and notes, for a manuscript
depends_on: null # what your measures and drawings read, like [probes/]; null runs them every time
article: null # your own paper's title, summary and figures (docs/own-paper.md)

kirov_frank:
  tasks: [forward, backward, mixed] # `interleaved` can be trained too
  readings: # every reading here is built; null drops one; `like:` starts from another
    printed: &printed # the network as the paper prints it. docs/training.md has further keys.
      hidden_units: 20
      activation: logistic # or tanh
      train_bias: true # false fixes the hidden bias at -1
      weight_range: 1 # input and output weights start in U(-range, range). Fitted.
      recurrent_range: 1 # likewise the recurrent weights and a trained bias. Fitted.
      encoding_error: false # true trains the output N during encoding
      learning_rate: 0.01
      backpropagation: full # or one_step
      epoch_examples: 500
      test_examples: 100
      max_epochs: 300
      target_accuracy: 0.8 # null trains for all the epochs
      alphabet_size: 2
      max_length: 9
      length_scale: 4.5 # length L has the weight exp(-L / length_scale)
      held_out_lengths: [] # tested, but never trained
      max_strings: 4096 # a length with more strings than this is sampled...
      corpus_seed: 0 # ...with this seed
    author: &author # the network in the first author's published code
      <<: *printed
      activation: tanh
      train_bias: false
      weight_range: 0.5
      recurrent_range: 0.025
  sweep: # the target `sweep`
    like: author # the reading that gives the settings which the grid leaves alone
    seeds: 20
    # One grid or a list of them. An axis is a setting with its values, or a name with named groups
    # of settings. Most cells lie where networks learn, as found by a pilot with other seeds.
    grid:
      - &tanh
        activation: [tanh]
        weights: &narrow
          narrow: {weight_range: 0.5, recurrent_range: 0.025, train_bias: false}
        encoding_error: [false, true]
        hidden_units: [20]
        learning_rate: [0.003, 0.01]
        target_accuracy: [0.8, 0.95]
        backpropagation: [full]
      - &logistic
        <<: *tanh
        activation: [logistic]
        weights: &wide
          wide: {weight_range: 1, recurrent_range: 1, train_bias: true}
        learning_rate: [0.01, 0.03]
      - {<<: *logistic, weights: *narrow, learning_rate: [0.03]}
      - {<<: *tanh, weights: *wide, learning_rate: [0.003], target_accuracy: [0.8]}
      # Other sizes, and an earlier stop.
      - &plain_tanh {<<: *tanh, encoding_error: [false], hidden_units: [50]}
      - &plain_logistic {<<: *logistic, encoding_error: [false], hidden_units: [50]}
      - {<<: *plain_tanh, hidden_units: [5, 10, 100], learning_rate: [0.003]}
      - {<<: *plain_logistic, hidden_units: [5, 10], learning_rate: [0.03]}
      - {<<: *plain_logistic, hidden_units: [100], learning_rate: [0.01]}
      - {<<: *plain_tanh, hidden_units: [20], learning_rate: [0.01], target_accuracy: [0.6]}
      - {<<: *plain_logistic, hidden_units: [20], learning_rate: [0.01], target_accuracy: [0.6]}
      # The footnote on one-step training.
      - <<: *plain_logistic
        activation: [tanh, logistic]
        weights: {<<: [*narrow, *wide]}
        hidden_units: [20]
        target_accuracy: [0.8]
        backpropagation: [one_step]
  predictions: # the target `predictions`. Each has its cells' shared settings, and a grid.
    refill:
      settings: {<<: *author, learning_rate: 0.003, max_epochs: 200, target_accuracy: null}
      grid: [{task: [mixed, extended], feedback: [none, teacher, own]}]
    units:
      settings:
        <<: *author
        train_bias: true
        optimizer: adam
        batch_size: 8
        gradient_clip: 1
        epoch_examples: 3000
        target_accuracy: null
        stages: [{learning_rate: 0.005, max_epochs: 30}, {learning_rate: 0.001, max_epochs: 10}]
      grid:
        - recall:
            forward: {task: forward}
            backward: {task: backward}
            mixed: {task: mixed}
            twin: {task: twin}
            split: {task: split, alphabet_size: 4}
          hidden_units: [3, 4, 6, 8, 12, 16, 24]
    lists:
      settings:
        <<: [{optimizer: adam, batch_size: 16, gradient_clip: 1, train_bias: true}, *author]
        task: mixed
        alphabet_size: 10
        max_length: 8
        repeats: false
        output_activation: softmax
        feedback: teacher
        epoch_examples: 2000
        test_on: new_symbols
        test_examples: 2000
        target_accuracy: 0.44 # Fitted: the share of symbols that people get right.
      grid:
        - system:
            srn: {hidden_units: 64, learning_rate: 0.003}
            gru: {architecture: gru, hidden_units: 32, learning_rate: 0.005}
            lstm: {architecture: lstm, hidden_units: 32, learning_rate: 0.005}

harris_elman:
  script: null # a script file (docs/scripts.md); null is the paper's. A reading may have its own.
  readings:
    printed: &stream
      hidden_units: 40
      weight_range: 0.5
      initial_context: 0.5
      learning_rate: 0.01
      backpropagation: one_step # or full: through each script
      items: 600000
    fitted:
      <<: *stream
      learning_rate: 0.02 # Fitted: chosen for its fit to Table 1.
  forgetting: # the target `forgetting`
    like: fitted
    items: 3000000

corpora: {} # your own files (docs/corpora.md), like `mine: {file: my-text.txt, task: predict}`

corpus_defaults: # each corpus may set any of these
  task: null # predict, classify, transduce or aligned; null is aligned, with checks for the others
  test_file: null
  symbols: null # characters or words; null detects it
  columns: null # by the header's names, {input: present, target: past}, or in order, [input, target]
  pattern: null # a regular expression that splits each line into the groups input and target
  comment: null # lines that begin with this are skipped
  one_step_a_row: false # true reads each row as one step; an empty row ends a sequence
  stimuli: null # predict: a table of items whose surprisal is compared between conditions
  grid: null # settings to cross, like {hidden_units: [5, 20]} (docs/experiments.md)
  measures: {} # your own, like `dip: "mine.py:dip"` (docs/own-paper.md)
  claims: {} # each gets a verdict
  fitted: [] # the settings that you chose by the result, to be labelled so
  cell_figures: false # true draws each cell's own figures too
  no_target: null # aligned: the target symbol that means "no target here"
  min_count: 1 # rarer input symbols become <unk>
  carry_state: false # predict: true reads the text as one stream
  codes: null # a table of the symbols' features
  classes: {} # named groups of symbols, to colour the cluster tree
  encoding: null # of a file that is neither Unicode nor Western Windows text, like cp1251
  sheet: null # of a workbook that has several tables
  architecture: srn # or gru, or lstm. The settings that are `auto` follow it and the task.
  hidden_units: auto # 64 for a gated network under transduce, and otherwise 20
  activation: tanh
  output_activation: auto # linear, logistic or softmax; auto is linear if aligned or coded
  initial_context: 0
  train_bias: true # false means no biases
  weight_range: 0.5
  recurrent_range: 0.1
  optimizer: auto # sgd for an srn, and otherwise adam
  learning_rate: auto # 0.003 under transduce, unless gated and with adam; otherwise 0.01
  momentum: 0
  batch_size: auto # 16 with adam, and otherwise 1
  gradient_clip: auto # 1 for a gated network, and with adam unless aligned; otherwise none
  error_clip: auto # 1 for an srn with sgd, unless aligned or gradient_clip is written
  backpropagation: full # one_step, or a number of steps
  feedback: auto # teacher for a gated network under transduce, and otherwise none
  stages: [] # like [{file: short.txt, max_epochs: 50}, {}]
  epoch_examples: 500
  test_examples: auto # 100 for an srn, and otherwise 1000
  max_epochs: auto # 300, or for a longer stream as many as read it once
  target_accuracy: auto # none for predict, and otherwise 1
