reference: "Kirov, C., & Frank, R. (2012). Processing of nested and cross-serial dependencies: an automaton perspective on SRN behaviour. Connection Science, 24(1)."
departures:
  - The paper takes each similarity map and correlation from one network. Here every network is measured, and the figures show the mean.
  - The captions call the correlations absolute, but their scale starts at −1. Signed ones are used.
  - The paper gives no initial weights and does not say whether the null output is trained. The readings fill those gaps.
  - The first author's public code has the paper's tasks and schedule, but tanh units and a fixed bias. Its drivers use 50 units and other stopping levels, so it may not be the version behind the paper.
  - Networks that do not converge are stored and counted. They are left out of the analyses and never replaced by another seed.
  - Of the regression's five predictors, lag equals time minus position. It is left out, which changes no prediction and makes the coefficients identified.
limitations:
  - Analysing only the converged networks can favour the easier solutions.
  - Stopping at the first test that reaches the criterion overstates accuracy. training.csv also has the exact accuracy.
  - The controls use one string length and linear read-outs. They can reject the idealized machines, but not every account with two stores.
