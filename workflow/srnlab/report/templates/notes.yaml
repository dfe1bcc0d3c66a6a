# What the report says of both papers alike.
further:
  stability:
    title: Do the verdicts depend on the seeds?
    text: >-
      Every claim is judged again on ten further sets of seeds, and on all the sets together.
      A claim is split if it replicates in one set and
      differs in another. It is overturned if the first set and all the sets together give opposite verdicts.
    found:
      - says: >-
          All the seeds together settle Kirov & Frank's Figure 11: a network with the published fit to two stores
          would not be an ordinary one of ours.
        rests_on: {fit.mixed.independent: differs}
limitations:
  - The rules for verdicts and for our own tests were set, and some were later revised, with the results in view. So this is no preregistered study.
  - A value that replicates is one that could have come from our networks. Where the interval is wide, that is weak evidence.
  - Each claim has its own 95% interval, with no correction across claims. The claims are not independent, so the counts are a summary and not a test.
  - Which claims stand in the summary is our choice, made with the verdicts in view. The scorecard has every claim.
  - Agreement under a fitted setting is partly circular.
