# Subject–verb agreement across a relative clause, as a script:
#   srnlab run --cores 8 --config "harris_elman={script: examples/agreement.yaml}"
skeleton: |
  the {head.noun} that the {inner.noun} {inner.transitive} on the hill {head.intransitive} .
  {head.pronoun} {head.auxiliary} no fear end

variables:
  head:
    - {noun: dog, transitive: chases, intransitive: runs, pronoun: it, auxiliary: has}
    - {noun: cat, transitive: chases, intransitive: runs, pronoun: it, auxiliary: has}
    - {noun: fox, transitive: chases, intransitive: runs, pronoun: it, auxiliary: has}
    - {noun: dogs, transitive: chase, intransitive: run, pronoun: they, auxiliary: have}
    - {noun: cats, transitive: chase, intransitive: run, pronoun: they, auxiliary: have}
    - {noun: foxes, transitive: chase, intransitive: run, pronoun: they, auxiliary: have}
  inner: head

constraints:
  - head != inner

groups:
  verbs: [transitive, intransitive, auxiliary]
  pronouns: [pronoun]

classes:
  singular: [dog, cat, fox]
  plural: [dogs, cats, foxes]

activations: {head: dogs, inner: cat}
trajectories:
  - {head: dog, inner: cats}
  - {head: dogs, inner: cats}
