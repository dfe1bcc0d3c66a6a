reference: Harris, C. L., & Elman, J. L. (1989). Representing variable information with simple recurrent networks. Proceedings of the Cognitive Science Society.
question: Does the network keep a variable?
claimed: >-
  Networks learn to predict each next word of a story that is told in many versions. The paper argues that they
  learn which kind of word goes where, but soon lose a variable, such as whether a person is “he” or “she”.
answer:
  - says: Only briefly, as the paper says.
    rests_on: {pronouns.carried: replicates, pronouns.carried_stand_out: replicates, pronouns.recency: replicates}
  - says: The longer ago a word gave the gender away, the worse the pronoun is predicted.
    rests_on: {pronouns.recency: replicates}
  - says: But our networks predict the gender at more pronouns than the three that the paper reports.
    rests_on: {pronouns.lost_elsewhere: differs}
  - says: And with the stated settings they learn the story less well than published, with some errors even on words that never vary.
    rests_on: {table1.fit@printed: differs, constants.top_output@printed: differs}
main_claims:
  constants.top_output: One error anywhere counts against a network.
  fillers.right_category: ""
  clusters.female_names: That is, the hidden units treat them alike.
  pronouns.recency: The correlation of its lead over the wrong pronoun with that distance.
  pronouns.lost_elsewhere: By a test that we assume, and that finds even a tiny lead.
  trajectory.merges: ""
readings:
  printed: the settings that the paper states
  fitted: the same with twice the learning rate, which we fitted to the paper's Table 1
background:
  - >-
    To choose between “he” and “she”, a speaker must remember who was named some time ago. Can a
    network keep such a variable, although nothing in it is built for that?
  - >-
    The paper uses a script: a fixed story of four sentences about two people who go shopping or out
    to eat. It begins “Laura asked Ralph if he wanted to go to a restaurant”. Each position in it is a slot.
    Constant slots always have the same word. Variable slots have a name, a pronoun, a place or a thing,
    and the word in such a slot is its filler. The network reads all 72 versions in one endless stream,
    and must always predict the next word.
figures:
  table1_activations:
    says: >-
      The network predicts every constant word, and never a name. Where a place or a thing is due, it expects
      one, though not the right one. It gets the gender of three pronouns, which come soon after a word that
      gave it away, and not of the other six.
    claims: [corpus.*, table1.*, training.*, constants.*, names.*, fillers.*, pronouns.*]
    found:
      - says: The published table could be one of our networks under “fitted”, which was chosen for that, but not under “printed”.
        rests_on: {table1.fit@fitted: replicates, table1.fit@printed: differs}
      - says: Under “printed”, the networks err on constant words, and under “fitted” they do favour the right place or thing.
        rests_on: {constants.top_output@printed: differs, fillers.not_the_target@fitted: differs}
      - says: On average the three pronouns stand out, but others are predicted too, as slot 32 is in the paper's own table.
        rests_on: {pronouns.carried*: replicates, pronouns.lost_elsewhere: differs}
  fig01_clusters:
    says: >-
      Words that fill the same slots get similar patterns over the hidden units. So the network has found
      the classes of the story: male names, female names, places and two kinds of thing.
    claims: [clusters.*]
    found:
      - says: The names of each gender form a cluster, and so do the second kind of thing and the two places that we test.
        rests_on: {clusters.*_names: replicates, clusters.place: replicates, clusters.thing2: replicates}
  fig02_trajectories:
    says: >-
      A variable is a detour in the path of the state. Two versions of a sentence part most after the name that
      gives the gender, merge by the sentence's end, and part again at each later pronoun.
    claims: [trajectory.*]
    found:
      - says: In a typical network, the paths do not part sharply at both later pronouns, as they would if they collapsed in between.
        rests_on: {trajectory.parts_again: differs}
      - says: Under “printed”, their greatest distance is typically not right after the name.
        rests_on: {trajectory.diverges@printed: differs}
topics:
  margins:
    title: How fast does the gender fade?
    text: >-
      Harris & Elman say only which pronouns are predicted. We measure each one's margin: how much more active the
      right pronoun is than the wrong one. A pronoun's cue is the last word that gave the gender away.
    found:
      - says: The margin falls with the distance from the cue.
        rests_on: {pronouns.recency: replicates}
    limits: >-
      A test of significance treats the versions of the story as a sample, and so finds even a tiny margin. Such a
      margin need not be of any use to the network.
further:
  forgetting:
    title: Why do Harris & Elman's networks forget?
    text: >-
      The paper trains with errors that reach back one word only. We trained the same seeds for five times as long,
      in that way and in others, to see whether the fault lies in the network or in its training.
    found:
      - says: >-
          For the gender, it lies in the training. The same network keeps the gender at every pronoun if its errors
          reach back through the whole story, with or without a stronger learning rule (Adam). Trained the paper's
          way, it still loses the gender at the pronoun that is furthest from its cue.
        rests_on: {held.whole_script.pronouns.*: "yes", held.adam.pronouns.*: "yes", held.one_step.pronouns.16: "no"}
departures:
  - The paper gives no initial weights, activation function or error function. The readings fill those gaps. Other settings fit Table 1 as well as the fitted one, so the original ones cannot be recovered.
  - The paper tests its pronouns over the scripts, which are a census and not a sample. That test decides only whether gender is lost, as it does in the paper; the other verdicts go by seeds.
  - Table 1 and Figures 1 and 2 show the first seed, whatever its fit, with the spread over seeds beside it.
  - The text cites a Table 2 and a Figure 3, which do not exist.
  - The text says that the cue for slot 23 is the preceding item; it is three items back. Slot 32, which the text leaves out, is two items from its cue and has the larger margin in Table 1.
  - Slots 27 and 29 of Table 1 print a value without its unit. It is taken to be the target's.
