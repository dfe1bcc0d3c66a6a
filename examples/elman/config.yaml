# Elman (1990), "Finding structure in time". docs/examples.md has what comes of it.
#   srnlab run --cores 8 --configfile examples/elman/config.yaml
papers: []
report: elman
article:
  title: "A replication of Elman (1990), Finding structure in time"
  reference: "Elman, J. L. (1990). Finding structure in time. Cognitive Science, 14, 179–211."
  summary: >-
    Elman trained simple recurrent networks to predict the next symbol of a stream, and showed that
    their errors reveal the stream's structure. We repeat three of his simulations. In “xor”, every
    third bit is the exclusive or of the two before: 1 if they differ, and 0 if they are the same.
    In “letters”, the syllables ba, dii and guuu follow each other at random, and each letter is
    coded by six features. In “words”, sentences run on without spaces.


    The paper gives no learning rates or initial weights, and no lexicon or grammar for “words”, so
    these are ours. So is each criterion by which we count a network as showing a claim, and we set
    these with results in view.
  figures:
    fig3:
      title: Figure 3. The error over twelve steps of the XOR stream
      says: The error falls at every third bit, which is the only one that can be predicted.
      curve: xor/error_by_step
    solutions:
      title: Extra figure 1. How the networks solve XOR
      draw: "elman.py:xor_solutions"
    fig4:
      title: Figure 4. The error on each letter of the syllables
      says: The error tends to be high on consonants, which come at random, and low on vowels.
      draw: "elman.py:figure4"
    fig5:
      title: Figure 5. The error on the features “consonant” and “high”
      says: >-
        The network predicts that a consonant is due better than it predicts which one it will be.
      draw: "elman.py:figure5"
    fig6:
      title: Figure 6. The error on each letter of the sentences
      says: The error is high where a word begins, and declines as more of the word is read.
      draw: "elman.py:figure6"
    places:
      title: Extra figure 2. The error at each place in a word
      curve: words/errors_by_place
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
      error_by_step: "elman.py:error_by_step"
      dip: "elman.py:dip"
      xor_everywhere: "elman.py:xor_everywhere"
      two_detectors: "elman.py:two_detectors"
    claims:
      third_bit:
        says: The error falls at the bits that can be foreseen.
        where: "pp. 185–187, Figure 3"
        figure: fig3
        measure: dip
        above: 0
      every_step:
        says: At every step, the network predicts the XOR of the last two bits.
        where: "pp. 185–187"
        figure: solutions
        measure: xor_everywhere
      hidden_units:
        says: One hidden unit is active when bits repeat, and the other when they alternate.
        where: "pp. 185–187"
        figure: solutions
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
        figure: fig4
        measure: consonant_cost
        above: 0
      features:
        says: The error is lower on the feature “consonant” than on “high”.
        where: "pp. 187–191, Figure 5"
        figure: fig5
        measure: high_cost
        above: 0
      features_every_step:
        says: At every step, the error is lower on the feature “consonant” than on “high”.
        where: "pp. 187–191, Figure 5"
        figure: fig5
        measure: high_always_harder
      consonant_due:
        says: The network knows when a consonant is due.
        where: "pp. 187–191"
        figure: fig5
        measure: knows_when_due

  words:
    file: {call: "elman.py:story", sentences: 200, seed: 0}
    test_file: {call: "elman.py:story", sentences: 200, seed: 1}
    codes: {call: "elman.py:alphabet_codes"}
    hidden_units: 20
    epoch_examples: 218 # one pass through our 4,367 letters
    max_epochs: 10
    measures:
      errors_by_place: "elman.py:errors_by_place"
      onset_cost: "elman.py:onset_cost"
      later_slope: "elman.py:later_slope"
      falls_through_word: "elman.py:falls_through_word"
    claims:
      first_letter:
        says: The error is high at a word's first letter.
        where: "pp. 191–193, Figure 6"
        figure: fig6
        measure: onset_cost
        above: 0
      declines:
        says: The error goes on declining as more of the word is read.
        where: "pp. 191–193, Figure 6"
        figure: places
        measure: later_slope
        below: 0
      through_the_word:
        says: "Our stricter form of that: the error falls at every single place in the word."
        where: our own claim, which the paper does not make
        figure: places
        measure: falls_through_word
