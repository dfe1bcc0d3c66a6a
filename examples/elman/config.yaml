# Elman (1990), "Finding structure in time". docs/corpora.md has what comes of it.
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
  error_clip: null
  # The paper gives no learning rate or initial weights.
  learning_rate: 0.1
  weight_range: 0.5
  recurrent_range: 0.5
  epoch_examples: 150 # of 20 steps each, so an epoch is a pass through 3,000 symbols
corpora:
  xor:
    file: {call: "elman.py:xor", bits: 3000, seed: 0}
    test_file: {call: "elman.py:xor", bits: 3600, seed: 1}
    codes: {call: "elman.py:bit_codes"}
    hidden_units: 2
    max_epochs: 600
    learning_rate: 1
    weight_range: 2
    recurrent_range: 2
    fitted: [learning_rate, weight_range, recurrent_range]
    measures:
      dip: "elman.py:dip"
      xor_everywhere: "elman.py:xor_everywhere"
      two_detectors: "elman.py:two_detectors"
    claims:
      third_bit:
        says: The error falls at the bits that can be foreseen.
        where: "pp. 185–187, Figure 3"
        measure: dip
        above: 0
      every_step:
        says: At every step, the network predicts the XOR of the last two bits.
        where: "pp. 185–187"
        measure: xor_everywhere
      hidden_units:
        says: One hidden unit is active when bits repeat, and the other when they alternate.
        where: "pp. 185–187"
        measure: two_detectors

  letters:
    file: {call: "elman.py:syllables", count: 1000, seed: 0}
    test_file: {call: "elman.py:syllables", count: 1000, seed: 1}
    codes: {call: "elman.py:letter_codes"}
    hidden_units: 20
    max_epochs: 200
    measures:
      consonant_cost: "elman.py:consonant_cost"
      high_cost: "elman.py:high_cost"
      high_always_harder: "elman.py:high_always_harder"
      knows_when_due: "elman.py:knows_when_due"
    claims:
      consonants:
        says: The error is high on consonants and low on vowels.
        where: "pp. 187–191, Figure 4"
        measure: consonant_cost
        above: 0
      features:
        says: The error is lower on the feature “consonant” than on “high”.
        where: "pp. 187–191, Figure 5"
        measure: high_cost
        above: 0
      features_every_step:
        says: At every step, the error is lower on the feature “consonant” than on “high”.
        where: "pp. 187–191, Figure 5"
        measure: high_always_harder
      consonant_due:
        says: The network knows when a consonant is due.
        where: "pp. 187–191"
        measure: knows_when_due

  words:
    file: {call: "elman.py:story", sentences: 200, seed: 0}
    test_file: {call: "elman.py:story", sentences: 200, seed: 1}
    codes: {call: "elman.py:alphabet_codes"}
    hidden_units: 20
    epoch_examples: 218 # one pass through our 4,367 letters
    max_epochs: 10
    measures:
      onset_cost: "elman.py:onset_cost"
      falls_through_word: "elman.py:falls_through_word"
    claims:
      first_letter:
        says: The error is high at a word's first letter.
        where: "pp. 191–193, Figure 6"
        measure: onset_cost
        above: 0
      through_the_word:
        says: The error falls through the word.
        where: "pp. 191–193, Figure 6"
        measure: falls_through_word
