# A follow-up to Kirov & Frank (2012). docs/examples.md has what comes of it.
#   srnlab run --cores 8 --configfile examples/bow/config.yaml
papers: [kirov_frank] # so that the last figure can read the paper's networks
kirov_frank: {readings: {printed: null}}
report: bow
depends_on: [] # checkpoints train again, so the measures are worth keeping
article:
  title: Does the bow in forward recall survive further training?
  reference: A follow-up to Kirov, C., & Frank, R. (2012), Connection Science, 24(1).
  summary: >-
    Kirov and Frank's networks repeat a string from its front, and err most in its middle. That is
    the “bow”, which we measure in strings of seven symbols as the mean error at positions 4 and 5,
    less the higher of the two ends. The paper stops training when 80% of the test strings are
    right. We go on to 600 epochs.


    Long training can make a network collapse: it ends far worse than it once was. So we train both
    as the paper does (“plain”), and with a limit on the error signal (“clipped”). Our networks
    differ from those of the first author's code in that their biases learn, so the last figure
    asks the same of networks that follow that code exactly. A bow can also vanish from positions 4
    and 5 by moving toward the end, which the last claim tests.
  figures:
    over_training:
      title: The bow during training
      curve: forward/bow_by_epoch
    at_end:
      title: The errors after 600 epochs
      says: Networks that are stopped at 80% recall the middle of a long string worst.
      curve: forward/errors_at_end
    papers_networks:
      title: The paper's own networks, trained further
      draw: "bow.py:papers_networks"
corpora:
  forward:
    file: {call: "bow.py:forward_recall"}
    no_target: N
    recurrent_range: 0.025
    target_accuracy: null
    max_epochs: 600
    grid:
      training: {plain: {error_clip: null}, clipped: {error_clip: 1}}
    measures:
      bow_at_stop: "bow.py:bow_at_stop"
      bow_at_end: "bow.py:bow_at_end"
      bow_by_epoch: "bow.py:bow_by_epoch"
      last_advantage: "bow.py:last_advantage"
      errors_at_end: "bow.py:errors_at_end"
    claims:
      bowed:
        says: With plain training, the errors are bowed where the paper stops.
        where: Kirov & Frank's Figure 3
        figure: over_training
        measure: bow_at_stop
        cell: {training: plain}
        above: 0
      bowed_clipped:
        says: With clipped training, the errors are bowed where the paper stops.
        where: Kirov & Frank's Figure 3
        figure: over_training
        measure: bow_at_stop
        cell: {training: clipped}
        above: 0
      survives:
        says: After 600 epochs of plain training, the networks that did not collapse have a bow.
        where: our own question
        figure: at_end
        measure: bow_at_end
        cell: {training: plain}
        above: 0
      survives_clipped:
        says: After 600 epochs of clipped training, the networks that did not collapse have a bow.
        where: our own question
        figure: at_end
        measure: bow_at_end
        cell: {training: clipped}
        above: 0
      moves:
        says: These clipped networks still recall the last symbol better than the one before it.
        where: our own question, which we added after seeing the curve
        figure: at_end
        measure: last_advantage
        cell: {training: clipped}
        above: 0
