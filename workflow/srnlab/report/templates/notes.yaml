# What the report and the results page say in the same words. No result belongs here.
departures:
  kirov_frank:
    - The paper takes each similarity map and correlation from one network. Here every network is measured, and the figures show the mean.
    - The captions call the correlations absolute, but their scale starts at −1. Signed ones are used.
    - The paper gives no initial weights and does not say whether the null output is trained. The readings fill those gaps.
    - The first author's public code has the paper's tasks and schedule, but tanh units and a fixed bias. Its drivers use 50 units and other stopping levels, so it may not be the version behind the paper.
    - Networks that do not converge are stored and counted. They are left out of the analyses and never replaced by another seed.
    - Of the regression's five predictors, lag equals time minus position. It is left out, which changes no prediction and makes the coefficients identified.
  harris_elman:
    - The paper gives no initial weights, activation function or error function. The readings fill those gaps. Other settings fit Table 1 as well as the fitted one, so the original ones cannot be recovered.
    - The paper tests its pronouns over the scripts, which are a census and not a sample. That test is in pronouns.csv; the verdicts go by seeds.
    - Table 1 and Figures 1 and 2 show the first seed, whatever its fit, with the spread over seeds beside it.
    - The text cites a Table 2 and a Figure 3, which do not exist.
    - The text says that the cue for slot 23 is the preceding item; it is three items back. Slot 32, which the text leaves out, is two items from its cue and has the larger margin in Table 1.
    - Slots 27 and 29 of Table 1 print a value without its unit. It is taken to be the target's.
limitations:
  - The rules for verdicts were set after prototyping, so they are not a preregistration. They are not adjusted to the results.
  - A value that replicates is one that could have come from our networks. Where the interval is wide, that is weak evidence.
  - Each claim has its own 95% interval, with no correction across claims. The claims are not independent, so the counts are a summary and not a test.
  - Agreement under a fitted setting is partly circular.
  - The published figures were not available as data, so curves and maps are compared through the papers' words and numbers only.
  - Analysing only the converged networks can favour the easier solutions.
  - Stopping at the first test that reaches the criterion overstates accuracy. training.csv also has the exact accuracy.
  - The controls use one string length and linear read-outs. They can reject the idealized machines, but not every account with two stores.
