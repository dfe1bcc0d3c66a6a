reference: "Kirov, C., & Frank, R. (2012). Processing of nested and cross-serial dependencies: an automaton perspective on SRN behaviour. Connection Science, 24(1)."
topic: stacks and queues
claimed: >-
  Networks learn to repeat a string of 0s and 1s forward, backward, or both ways (mixed). The paper
  argues that they build a queue (first in, first out), a stack (last in, first out), or one of each.
picture: controls/flips
extras:
  sweep: repeats the study of stacks and queues over a grid of settings
summary:
  - claims: [errors.forward_bowed]
    found: {"yes": "We find the same: the error rate there is {estimate} above that at the ends.", "no": The middle is recalled better than an end.}
    clause: {"yes": "forward recall fails in the middle of a string, as published", "no": the published errors of forward recall do not appear}
  - claims: [errors.backward_monotonic]
    found: {"yes": "Error falls steadily in our networks too.", "no": "In our networks it rises on the way, by as much as {estimate} from one position to the next."}
  - claims: [fit.forward.queue]
    found: {"yes": "The published number could be from one of our networks, whose mean is {estimate}.", "no": "Our networks have {estimate}, which is too far from the published number.", undecided: "Our networks have {estimate}, and the published number is at the edge of their range."}
    more: queue
  - claims: [fit.backward.stack]
    found: {"yes": "The published number could be from one of our networks, whose mean is {estimate}.", "no": "Our networks have {estimate}, which is too far from the published number.", undecided: "Our networks have {estimate}, and the published number is at the edge of their range."}
    more: stack
  - says: A whole string is packed into one number, like the digits of a fraction.
    test: Is the code fractal?
    found: {"no": "On average, no flat direction of the state holds even two symbols. A code along a curve could be missed.", partly: "In one direction of recall, but not in the other."}
    clause: {"no": we find no string packed into a single number, "yes": a string is packed into a single number}
  - says: The error curves have their shapes because some digits of that number weigh far less than others.
    claims: [flips.backward, flips.mixed_*]
    is_ours: true
    found:
      "yes": Our flip map shows what the wrong answers follow instead of their own symbols. In backward networks it is the symbols two places away. In mixed networks it is the last symbol in forward recall, and the first in backward recall.
      "no": Our flip map does not show the patterns by which we would explain the curves.
      undecided: Our flip map shows which symbols each answer depends on, but not all its patterns are reliable.
    clause: {"yes": "the wrong answers follow other symbols of the string, in ways that explain the published error curves"}
  - says: Mixed networks keep a stack and a queue that are independent.
    test: Are the two stores independent?
    found: {"no": "They are not independent: one state cannot hold one string for forward recall and another for backward recall."}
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
      - claims: [errors.forward_bowed, errors.backward_monotonic]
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
      - claims: [fit.forward.queue, fit.backward.stack]
    figures:
      maps_and_machines: [fit.forward.*, fit.backward.*]
      fig04_forward_similarity: [similarity.forward_*, similarity.stable.forward]
      fig07_backward_similarity: [similarity.backward_*, similarity.stable.backward]
  - title: Mixed networks resemble two separate stores
    text: >-
      A network that recalls both ways could keep a stack and a queue side by side, or one store
      with a pointer at each end. The paper finds that its map fits the first machine better.
    points:
      - claims: [fit.independent_beats_pointer]
    figures:
      fig10_mixed_similarity: [similarity.*mixed*, fit.mixed.*, fit.independent_*]
  - title: A string can be recalled a second time
    text: >-
      With two stores, recall in one direction should leave the other store full. So the paper asks
      for the string again, the other way round. The second recall is worse, and the paper argues
      by a logistic regression that decay over the time which has passed explains that.
    points:
      - claims: [extended.second_worse, extended.second_beats_chance]
    figures:
      fig13_extended_recall: [extended.second_*, extended.never_*]
      fig14_regression: [extended.regression_*]
  - title: Recall uses the store up
    text: >-
      Take strings that differ only in the symbols which are recalled first. If recall removes
      symbols, their states should become alike once those have been given. The paper finds that they
      do. It has no figure for this, so ours also shows the networks before training.
    points:
      - claims: [depletion.forward.rises, depletion.backward.rises]
    figures:
      controls/untrained_depletion: [depletion.*]
tests:
  - asked: Is the code fractal?
    plainly: Is the code fractal, with a string packed into a number like the digits of a fraction?
    text: >-
      Once a string has been read, we squeeze the state into the few dimensions that recall reads most, and
      count the bits that are still recalled. One binary symbol is one bit, and the answer is yes from two bits a
      dimension. The test sees flat subspaces and not curved ones, and a network cannot pack more bits than it recalls.
    positive: the machines, and networks built to be fractal
    negative: a row of slots, one for each symbol
    figure: controls/learned_fractal
  - asked: Are the two stores independent?
    plainly: Are there two independent stores?
    text: >-
      Two stores could hold two different strings. We take the part of the state that forward recall
      reads from one string and the rest from another, and see whether each direction gives its own.
      The answer is yes if the score is reliably above 0.8, and no if reliably below. The test finds stores that lie in flat subspaces, at any angle.
    positive: a forward and a backward network side by side
    negative: one store with two readers
    figure: controls/separation
texts:
  flips: >-
    The flip map needs no model. We take every string of seven, flip one symbol, and count how often
    each answer changes. In a perfect store, such as the paper's machines, an answer changes with its
    own symbol and with no other.
  span: >-
    A formula with seven numbers sums the map up. The first few answers, its span, give their own symbol.
    The others give a blur: a sum of the remaining symbols, in which older ones weigh less by its decay.
    We fit it to each network's outputs, and test it on strings that were kept back. Cohen's κ says how
    well it foresees which answers are wrong, from 0 for chance to 1. Its rival needs no theory, and
    bets on the mistakes that most of the other networks make.
  span_limits: >-
    The formula sums up the mistakes that networks share, and explains little of one network's own. It describes
    answers, and not how the units compute them, and it explains neither the similarity maps nor the second
    recall. It is meant for the paper's 20 units, stopped at its criterion: larger networks that train for
    longer recall much more, and it fits them poorly. A network whose first answer does not follow its symbol,
    like nearly every untrained one, gets no fit.
  second_recall: >-
    The paper takes a second recall that beats chance as a sign of two stores. Repeating the last answer beats
    chance too, and needs no store. So the fair test is against that, and we also put it to a forward and a backward
    network that are glued together, and so have two stores for certain. If these lose to repeating too, the test cannot tell.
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

predictions:
  Does hearing its own answers refill the store?:
    predicted: >-
      The paper warns that people hear their own answers, and may refill their store from them. It
      notes that a network whose outputs are fed back could model that (section 5).
    did: >-
      We fed each answer back as an input, and trained on one recall or on two. In training the
      network heard either the right answers (teacher feedback) or its own. In the test it always
      hears its own, and we flip one. The echo is how much more often the second recall then gives
      the flipped symbol. A store counts as refilled if the echo is above 0.25, and the second
      recall beats repeating the last answer.
    positive: a machine that stores what it hears
    negative: one that hears and ignores it
    limits: >-
      The prediction holds only if training feeds back the right answers. Networks without any feedback
      do as well on the second recall, so that recall needs no refilling. It is one size of network, on
      strings of six. Longer training might teach more of them to listen.
    figure: predictions/refill
  Do two tasks cost the sum of their hidden units?:
    predicted: >-
      The paper expects a network for two tasks to act as two networks that share nothing (section 5).
      We take that to mean as many hidden units as forward and backward recall need, added up.
    did: >-
      We trained networks of 3 to 24 units with a stronger learning rule (Adam), and interpolated
      the size at which each task reaches a criterion. The interval is a bootstrap over seeds.
    positive: a task whose two directions ask for independent bits
    negative: one whose two cues both ask for forward recall
    limits: The index is coarse, because backward recall needs so few units. The sizes hold for this amount of training only.
    figure: predictions/units
  Do the networks err as people do?:
    predicted: >-
      The paper likens its networks' errors to people's, in words alone, and notes that people's
      backward curve is bowed and its networks' is not (sections 4.1.1 and 4.1.2).
    did: >-
      We trained simple networks (SRN) and two kinds with gates (GRU, LSTM) on lists of up to eight
      different digits, and stopped at people's overall accuracy, which is fitted. This SRN is not the
      paper's: it has 64 units and a softmax, and learns with Adam and teacher forcing. A curve is bowed
      if its start beats its middle, and for forward recall its end too. Errors are local if a symbol
      moves by one place more often than by two, for each pair of places.
    positive: the mean curves of people (Madigan, 1971)
    negative: the networks' answers in a shuffled order
    limits: >-
      There were 16 people, and they left out 38–51% of the items, which a network cannot do. The
      marks test signs only, and not sizes: a bow may be far shallower than people's, and errors far
      more local. People's backward errors do not skip a place.
    figure: predictions/lists
