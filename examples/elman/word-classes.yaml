# Adds Elman's fourth simulation, without verdicts.
#   srnlab run --cores 8 --configfile examples/elman/config.yaml examples/elman/word-classes.yaml
corpora:
  sentences:
    file: {call: "elman.py:sentences", count: 10000, seed: 0}
    hidden_units: 150
    max_epochs: 55 # six passes through the text
    classes:
      nouns: [man, woman, boy, girl, cat, dog, mouse, lion, wolf, bear, bread, apple, soup, cup,
              plate, window, book, stone, cart]
      verbs: [sleep, sit, see, hear, eat, taste, break, smash, push, chase]
