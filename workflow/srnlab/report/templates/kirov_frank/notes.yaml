reference: "Kirov, C., & Frank, R. (2012). Processing of nested and cross-serial dependencies: an automaton perspective on SRN behaviour. Connection Science, 24(1)."
question: Does the network build a queue or a stack?
claimed: >-
  Networks read a string of 0s and 1s, and learn to repeat it forward, backward, or both ways. A computer would keep
  the string in a store: a queue (first in, first out) or a stack (last in, first out). The paper makes three claims
  about what the networks do.
conclusions:
  - claimed: >-
      A string is stored in something like a binary fraction, as 011 is in the number 0.011. So one end of it takes up
      less and less of the state. The number may be spread over many units.
    found:
      - says: Partly.
        rests_on: {traces.forward_s*: supported, traces.forward_apart: supported, linear.*: supported}
      - says: >-
          A symbol's trace is how far the state moves when that symbol is flipped. In forward networks the traces shrink,
          but slowly, and only up to the fourth of six symbols. That one has {traces.forward_shrink:.0%} of the first
          one's trace, where the paper's queue has 12.5%. Then they grow again. They also point in different directions,
          so the string is not one number along a straight line, though the paper leaves open how its number is spread.
        rests_on: {traces.forward_*: supported, "Does one dimension hold the string?": "no"}
        evidence: traces
      - says: >-
          A copy of a network in which every unit is linear could not read the digits of such a number. Yet it still
          recalls, and keeps {linear.*:.0%} of the network's accuracy above chance.
        rests_on: {linear.*: supported}
        evidence: linear
  - claimed: >-
      Recall uses the store up. The networks do not seem to leave the string in place and just move a pointer, or
      bookmark, along it.
    found:
      - says: Partly.
        rests_on: {fading.backward: supported}
      - says: >-
          A recalled symbol fades, but it is not removed. In networks that recall both ways, {fading.backward:.0%} of its
          trace is left after backward recall, and {fading.forward:.0%} after forward recall. A pointer would leave all
          of it, and the paper's stack and queue nothing.
        rests_on: {fading.backward: supported}
        evidence: fading
  - claimed: >-
      A network that recalls both ways keeps the string twice, in two independent stores that are like a stack and a
      queue.
    found:
      - says: No, as far as we can test.
        rests_on: {extended.loses_to_repeating: supported, "Can the state hold two strings at once?": "no"}
      - says: >-
          We cannot make the state hold a different string for each direction. In that test it scores
          {Can the state hold two strings at once?}, where two separate networks score 1.
        rests_on: {"Can the state hold two strings at once?": "no"}
        evidence: separation
      - says: >-
          And one recall spoils the other. A second recall beats chance, as the paper says, but its error rate of
          {extended.second_beats_chance:.0%} is worse than that of just repeating the last answer. That alone does not
          prove a single store, since two separate networks side by side also do worse than repeating.
        rests_on: {extended.second_beats_chance: replicates, extended.loses_to_repeating: supported, glued.beats_repeating: "no"}
        evidence: second-recall
main_claims:
  errors.forward_bowed: The error rate in the middle, less that at the ends.
  errors.backward_monotonic: The largest rise from one position to the next.
  fit.forward.queue: The map says how alike the states are at any two steps.
  fit.backward.stack: ""
  fit.independent_beats_pointer: Mixed networks recall both ways, and a machine is one of the paper's sets of equations. The number is the difference between the two correlations.
  extended.second_beats_chance: The error rate when the networks are asked again, the other way round. Chance is 0.5.
  depletion.forward.rises: This is the paper's sign that recall uses the store up. The number is the rise in the states' correlation.
cautions:
  fit.backward.stack:
    says: This fit is no evidence of a stack, because states that have nothing in common reach {identity.reaches_stack_fit}.
    rests_on: {identity.reaches_stack_fit: "yes"}
    evidence: untrained
  fit.independent_beats_pointer:
    says: Under “printed”, so do networks that have learned nothing.
    rests_on: {untrained.fit.independent_beats_pointer@printed: replicates}
    evidence: untrained
  extended.never_above_chance:
    says: Our rule allows an error rate of up to 0.55. The largest is {extended.never_above_chance}.
  extended.regression_captures:
    says: This only means that it beats assuming two equal recalls. It loses to assuming that nothing is left.
    rests_on: {extended.regression_captures: replicates, extended.regression_predicts: contradicted}
    evidence: second-recall
  depletion.backward.rises: &even_untrained
    says: Under “printed”, they do so even before training.
    rests_on: {untrained.depletion.*backward.rises@printed: replicates}
    evidence: fading
  depletion.mixed_backward.rises: *even_untrained
readings:
  printed: the network as the paper prints it, with initial weights that we fitted
  author: the network in the first author's public code
background:
  - >-
    In “the rat that the cat chased ran”, the verbs come in the reverse order of their subjects. In
    some Dutch clauses they come in the same order. A computer would keep the subjects in a stack for the
    first order, and in a queue for the second. What does a network use?
  - >-
    The paper makes the problem as simple as it can. A network reads a string of 0s and 1s, and then gives it back
    one symbol at a time, forward on the cue F or backward on the cue B. So 0011FFFF asks for 0011,
    and 0011BBBB for 1100. Forward and backward networks learn one direction, and mixed networks both.
    The paper then compares the networks with ideal machines, which are a few equations each.
figures:
  fig01_architecture:
    says: >-
      This network, with 20 hidden units, learns each task within 300 rounds of training (epochs). Training stops once
      80% of the test strings are right, so that there are errors left to study.
    claims: [training.*, output.*]
    found:
      - says: >-
          Of our networks, {training.all_converge:.0%} learn their task in time. Forward recall takes longer to learn than
          backward recall.
        rests_on: {training.all_converge: replicates, training.forward_slower: replicates}
  fig02_fractals:
    says: >-
      One number can hold a whole string, as the digits of a binary fraction: 011 becomes 0.011. The possible numbers
      branch like a tree, so the code is called fractal. In a network, the number may be spread over many units.
    found:
      - says: This figure is the paper's theory, and involves no network. We drew it by running the paper's equations.
    checked:
      - says: >-
          In our networks, one dimension of the state holds {Does one dimension hold the string?:.1f} symbols, on average over forward and
          backward networks, and not the whole string.
        rests_on: {"Does one dimension hold the string?": "no"}
        evidence: packing
  fig03_forward_errors:
    says: As strings get longer, forward recall comes to fail most in the middle, as it does in people.
    claims: [errors.forward_*]
    found:
      - says: The curve is bowed, which means that errors are highest in the middle. That is more so for longer strings.
        rests_on: {errors.forward_*: replicates}
    checked:
      - says: The last symbol also has a larger trace than the fourth. The paper's queue gives it the smallest of all.
        rests_on: {traces.forward_last: supported}
        evidence: traces
  fig04_forward_similarity:
    says: >-
      While a forward network reads a string, each state is more like later states than earlier ones. That is consistent
      with the queue, in which each symbol changes the number less than the last did.
    claims: [similarity.forward_*, similarity.stable.forward]
    found:
      - says: The figure is a similarity map, which shows how alike the states are at any two steps. It has that asymmetry, and is nearly the same in every network.
        rests_on: {similarity.forward_*: replicates, similarity.stable.forward: replicates}
    checked:
      - says: Up to the middle of the string, later symbols do move the state less, though not by as much as in the queue.
        rests_on: {traces.forward_s*: supported}
        evidence: traces
  fig05_queue_distances:
    says: >-
      The queue's map correlates at 0.987 with the forward network's (Figure 4). That is further evidence that the
      network implements a version of its equations.
    claims: [fit.forward.queue]
    found:
      - says: Our networks' mean correlation is {fit.forward.queue}.
      - says: Under both readings, the published correlation could have come from one of them.
        rests_on: {fit.forward.queue: replicates}
        otherwise:
          says: Under “printed”, the published correlation could have come from one of them. Under “author”, that stays open.
          rests_on: {fit.forward.queue@printed: replicates, fit.forward.queue@author: inconclusive}
    checked:
      - says: Before training, the same networks reach {untrained.fit.forward.queue}.
        evidence: untrained
  fig06_backward_errors:
    says: >-
      Backward networks do not consistently show a bowed curve. Instead, their errors fall steadily from the oldest symbol
      to the newest.
    claims: [errors.backward_*]
    found:
      - says: Under “author”, the errors fall steadily.
        rests_on: {errors.backward_monotonic@author: replicates}
        otherwise:
          says: >-
            Under “author”, the largest rise from one position to the next is {errors.backward_monotonic@author}, but these
            seeds are too few to rule out a larger one.
          rests_on: {errors.backward_monotonic@author: inconclusive}
      - says: Under “printed” the fall is not steady, and the error rises by {errors.backward_monotonic@printed} on the way.
        rests_on: {errors.backward_monotonic@printed: differs}
    checked:
      - says: The wrong answers for the oldest symbols follow the symbols two places away, more than their neighbours.
        rests_on: {flips.backward: supported}
        evidence: flips
  fig07_backward_similarity:
    says: >-
      A backward network's states are about equally alike throughout. That is consistent with the stack, in which every
      symbol changes the number by about as much.
    claims: [similarity.backward_*, similarity.stable.backward]
    found:
      - says: The map is more uniform than that of forward networks, and nearly the same in every network.
        rests_on: {similarity.backward_*: replicates, similarity.stable.backward: replicates}
    checked:
      - says: >-
          The first symbol's trace is {traces.backward_shrink:.0%} of the fifth's, where the stack has 6%. Any network
          forgets, so that is no evidence of a stack.
        rests_on: {traces.backward_shrink: supported}
        evidence: traces
  fig08_stack_distances:
    says: >-
      The stack's map correlates at 0.942 with the backward network's (Figure 7). That suggests that its equations
      approximate the network well.
    claims: [fit.backward.stack]
    found:
      - says: That correlation could have come from one of our networks under “author”, but not under “printed”.
        rests_on: {fit.backward.stack@author: replicates, fit.backward.stack@printed: differs}
    checked:
      - says: >-
          A system whose states have nothing in common fits the stack as well. Under “author”, networks that have learned nothing reach
          {untrained.reaches_stack_fit@author}.
        rests_on: {identity.reaches_stack_fit: "yes", untrained.reaches_stack_fit@author: "yes"}
        evidence: untrained
  fig09_mixed_errors:
    says: >-
      A network that recalls both ways errs much as the two single kinds do. Its forward curve is more
      bowed, though, and its backward curve dips at the first two positions.
    claims: [errors.mixed_*]
    found:
      - says: >-
          From position 3 on, the backward curve resembles that of backward networks. It has the dip for strings of six
          and seven.
        rests_on: {errors.mixed_resembles.backward: replicates, "errors.mixed_backward_dip.[67]": replicates}
      - says: For strings of five, the dip is greater than in backward networks only under “author”.
        rests_on: {errors.mixed_backward_dip.5@author: replicates, errors.mixed_backward_dip.5@printed: differs}
      - says: The forward curve resembles that of forward networks, but only under “author” is it reliably more bowed.
        rests_on:
          errors.mixed_resembles.forward: replicates
          errors.mixed_forward_more_bowed@author: replicates
          errors.mixed_forward_more_bowed@printed: inconclusive
        otherwise:
          says: These seeds leave open whether the forward curve is more bowed than that of forward networks.
          rests_on: {errors.mixed_forward_more_bowed: inconclusive}
    checked:
      - says: >-
          In forward recall, the middle answers follow the last symbol more than their own. In backward recall, the answer
          for position 3 follows symbol 1.
        rests_on: {flips.mixed_*: supported}
        evidence: flips
  fig10_mixed_similarity:
    says: >-
      A mixed network's map has marks of both kinds. States are more like later ones, as in forward networks. But they
      are equally like their near neighbours on either side. The paper's sentence calls that both “similar to” and
      “unlike” backward networks, and we follow the first.
    claims: [similarity.*mixed*]
    found:
      - says: The likeness to later states is there.
        rests_on: {similarity.mixed_asymmetric: replicates}
      - says: >-
          The likeness to near neighbours is less equal than in backward networks, but by {similarity.mixed_symmetric_nearby:.3f}
          only, which is just within our tolerance of 0.05.
        rests_on: {similarity.mixed_symmetric_nearby: replicates}
        otherwise:
          says: >-
            Under “printed”, the likeness to near neighbours is nearly as equal as in backward networks. Under “author”, the
            difference of {similarity.mixed_symmetric_nearby@author:.3f} is too near our tolerance of 0.05 to tell.
          rests_on: {similarity.mixed_symmetric_nearby@printed: replicates, similarity.mixed_symmetric_nearby@author: inconclusive}
    checked:
      - says: Marks of both kinds need not mean two stores, and we find no way to split the state into two.
        rests_on: {"Can the state hold two strings at once?": "no"}
        evidence: separation
  fig11_independent_distances:
    says: >-
      A machine with a stack and a queue side by side correlates at 0.978 with the mixed network
      (Figure 10), which suggests that the network keeps two stores.
    claims: [fit.mixed.independent]
    found:
      - says: >-
          Our networks reach {fit.mixed.independent} on average. One with the published correlation would not be an
          ordinary one of them.
        rests_on: {fit.mixed.independent: differs}
        otherwise:
          says: >-
            Our networks reach {fit.mixed.independent} on average. These seeds leave open whether the published correlation
            could have come from one of them. For the default settings, docs/results.md settles that on 220 seeds, and the
            target stability does so here.
          rests_on: {fit.mixed.independent: inconclusive}
    checked:
      - says: Two stores could hold two different strings, but we cannot make a mixed network's state do so.
        rests_on: {"Can the state hold two strings at once?": "no"}
        evidence: separation
  fig12_pointer_distances:
    says: >-
      Another machine keeps the string once, and reads it with a pointer from each end. It fits worse: 0.699 for the mixed
      network, and 0.418 for the forward one. So it is a less likely explanation.
    claims: [fit.*.pointer, fit.independent_*]
    found:
      - says: Mixed networks do fit the machine with two stores better than this one.
        rests_on: {fit.independent_beats_pointer: replicates}
    checked:
      - says: Under “printed”, so do networks that have learned nothing, so there it is no sign of two stores.
        rests_on: {untrained.fit.independent_beats_pointer@printed: replicates}
        evidence: untrained
  fig13_extended_recall:
    says: >-
      With two stores, recall in one direction should leave the other store full. Asked for the string
      again, the other way round, the networks do worse, but usually better than chance.
    claims: [extended.second_*, extended.never_*]
    found:
      - says: The second recall is worse than the first, and on average better than chance.
        rests_on: {extended.second_worse: replicates, extended.second_beats_chance: replicates}
      - says: Under “printed”, its curves do not keep the shape of the first recall's.
        rests_on: {extended.second_same_shape@printed: differs}
    checked:
      - says: Just repeating the last answer, which needs no store, does better still.
        rests_on: {extended.loses_to_repeating: supported}
        evidence: second-recall
  fig14_regression:
    says: >-
      A regression that has seen only the first recall does well at capturing the second, though it fits short strings
      poorly and cannot follow a bow. So it is reasonable to conclude that the second recall is worse only because noise
      builds up over time.
    claims: [extended.regression_*]
    found:
      - says: >-
          The regression beats assuming that the second recall equals the first, which is all that our rule asks. But it
          misses the second recall where that is backward, as the figure shows.
        rests_on: {extended.regression_captures: replicates, extended.regression_predicts: contradicted}
    checked:
      - says: Over both directions, it does worse than assuming that nothing is left, so it is no evidence that the store is still full.
        rests_on: {extended.regression_predicts: contradicted}
        evidence: second-recall
  controls/untrained_depletion:
    says: >-
      Take strings that differ only in the symbols which are recalled first. Once those have been given, the states are
      more alike than before. That suggests that recall uses the store up. (The paper has no figure for this.)
    claims: [depletion.*]
    found:
      - says: The states do grow alike, in every kind of network.
        rests_on: {depletion.*.rises: replicates}
      - says: Under “printed”, however, several of the paper's correlations differ, because our states are already much alike when recall begins.
        rests_on: {depletion.*backward.onset@printed: differs, depletion.mixed_forward.onset@printed: differs}
    checked:
      - says: >-
          Under “printed”, they do so in backward recall even before training, when there is no store to use up. So we
          also test whether a recalled symbol fades faster than one that is still waiting.
        rests_on: {untrained.depletion.*backward.rises@printed: replicates}
        evidence: fading
topics:
  traces:
    title: How is a string stored?
    text: >-
      We flip one symbol of a string, and measure how far the state moves. That is the symbol's trace. In the paper's queue,
      each symbol has half the trace of the one before it, and in its stack half that of the one after it. If the number lies
      along a straight line in the state, then all its digits move the state along that line, however many units it involves.
    found:
      - says: >-
          In forward networks, the traces shrink from the first symbol to the fourth, as the paper's queue predicts. Untrained networks
          go the other way, so this is learned. But they shrink far more slowly than in the queue.
        rests_on: {traces.forward_s*: supported}
      - says: Then they grow again, which the queue's do not.
        rests_on: {traces.forward_last: supported}
      - says: In backward networks the older traces are smaller, but that is no evidence of a stack, because any network forgets.
        rests_on: {traces.backward_shrink: supported}
      - says: >-
          A separate direction for each symbol could give all these sizes too, and it fits the angles better. The first and
          the fourth trace have a cosine of {traces.forward_apart}, where one line gives 1 and a right angle 0.
        rests_on: {traces.forward_apart: supported}
    limits: >-
      We chose the positions after seeing the data. Sizes depend on the scale of the units, so we compare them within one
      network only. Our claim about the cosine is for forward networks: in backward ones, the first and the third trace lie
      much nearer to one line. The paper also likens its number to one that a computer stores in several bits, and a low cosine does
      not rule that out. A trace covers the whole state, including units that recall ignores, and those could hide a small
      number. The next two tests look at what recall uses.
    figures: [controls/traces, controls/trace_sizes]
    claims: [traces.*]
    picture: traces
  linear:
    title: Does recall read the digits of a number?
    text: >-
      To read the next digit, the paper's equations double the number and cut off its whole part. That cut is a fold, and a
      linear network cannot fold. So we make a linear copy of each network: at each step, each unit's response curve is
      replaced by the straight line that fits it best. As a control, we built a network that does work by such equations.
    found:
      - says: >-
          Most of the networks' recall needs no fold. Their copies keep {linear.*:.0%} of the accuracy above chance, and the
          control's copy fails. The share of whole strings that are right can fall more, as the table shows.
        rests_on: {linear.*: supported}
    limits: >-
      The copy has all the network's weights, and other slopes at each step and length. So it shows what kind of mechanism
      is not needed, and is no simple model of the network. A copy that failed would not prove a fold, since any nonlinear
      mechanism makes it fail. The result is for the paper's way of training. The equations may be a better
      account of very small networks that are trained for much longer.
    claims: [linear.*]
  packing:
    title: Does one dimension hold the string?
    question: Does one dimension hold the string?
    text: >-
      A dimension is a direction in which the state can move, and it may involve all the units. Once a string has been read,
      we reduce the state to the few dimensions that recall reads most, and count the bits that are still recalled. One
      binary symbol is one bit, and the answer is yes from two bits a dimension.
    found:
      - says: On average, a dimension holds fewer than two symbols.
        rests_on: {"Does one dimension hold the string?": "no"}
    limits: >-
      The test looks along straight lines, so it could miss a number that lies along a curve. A network cannot show more bits
      than it recalls.
    positive: the paper's machines, and networks built on their equations
    negative: a row of slots, one for each symbol
    figures: [controls/learned_fractal]
  fading:
    title: Does recall use the store up?
    text: >-
      A mixed network can be cued either way from the very same state. We give it a string of eight and three cues. Under one
      cue, the symbol at one end has been recalled, and under the other it is still waiting. We divide its trace in the first
      case by that in the second, and correct for any effect of the cue on a symbol that neither cue has reached.
    found:
      - says: In backward recall, a recalled symbol clearly fades. Of its trace, {fading.backward:.0%} is left.
        rests_on: {fading.backward: supported}
      - says: In forward recall it fades less, and {fading.forward:.0%} is left.
        rests_on: {fading.forward: supported}
        otherwise:
          says: >-
            In forward recall it fades less, to {fading.forward@printed:.0%} under “printed”. Under “author”,
            {fading.forward@author:.0%} is left, and these seeds leave open whether it fades at all.
          rests_on: {fading.forward@printed: supported, fading.forward@author: inconclusive}
      - says: So the networks do more than move a pointer, and less than the paper's machines, which remove the symbol.
        rests_on: {fading.backward: supported}
    limits: >-
      This tests mixed networks only, because the others know just one cue. A trace that is left may be one that the network
      cannot use.
    figures: [controls/fading]
    claims: [fading.*]
  second-recall:
    title: Does one recall leave the other alone?
    text: >-
      The paper calls two recalls independent if one does not alter the other. It takes a second recall that beats chance as
      consistent with that. But a second recall starts at the symbol where the first ended, so repeating the last answer
      beats chance too, and needs no store.
    found:
      - says: >-
          The networks pass the paper's own test, but they are not independent in its sense. Their error rate is
          {extended.loses_to_repeating} above that of repeating. That of the paper's machine with two stores is
          {independent.beats_repeating} below it.
        rests_on: {extended.second_beats_chance: replicates, extended.loses_to_repeating: supported, independent.beats_repeating: "yes"}
      - says: >-
          That alone does not prove a single store. A forward and a backward network side by side have two stores for certain,
          and they lose to repeating too, because the idle one hears a cue that it never learned. The next test avoids that.
        rests_on: {glued.beats_repeating: "no"}
    figures: [controls/second_recall, controls/regression_checks]
    claims: [extended.*]
  separation:
    title: Can the state hold two strings at once?
    question: Can the state hold two strings at once?
    text: >-
      Two stores could hold two different strings. So we put a state together: the part that forward recall reads comes from
      one string, and the rest from another. Then we see whether each direction of recall gives its own string. The answer is
      yes if the score is reliably above 0.8, and no if reliably below.
    found:
      - says: We cannot make a mixed network's state hold two strings, as we can that of two networks side by side.
        rests_on: {"Can the state hold two strings at once?": "no"}
    limits: The test splits the state along straight lines, at any angle. It could miss two stores that only a curved border keeps apart.
    positive: a forward and a backward network side by side
    negative: one store that is read in both directions
    figures: [controls/separation]
  untrained:
    title: What does a high fit to a machine show?
    text: >-
      We gave the paper's measure of fit two controls. One is the same networks before training. The other is a system whose
      states have nothing in common, so that its map is 1 on the diagonal and 0 everywhere else.
    found:
      - says: >-
          The fit to the stack is no evidence of a stack, because the system whose states have nothing in common reaches
          the published correlation.
        rests_on: {identity.reaches_stack_fit: "yes"}
      - says: Under “author”, so do networks that have learned nothing.
        rests_on: {untrained.reaches_stack_fit@author: "yes"}
      - says: Under “printed”, untrained networks also fit the machine with two stores better than the machine with one.
        rests_on: {untrained.fit.independent_beats_pointer@printed: replicates}
    figures: [controls/untrained_fit]
  flips:
    title: What do the wrong answers follow?
    text: >-
      We take every string of seven, flip one symbol, and count how often each answer changes. In a perfect store, an answer
      changes with its own symbol and with no other.
    found:
      - says: When mixed networks recall forward, the middle answers follow the string's last symbol more than their own.
        rests_on: {flips.mixed_forward: supported}
      - says: Forward networks do the same.
        rests_on: {flips.forward: supported}
        otherwise:
          says: Under “author”, forward networks do the same.
          rests_on: {flips.forward@author: supported}
      - says: Backward networks confuse the oldest symbols with those two places away, more than with their neighbours.
        rests_on: {flips.backward: supported}
      - says: When mixed networks recall backward, the answer for position 3 follows the first symbol more than its own.
        rests_on: {flips.mixed_backward: supported}
    limits: >-
      This describes the errors, and does not explain them. How much an answer follows its own symbol is just its error rate
      in another form. We chose the squares after seeing the maps.
    figures: [controls/flips]
    claims: [flips.*]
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
      The paper warns that people hear their own answers, and that they may refill their store from them. It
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
    figures: [predictions/refill]
  Do two tasks cost the sum of their hidden units?:
    title: Do two tasks cost the sum of their hidden units?
    text: >-
      The paper suggests that a network for two tasks will act as two separate networks, which may force its
      hidden units to represent more (section 5).
      We take that to mean as many hidden units as forward and backward recall need, added up.
      The index is 0 if two tasks need as many units as the harder one, and 1 if they need the sum.
      We trained networks of 3 to 24 units with a stronger learning rule (Adam), and interpolated
      the size at which each task reaches a criterion. The interval is a bootstrap over seeds.
    positive: a task whose two directions ask for independent bits
    negative: one whose two cues both ask for forward recall
    limits: The index is coarse, because backward recall needs so few units. The sizes hold for this amount of training only.
    figures: [predictions/units]
  Do the networks err as people do?:
    title: Do the networks err as people do?
    text: >-
      The paper likens its networks' forward errors to people's, in words alone, and notes that people's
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
    figures: [predictions/lists]
departures:
  - The paper takes each similarity map and correlation from one network. Here every network is measured, and the figures show the mean.
  - The captions call the correlations absolute, but their scale starts at −1. Signed ones are used.
  - The text on Figure 9 says that backward error “increases monotonically by input position, just as in single-task networks”. The text on Figure 6 says that it decreases, and we follow that.
  - The text on Figure 10 calls the likeness to near neighbours both “similar to” and “unlike” that of backward networks. We follow the first.
  - The paper gives no initial weights and does not say whether the null output is trained. The readings fill those gaps.
  - The first author's public code has the paper's tasks and schedule, but tanh units and a fixed bias. Its drivers use 50 units and other stopping levels, so it may not be the version behind the paper.
  - Networks that do not learn their task in time are stored and counted. They are left out of the analyses and never replaced by another seed.
  - One of the regression's five predictors, the time since a symbol was read, follows from two others. We leave it out, which changes no prediction.
limitations:
  - Analysing only the networks that learned their task can favour the easier solutions.
  - Stopping at the first test that reaches 80% overstates accuracy. training.csv also has the exact accuracy.
  - Our own tests use short strings, and look at the state along straight lines. They can reject the paper's machines, but not every account with a fractal code or two stores.
