# Kirov & Frank's last prediction (section 5): one sentence can hold a crossed and a nested
# dependency on the same nouns, because using one store leaves the other full.
# The sentences are our design, and the networks trained `apart` never meet a reflexive after a verb.
#   srnlab run --cores 8 --configfile examples/two_stores/config.yaml
papers: []
report: two_stores
article:
  title: Can one sentence hold a crossed and a nested dependency?
  reference: >-
    A test of a prediction in section 5 of Kirov, C., & Frank, R. (2012), Connection Science, 24(1).
  summary: >-
    Kirov and Frank suggest that a network keeps a string in two stores, one to be read from the
    front and one from the back, and that reading one leaves the other full. One sentence could then
    hold two dependencies on the same nouns. In our sentences, up to four nouns are followed by their
    verbs in the same order (crossed), and then by their reflexives in the reverse order (nested).


    Networks that are trained “together” learn whole sentences. Those that are trained “apart” learn
    each dependency in sentences of its own, so they never meet a reflexive after a verb. If these
    fail, they may have lost the nouns, or they may have them and not know to use them.
  figures:
    answers:
      title: Each answer in a sentence of four nouns
      says: Using one store leaves the other full, so the reflexives can still follow the verbs.
      draw: "sentences.py:beside_the_rival"
corpora:
  two_stores:
    no_target: _
    grid:
      training:
        together: {file: {call: "sentences.py:corpus", kinds: [VR]}}
        apart: {file: {call: "sentences.py:corpus", kinds: [V, R]}}
    measures:
      by_answer: "sentences.py:by_answer"
      verbs: {call: "sentences.py:agreement", cue: V}
      reflexives: {call: "sentences.py:agreement", cue: R}
      # The first reflexive agrees with the last verb, so keeping that answer would give it.
      later_reflexives: {call: "sentences.py:agreement", cue: R, skip: 1}
    claims:
      second_dependency:
        says: >-
          Networks that learned each dependency apart, and so never met this order, still get over
          90% of the reflexives right after the verbs.
        where: section 5. The sentences and the 90% are ours
        figure: answers
        measure: reflexives
        cell: {training: apart}
        above: 0.9
      second_above_chance:
        says: >-
          They at least beat chance on the reflexives that the last verb does not give away, as
          they also would by always agreeing with the first noun.
        where: our weaker form of it
        figure: answers
        measure: later_reflexives
        cell: {training: apart}
        above: 0.5
      first_dependency:
        says: They get over 90% of the verbs right.
        where: our control
        figure: answers
        measure: verbs
        cell: {training: apart}
        above: 0.9
      learnable:
        says: Networks that were trained on whole sentences get over 90% of the reflexives right.
        where: our control
        figure: answers
        measure: reflexives
        cell: {training: together}
        above: 0.9
