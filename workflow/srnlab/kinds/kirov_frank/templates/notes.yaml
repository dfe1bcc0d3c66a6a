reference: "Kirov, C., & Frank, R. (2012). Processing of nested and cross-serial dependencies: an automaton perspective on SRN behaviour. Connection Science, 24(1)."
topic: stacks and queues
claimed: >-
  A network that learns to repeat strings builds a store for them: a stack (last in, first out) to
  repeat them backward, a queue (first in, first out) to repeat them forward, and one of each to do
  both.
matters: >-
  Nested clauses need a stack and crossed ones a queue, so this bears on whether such networks can
  model how people process sentences.
readings:
  printed: the network as the paper prints it
  author: the network in the first author's public code
question:
  - >-
    In “the rat that the cat chased ran”, the verbs come in the reverse order of their subjects. In
    some Dutch clauses they come in the same order. A computer would keep the subjects in a store:
    a stack for the first order, and a queue for the second. What does a network use?
  - >-
    The paper strips the problem down. A network reads a string of 0s and 1s, and then gives it back
    one symbol at a time, forward on the cue F or backward on the cue B. So 0011FFFF asks for 0011,
    and 0011BBBB for 1100. Forward and backward networks learn one direction, and mixed networks both.
  - >-
    The paper compares the networks with idealized machines, which are a few equations each. These
    keep a whole string in one number, as the digits of a binary fraction: 011 becomes 0.011. Such a
    code is called fractal. The stack and queue machines use their number up as they recall it. The
    pointer machine leaves it whole and moves a pointer along it.
argument:
  - title: The errors depend on a symbol's position
    text: >-
      In a binary fraction, some digits weigh far less than others, and should be lost first. The
      paper finds that backward recall loses the oldest symbols, and forward recall those in the middle.
    points:
      - {says: Forward recall is worst in the middle of a string, claims: [errors.forward_bowed]}
      - {says: Backward recall gets steadily better toward the newest symbol, claims: [errors.backward_monotonic]}
    figures:
      fig03_forward_errors: [errors.forward_*, output.*]
      fig06_backward_errors: [errors.backward_*]
      fig09_mixed_errors: [errors.mixed_*]
      learning_curves: [training.*]
  - title: The states resemble those of a queue or a stack
    text: >-
      A similarity map shows how alike the state is after any two symbols of one string. The paper
      correlates a network's map with each machine's, and takes a high correlation to mean that they
      store strings in the same way.
    points:
      - {says: Forward networks match a queue as closely as published, claims: [fit.forward.queue]}
      - {says: Backward networks match a stack as closely as published, claims: [fit.backward.stack]}
    figures:
      maps_and_machines: [fit.forward.*, fit.backward.*]
      fig04_forward_similarity: [similarity.forward_*, similarity.stable.forward]
      fig07_backward_similarity: [similarity.backward_*, similarity.stable.backward]
  - title: Mixed networks resemble two separate stores
    text: >-
      A network that recalls both ways could keep a stack and a queue side by side, or one store
      with a pointer at each end. The paper finds that its map fits the first machine better.
    points:
      - {says: Networks that recall both ways match two stores better than one, claims: [fit.independent_beats_pointer]}
    figures:
      fig10_mixed_similarity: [similarity.*mixed*, fit.mixed.*, fit.independent_*]
  - title: A string can be recalled a second time
    text: >-
      With two stores, recall in one direction should leave the other store full. So the paper asks
      for the string again, the other way round. The second recall is worse, and the paper argues
      that the time which has passed explains that.
    points:
      - {says: A second recall is better than chance, claims: [extended.second_beats_chance]}
      - {says: Decay over time predicts the second recall better than assuming pure guessing, claims: [extended.regression_predicts]}
    figures:
      fig13_extended_recall: [extended.second_*, extended.never_*]
      fig14_regression: [extended.regression_*]
  - title: Recall uses the store up
    text: >-
      Take strings that differ only in the symbols which are recalled first. If recall removes
      symbols, their states should become alike once those have been given. The paper finds that they
      do. It has no figure for this, so ours also shows the networks before training.
    points:
      - {says: States grow alike once the symbols that set them apart are recalled, claims: [depletion.*.rises]}
    figures:
      controls/untrained_depletion: [depletion.*]
tests:
  - asked: Is the code fractal?
    plainly: Is a string packed into a few numbers, like the digits of a fraction?
    text: >-
      We squeeze the state into a few dimensions once a string has been read, and count the bits that
      are still recalled. One binary symbol is one bit. The test sees flat subspaces and not curved
      ones, and a network cannot pack more bits than it recalls.
    positive: the stack and queue machines
    negative: a row of slots, one for each symbol
    figure: controls/learned_fractal
  - asked: Does recall deplete it?
    plainly: Does recalling a symbol erase it?
    text: >-
      We change one symbol and follow the trace that this leaves in the state. If recall erases, the
      trace should fade faster after the symbol's recall than while it waits, and be unreadable afterwards.
    positive: the stack and queue machines
    negative: the pointer machine
    figure: controls/rates
  - asked: Are the two stores independent?
    plainly: Do we find two separate stores?
    text: >-
      Two stores could hold two different strings. We take the part of the state that forward recall
      reads from one string and the rest from another, and see whether each direction gives its own.
      The test finds stores that lie in flat subspaces, at any angle.
    positive: a forward and a backward network side by side
    negative: one store with two readers
    figure: controls/separation
  - asked: Can a string be recalled twice?
    plainly: Does a second recall beat just repeating the last answer?
    text: >-
      Beating chance is easy here, because the first recall's last symbol is the second recall's
      first. So we compare the networks with a strategy that needs no store, and repeats that symbol.
    positive: the machine with two stores
    negative: a machine whose one store is used up
    figure: controls/second_recall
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
  - The direct tests use short strings and flat subspaces. They can reject the idealized machines, but not every account with a fractal code or two stores. Their rules were set with prototype results in view.
