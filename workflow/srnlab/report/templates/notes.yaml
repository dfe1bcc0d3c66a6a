# What the report and the results page say in the same words. No result belongs here.
extras:
  stability: judges every claim again on ten further sets of seeds
  predictions: tests what the papers predict, and sets the networks beside people
limitations:
  - The rules for verdicts were set after prototyping, so they are not a preregistration. They are not adjusted to the results.
  - A value that replicates is one that could have come from our networks. Where the interval is wide, that is weak evidence.
  - Each claim has its own 95% interval, with no correction across claims. The claims are not independent, so the counts are a summary and not a test.
  - Which points stand in a paper's summary is our choice, made with the verdicts in view, so they are not counted. The scorecard has every claim.
  - Agreement under a fitted setting is partly circular.
  - The published figures were not available as data, so curves and maps are compared through the papers' words and numbers only.
