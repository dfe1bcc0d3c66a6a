reference: "Kirov, C., & Frank, R. (2012). Processing of nested and cross-serial dependencies: an automaton perspective on SRN behaviour. Connection Science, 24(1)."
topic: stacks and queues
claimed: >-
  Networks learn to repeat a string of 0s and 1s forward, backward, or both ways (mixed). The paper
  argues that they build a queue (first in, first out), a stack (last in, first out), or one of each.
picture: controls/running_sums
extras:
  sweep: repeats the study of stacks and queues over a grid of settings
summary:
  - claims: [errors.forward_bowed]
    found: {"yes": "We find the same: the error rate there is {estimate} above that at the ends.", "no": The middle is recalled better than an end.}
    clause: {"yes": "forward recall fails in the middle of a string, as published", "no": the published errors of forward recall do not appear}
  - claims: [errors.backward_monotonic]
    found: {"yes": "Error falls steadily in our networks too.", "no": "The errors do not fall steadily: {reason}."}
  - claims: [fit.forward.queue]
    found: {"yes": "The published number could be from one of our networks, whose mean is {estimate}.", "no": "Our networks have {estimate}, which is too far from the published number."}
    more: queue
  - claims: [fit.backward.stack]
    found: {"yes": "The published number could be from one of our networks, whose mean is {estimate}.", "no": "Our networks have {estimate}, which is too far from the published number."}
    more: stack
  - says: A whole string is packed into one number, like the digits of a fraction.
    test: Is the code fractal?
    found: {"no": "No flat direction of the state holds even two symbols, on average. A code along a curve could be missed.", partly: "In one direction of recall, but not in the other."}
    clause: {"no": we find no string packed into a single number, "yes": a string is packed into a single number}
  - says: A network stores a string as a sum of its symbols, each weighted by its position.
    test: Is the state a few running sums?
    found:
      "yes": The networks keep several such sums, which also give many of their very mistakes.
      partly: For some tasks, several such sums describe the state well enough to pass our rule.
      "no": Sums of that kind do not describe the state.
    more: sums
    clause: {"yes": a few running sums of the symbols describe what the networks store, partly: "a few running sums of the symbols describe what the networks store, for some tasks"}
  - says: Recalling a symbol erases it.
    test: Does recall deplete it?
    found: {partly: A recalled symbol fades faster than one that still waits. Our test cannot show whether all that recall uses is erased., "no": A recalled symbol fades no faster than one that still waits.}
  - says: Mixed networks keep a stack and a queue that are independent.
    test: Are the two stores independent?
    found: {"no": "They are not independent: one state cannot hold one string for forward recall and another for backward recall."}
  - says: Asked for a string a second time, the other way round, mixed networks show that they have two stores.
    test: Can a string be recalled twice?
    found: {undecided: "This test cannot tell. It needs networks that are built with two stores to pass it, and here they do not.", "no": They do no better than repeating their last answer.}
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
  - asked: Is the state a few running sums?
    plainly: Do a few running sums describe what a network stores?
    text: >-
      Count a 1 as +1 and a 0 as −1. A running sum is one number: at each step it shrinks by its decay,
      and the new symbol is added, with a weight that shrinks by its intake. The paper's stack is one such
      sum (decay 0.5, intake 1) and its queue another (1 and 0.5). With a negative decay, a sum
      alternates in sign. We fit four sums to each network's states, rebuild the state from them alone for
      strings that the fit never saw, and let the network recall from that. The answer is yes if over 85% of
      the outputs agree, and more than with four slots that hold one symbol each. κ says how far the mistakes
      are the same ones, from 0 for chance to 1. Untrained networks agree with anything, and are stopped only by a
      gate at 40% error. This explains storing, and not recall.
    positive: the machines, and networks built to be fractal
    negative: a row of slots, and a code of neighbours' differences
    figure: controls/running_sums
  - asked: Is the code fractal?
    plainly: Is the code fractal, with a string packed into a number like the digits of a fraction?
    text: >-
      Once a string has been read, we squeeze the state into the few dimensions that recall reads most, and
      count the bits that are still recalled. One binary symbol is one bit, and the answer is yes from two bits a
      dimension. The test sees flat subspaces and not curved ones, and a network cannot pack more bits than it recalls.
    positive: the machines, and networks built to be fractal
    negative: a row of slots, one for each symbol
    figure: controls/learned_fractal
  - asked: Does recall deplete it?
    plainly: Does recalling a symbol erase it?
    text: >-
      We change one symbol and follow the trace that this leaves in the state. If recall erases, the
      trace should fade faster after the symbol's recall than while it waits (by a factor below 0.95), and be unreadable
      afterwards. Only the first gives “partly”.
    positive: the stack and queue machines
    negative: the pointer machine
    figure: controls/rates
  - asked: Are the two stores independent?
    plainly: Are there two independent stores?
    text: >-
      Two stores could hold two different strings. We take the part of the state that forward recall
      reads from one string and the rest from another, and see whether each direction gives its own.
      A score above 0.8 means yes, and one below 0.6 no. The test finds stores that lie in flat subspaces, at any angle.
    positive: a forward and a backward network side by side
    negative: one store with two readers
    figure: controls/separation
  - asked: Can a string be recalled twice?
    plainly: Does a second recall show two stores?
    text: >-
      Beating chance is easy here, because the first recall's last symbol is the second recall's
      first. So we compare the networks with a strategy that needs no store, and repeats that symbol. If networks that do have
      two stores lose to it as well, a second recall says nothing for or against the paper.
    positive: a forward and a backward network side by side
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
    limits: It is one size of network, on strings of six. Longer training might teach more of them to listen.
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
      different digits, and stopped at people's overall accuracy, which is fitted. A curve is bowed
      if its start beats its middle, and for forward recall its end too. Errors are local if a symbol
      moves by one place more often than by two, for each pair of places.
    positive: the mean curves of people (Madigan, 1971)
    negative: the networks' answers in a shuffled order
    limits: >-
      There were 16 people, and they left out 38–51% of the items, which a network cannot do. The
      marks are signs of shape only: a bow may be far shallower than people's.
    figure: predictions/lists
  Do the findings hold for gated networks?:
    predicted: >-
      The paper studies simple networks only. Today's recurrent networks have gates, which let a
      unit keep its value, so its findings may be peculiar to the older kind.
    did: >-
      We judged the paper's claims about patterns, and our own questions, on a GRU and an LSTM of 20
      units. The findings hold if at least 85% of the simple network's firm outcomes recur, and in
      part from 50%.
    positive: a simple network with a lower learning rate
    negative: a system that has learned nothing
    limits: >-
      Gated networks are trained with Adam, so a difference may come from the training. The findings
      are not independent of each other, and untrained networks serve as two of the controls.
    figure: predictions/gated
