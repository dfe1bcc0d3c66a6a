reference: "Kirov, C., & Frank, R. (2012). Processing of nested and cross-serial dependencies: an automaton perspective on SRN behaviour. Connection Science, 24(1)."
question: Does the network build a queue or a stack?
claimed: >-
  Networks learn to repeat a string of 0s and 1s forward, backward, or both ways. The paper argues that they
  pack the string into one number, and use it as a queue (first in, first out), a stack (last in, first out),
  or one of each.
answer:
  - says: We find neither, in the form that the paper describes.
    rests_on: {"Is the code fractal?": "no", "Are the two stores independent?": "no"}
  - says: >-
      Much of its evidence replicates: forward recall fails in the middle of a string, and networks that
      recall both ways fit the paper's model of two stores better than its model of a shared one.
    rests_on: {errors.forward_bowed: replicates, fit.independent_beats_pointer: replicates}
  - says: But direct tests find neither a string packed into one number nor two independent stores.
    rests_on: {"Is the code fractal?": "no", "Are the two stores independent?": "no"}
  - says: Where recall fails, the answers follow other symbols of the string, in regular patterns.
    rests_on: {flips.backward: replicates, flips.mixed_*: replicates}
main_claims:
  errors.forward_bowed: The error rate in the middle, less that at the ends.
  errors.backward_monotonic: The largest rise from one position to the next.
  fit.forward.queue: A machine is an idealized store, given by a few equations.
  fit.backward.stack: ""
  fit.independent_beats_pointer: Mixed networks recall both ways. The difference between their two correlations.
  extended.second_beats_chance: They are asked again, the other way round. Their error rate, where chance is 0.5.
  depletion.forward.rises: The paper's sign that recall uses the store up. The rise in the states' correlation.
readings:
  printed: the network as the paper prints it, with initial weights that we fitted
  author: the network in the first author's public code
background:
  - >-
    In “the rat that the cat chased ran”, the verbs come in the reverse order of their subjects. In
    some Dutch clauses they come in the same order. A computer would keep the subjects in a stack for the
    first order, and in a queue for the second. What does a network use?
  - >-
    The paper strips the problem down. A network reads a string of 0s and 1s, and then gives it back
    one symbol at a time, forward on the cue F or backward on the cue B. So 0011FFFF asks for 0011,
    and 0011BBBB for 1100. Forward and backward networks learn one direction, and mixed networks both.
    The paper then compares the networks with idealized machines, which are a few equations each.
figures:
  fig01_architecture:
    says: >-
      This network, with 20 hidden units, learns each task within 300 rounds of training (epochs). Training stops once 80% of the test strings
      are right, so that there are errors left to study.
    claims: [training.*, output.*]
    found:
      - says: Most networks learn their task in time, and forward recall takes longer than backward recall.
        rests_on: {training.all_converge: replicates, training.forward_slower: replicates}
  fig02_fractals:
    says: >-
      One number can hold a whole string, as the digits of a binary fraction: 011 becomes 0.011. The
      possible numbers branch like a tree, so the code is called fractal. This is the paper's theory, and
      no network is involved yet.
  fig03_forward_errors:
    says: As strings get longer, forward recall comes to fail most in the middle, as it does in people.
    claims: [errors.forward_*]
    found:
      - says: The curve is bowed, and more so for longer strings.
        rests_on: {errors.forward_*: replicates}
  fig04_forward_similarity:
    says: >-
      This map shows how alike the states are. While a forward network reads a string, each state is more like later states than earlier ones. A
      queue would do that, because each symbol changes its number less than the last did.
    claims: [similarity.forward_*, similarity.stable.forward]
    found:
      - says: The map has that asymmetry, and is nearly the same in every network.
        rests_on: {similarity.forward_*: replicates, similarity.stable.forward: replicates}
  fig05_queue_distances:
    says: >-
      The queue machine's map correlates at 0.987 with the forward network's (Figure 4), which is taken as
      evidence that the network works like it.
    claims: [fit.forward.queue]
    found:
      - says: Under “printed”, that correlation could have come from one of our networks.
        rests_on: {fit.forward.queue@printed: replicates}
  fig06_backward_errors:
    says: Backward recall has no bow. Its errors fall steadily from the oldest symbol to the newest.
    claims: [errors.backward_*]
    found:
      - says: Under “printed”, the fall is not steady.
        rests_on: {errors.backward_monotonic@printed: differs}
  fig07_backward_similarity:
    says: >-
      A backward network's states are about equally alike throughout. A stack would do that, because
      every symbol changes its number by as much.
    claims: [similarity.backward_*, similarity.stable.backward]
    found:
      - says: The map is more uniform than that of forward networks, and nearly the same in every network.
        rests_on: {similarity.backward_*: replicates, similarity.stable.backward: replicates}
  fig08_stack_distances:
    says: The stack machine's map correlates at 0.942 with the backward network's (Figure 7).
    claims: [fit.backward.stack]
    found:
      - says: That correlation could have come from one of our networks under “author”, but not under “printed”.
        rests_on: {fit.backward.stack@author: replicates, fit.backward.stack@printed: differs}
  fig09_mixed_errors:
    says: >-
      A network that recalls both ways errs much as the two single kinds do. Its forward curve is more
      bowed, though, and its backward curve dips at the first two positions.
    claims: [errors.mixed_*]
    found:
      - says: The backward curve resembles that of backward networks, and has the dip for strings of six and seven.
        rests_on: {errors.mixed_resembles.backward: replicates, "errors.mixed_backward_dip.[67]": replicates}
  fig10_mixed_similarity:
    says: >-
      A mixed network's map has marks of both kinds. States are more like later ones, as in forward
      networks, but equally like their neighbours on either side, as in backward ones.
    claims: [similarity.*mixed*]
    found:
      - says: The likeness to later states is there, but that to the two neighbours is not equal.
        rests_on: {similarity.mixed_asymmetric: replicates, similarity.mixed_symmetric_nearby: differs}
  fig11_independent_distances:
    says: >-
      A machine with a stack and a queue side by side correlates at 0.978 with the mixed network
      (Figure 10), which suggests that the network keeps two stores.
    claims: [fit.mixed.independent]
    found:
      - says: Our networks leave open whether that correlation could have come from one of them.
        rests_on: {fit.mixed.independent: inconclusive}
  fig12_pointer_distances:
    says: >-
      A machine with one store and two pointers fits worse: 0.699 for the mixed network, and 0.418 for the
      forward one. So the networks are unlikely to use pointers.
    claims: [fit.*.pointer, fit.independent_*]
    found:
      - says: Mixed networks do fit the machine with two stores better than this one.
        rests_on: {fit.independent_beats_pointer: replicates}
      - says: Under “printed”, so do networks that have learned nothing, so there it is no sign of two stores.
        rests_on: {untrained.fit.independent_beats_pointer@printed: replicates}
  fig13_extended_recall:
    says: >-
      With two stores, recall in one direction should leave the other store full. Asked for the string
      again, the other way round, the networks do worse, but usually better than chance.
    claims: [extended.second_*, extended.never_*]
    found:
      - says: The second recall is worse than the first, and on average better than chance.
        rests_on: {extended.second_worse: replicates, extended.second_beats_chance: replicates}
      - says: But just repeating the last answer, which needs no store, does better still.
        rests_on: {trained.beats_repeating: "no"}
  fig14_regression:
    says: >-
      A regression that has seen only the first recall captures the second. So the second is worse only
      because more time has passed, and not because the store is empty.
    claims: [extended.regression_*]
    found:
      - says: >-
          The regression beats assuming that the second recall equals the first. But it loses to assuming
          that nothing is left, so it is no evidence that the store is still full.
        rests_on: {extended.regression_captures: replicates, extended.regression_predicts: differs}
  controls/untrained_depletion:
    says: >-
      Recall uses the store up (section 4.2.2, which has no figure). Take strings that differ only in the
      symbols which are recalled first. Once those have been given, the states are more alike than before.
    claims: [depletion.*]
    found:
      - says: The states do grow alike, in every kind of network.
        rests_on: {depletion.*.rises: replicates}
      - says: Under “printed”, they do so in backward recall even before training, when there is no store to use up.
        rests_on: {untrained.depletion.*backward.rises@printed: replicates}
topics:
  flips:
    title: The flip map shows what each answer depends on
    text: >-
      We take every string of seven, flip one symbol, and count how often each answer changes. That needs no
      model. In a perfect store, such as the paper's machines, an answer changes with its own symbol and with
      no other.
    found:
      - says: >-
          When mixed networks recall forward, the middle answers follow the string's last symbol more than their
          own. Such an echo is wrong in the middle and right at the end, which gives a bowed curve.
        rests_on: {flips.mixed_forward: replicates}
      - says: Under “author”, forward networks do the same.
        rests_on: {flips.forward@author: replicates}
      - says: Backward networks confuse the oldest symbols with those two places away, more than with their neighbours.
        rests_on: {flips.backward: replicates}
      - says: >-
          When mixed networks recall backward, the first symbol even answers for the third, which fits the dip at
          the start of their curve.
        rests_on: {flips.mixed_backward: replicates}
    limits: The map describes the answers, and not how the units compute them.
    picture: flips
  span:
    title: Can a formula foresee the mistakes?
    text: >-
      A formula with seven numbers sums the flip map up. The first few answers, its span, give their own symbol.
      The others give a blur of the remaining symbols, in which older ones weigh less by its decay. We fit it
      to each network, and test it on strings that were kept back. Its rival needs no theory: it bets on the
      mistakes that most of the other networks make.
    found:
      - says: >-
          The formula is not consistently better than that rival. For backward networks under “printed”, it is the
          worse of the two.
        rests_on: {span.backward@printed: differs}
    limits: >-
      The formula sums up the mistakes that networks share, and explains little of one network's own. It explains
      neither the similarity maps nor the second recall, and is meant only for the paper's 20 units, stopped at 80%.
  untrained:
    title: What does a high fit to a machine show?
    text: >-
      Matching a published number does not show that it means what the paper says. So we gave the paper's measure
      of fit two controls: the same networks before training, and a system whose states have nothing in common.
    found:
      - says: >-
          The fit to the stack is no evidence of a stack: the system whose states have nothing in common reaches
          the published correlation.
        rests_on: {identity.reaches_stack_fit: "yes"}
      - says: Under “author”, so do networks that have learned nothing.
        rests_on: {untrained.reaches_stack_fit@author: "yes"}
  second_recall:
    title: Can a second recall tell one store from two?
    text: >-
      The paper takes a second recall that beats chance as a sign of two stores. But a second recall starts where
      the first ended, so repeating the last answer beats chance too, and needs no store. We also tried a forward
      and a backward network glued together, which have two stores for certain.
    found:
      - says: >-
          The test cannot tell. The mixed networks do worse than repeating the last answer, and so do the glued ones, for
          all their two stores.
        rests_on: {trained.beats_repeating: "no", glued.beats_repeating: "no"}
tests:
  Is the code fractal?:
    title: Is a string packed into one number?
    text: >-
      Once a string has been read, we squeeze the state into the few dimensions that recall reads most, and
      count the bits that are still recalled. One binary symbol is one bit, and the answer is yes from two bits a
      dimension.
    found:
      - says: A typical network does not pack its string. On average, a dimension holds fewer than two symbols.
        rests_on: {"Is the code fractal?": "no"}
    limits: A code that lies along a curve could be missed, and a network cannot pack more bits than it recalls.
    positive: the machines, and networks built to be fractal
    negative: a row of slots, one for each symbol
    figure: controls/learned_fractal
  Are the two stores independent?:
    title: Are there two independent stores?
    text: >-
      Two stores could hold two different strings. We take the part of the state that forward recall
      reads from one string and the rest from another, and see whether each direction gives its own.
      The answer is yes if the score is reliably above 0.8, and no if reliably below.
    found:
      - says: >-
          A mixed network's state cannot be made to hold one string for forward recall and another
          for backward recall, as that of two networks side by side can.
        rests_on: {"Are the two stores independent?": "no"}
    limits: The test finds only stores that lie in flat subspaces, though at any angle.
    positive: a forward and a backward network side by side
    negative: one store with two readers
    figure: controls/separation
further:
  sweep:
    title: Which conclusions survive other settings?
    text: >-
      The sweep repeats the study of Kirov & Frank over a grid of settings, and judges the paper's footnotes on
      training. Each combination of settings is a cell, and is judged like a reading.
    limits: Most cells lie where networks learn, so the counts describe those settings and not all settings.
  predictions:
    title: Do Kirov & Frank's predictions come true?
    text: >-
      The paper ends with predictions that it does not test, and likens its networks to people. Each question here
      has networks and settings of its own.
predictions:
  Does hearing its own answers refill the store?:
    title: Does hearing its own answers refill the store?
    text: >-
      The paper warns that people hear their own answers, and may refill their store from them. It
      notes that a network whose outputs are fed back could model that (section 5).
      We fed each answer back as an input, and trained on one recall or on two. In training the
      network heard either the right answers (teacher feedback) or its own. In the test it always
      hears its own, and we flip one. The echo is how much more often the second recall then gives
      the flipped symbol. A store counts as refilled if the echo is above 0.25, and the second
      recall beats repeating the last answer.
    positive: a machine that stores what it hears
    negative: one that hears and ignores it
    limits: >-
      A second recall need not rest on refilling, so the figure has networks without any feedback too.
      It is one size of network, on strings of six. Longer training might teach more of them to listen.
    figure: predictions/refill
  Do two tasks cost the sum of their hidden units?:
    title: Do two tasks cost the sum of their hidden units?
    text: >-
      The paper expects a network for two tasks to act as two networks that share nothing (section 5).
      We take that to mean as many hidden units as forward and backward recall need, added up.
      We trained networks of 3 to 24 units with a stronger learning rule (Adam), and interpolated
      the size at which each task reaches a criterion. The interval is a bootstrap over seeds.
    positive: a task whose two directions ask for independent bits
    negative: one whose two cues both ask for forward recall
    limits: The index is coarse, because backward recall needs so few units. The sizes hold for this amount of training only.
    figure: predictions/units
  Do the networks err as people do?:
    title: Do the networks err as people do?
    text: >-
      The paper likens its networks' errors to people's, in words alone, and notes that people's
      backward curve is bowed and its networks' is not (sections 4.1.1 and 4.1.2).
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
      more local.
    figure: predictions/lists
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
  - The direct tests use short strings and flat subspaces. They can reject the idealized machines, but not every account with a fractal code or two stores.
