# Three experiments after Elman (1990), "Finding structure in time". docs/corpora.md says what each
# shows. The paper gives no learning rates or initial weights, so those are our choice.
#   srnlab run --cores 8 --configfile examples/elman/config.yaml
papers: []
report: elman
corpus_defaults:
  task: predict
  carry_state: true
  activation: logistic
  output_activation: logistic
  initial_context: 0.5
  backpropagation: one_step
  gradient_clip: null
  learning_rate: 0.1
  weight_range: 0.5
  recurrent_range: 0.5
  epoch_examples: 150 # of 20 steps each, so an epoch is a pass through 3,000 symbols
corpora:
  xor:
    file: xor.txt
    codes: xor-codes.csv
    hidden_units: 2
    max_epochs: 600
    learning_rate: 1
    weight_range: 2
    recurrent_range: 2
  syllables:
    file: syllables.txt
    codes: syllables-codes.csv
    hidden_units: 20
    max_epochs: 200
  sentences:
    file: sentences.txt
    hidden_units: 150
    max_epochs: 55 # six passes through the text
    classes:
      nouns: [man, woman, boy, girl, cat, dog, mouse, lion, wolf, bear, bread, apple, soup, cup,
              plate, window, book, stone, cart]
      verbs: [sleep, sit, see, hear, eat, taste, break, smash, push, chase]
