reference: Harris, C. L., & Elman, J. L. (1989). Representing variable information with simple recurrent networks. Proceedings of the Cognitive Science Society.
question: Does the network keep a variable?
claimed: >-
  Networks learn to predict each next word of a story that is told in many versions. A variable is something that
  differs between the versions, such as whether a person is “he” or “she”. The paper makes two claims.
conclusions:
  - claimed: The network learns the words that never vary, and which kind of word goes in each place that does.
    found:
      - says: Largely, though less well under the reading “printed”.
        rests_on: {constants.top_output@printed: differs, table1.fit@printed: differs, table1.fit@fitted: replicates}
      - says: >-
          There, the networks still err on a few of the words that never vary. Where a place or a thing is due,
          {fillers.right_category:.0%} of our networks always expect a word of that kind. That leaves out the story's last
          thing, where many of them fail, and where the paper's own table has no active word either.
        rests_on: {constants.top_output@printed: differs, fillers.right_category_at_49@printed: differs}
  - claimed: Its ability to carry a variable is limited. It gets a pronoun right only soon after a word that revealed the gender.
    found:
      - says: Yes, the gender is kept only briefly.
        rests_on: {pronouns.carried_stand_out: replicates, pronouns.recency: replicates}
      - says: >-
          The longer ago a word revealed it, the worse the pronoun is predicted, with a correlation of {pronouns.recency}.
        rests_on: {pronouns.recency: replicates}
      - says: >-
          But the pronouns that our networks predict are not exactly the three that the paper reports. They predict a fourth,
          as does the network in the paper's own table, and under “fitted” further ones.
        rests_on: {pronouns.lost_at_32: differs, pronouns.lost_elsewhere@fitted: differs}
        evidence: margins
      - says: Under “printed”, one of the paper's three is too weak to count.
        rests_on: {pronouns.carried@printed: differs}
        otherwise:
          says: Under “printed”, one of the paper's three may be too weak to count.
          rests_on: {pronouns.carried@printed: inconclusive}
main_claims:
  constants.top_output: One error anywhere counts against a network.
  fillers.right_category: A slot is a position in the story.
  clusters.female_names: That is, the hidden units treat them alike.
  pronouns.recency: The correlation of its lead over the wrong pronoun with the distance from that word.
  pronouns.lost_elsewhere: The largest lead over the wrong pronoun, on a scale from 0 to 1.
  trajectory.merges: ""
readings:
  printed: the settings that the paper states, with its learning rate applied to half the squared error, which is our assumption
  fitted: the same with twice the learning rate; it has this name because we fitted that rate to the paper's Table 1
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
  - >-
    The figures use the paper's labels. The word end1 marks the end of a sentence, and end2 the end of the story. The class
    thing1 is the thing that one person sees and likes, such as a sandwich. The class thing2 is the thing that the other
    wants instead, such as a salad.
figures:
  table1_activations:
    says: >-
      The network predicts every constant word, and never a name. Where a place or a thing is due, it expects one of that
      kind, but the right one no more reliably than the others. It predicts the right gender significantly better than the
      wrong one at only three of the nine pronouns, which come soon after a word that revealed it.
    claims: [corpus.*, table1.*, training.*, constants.*, names.*, fillers.*, pronouns.*]
    found:
      - says: The published table could be one of our networks under “fitted”, which was chosen for that, but not under “printed”.
        rests_on: {table1.fit@fitted: replicates, table1.fit@printed: differs}
      - says: Under “printed”, the networks err on some constant words, and under “fitted” they do favour the right place or thing.
        rests_on: {constants.top_output@printed: differs, fillers.not_the_target@fitted: differs}
      - says: At the story's last thing, in slot 49, the networks under “printed” do not always expect a thing. The paper's table has no active word there either.
        rests_on: {fillers.right_category_at_49@printed: differs}
      - says: On average the three pronouns stand out. But slot 32 is predicted too, as it is in the paper's own table.
        rests_on: {pronouns.carried_stand_out: replicates, pronouns.lost_at_32: differs}
      - says: Under “printed”, the weakest of the three has a lead of only {pronouns.carried@printed}, and we count a lead from 0.05.
        rests_on: {pronouns.carried@printed: differs}
        otherwise:
          says: Under “printed”, the weakest of the three has a lead of about {pronouns.carried@printed}, which is too near our tolerance to judge.
          rests_on: {pronouns.carried@printed: inconclusive}
      - says: The other five pronouns have no clear lead under “printed”, but under “fitted” some do.
        rests_on: {pronouns.lost_elsewhere@printed: replicates, pronouns.lost_elsewhere@fitted: differs}
    checked:
      - says: The right pronoun's lead falls with the distance from the last word that revealed the gender.
        rests_on: {pronouns.recency: replicates}
        evidence: margins
  fig01_clusters:
    says: >-
      Words that fill the same slots get similar patterns over the hidden units. That suggests that the network has found
      the classes of the story: male names, female names, places and two kinds of thing.
    claims: [clusters.*]
    found:
      - says: The names of each gender form a cluster, and so do both kinds of thing and the two places that we test.
        rests_on: {clusters.*_names: replicates, clusters.place: replicates, clusters.thing*: replicates}
        otherwise:
          says: The names of each gender form a cluster, and so do the things of the class thing2 and the two places that we test.
          rests_on: {clusters.*_names: replicates, clusters.place: replicates, clusters.thing2: replicates}
  fig02_trajectories:
    says: >-
      A variable is carried as a slightly different path of the state. Two versions of a sentence differ most after the name
      that gives the gender, are identical by the start of the next sentence, and move apart again at its pronouns.
    claims: [trajectory.*]
    found:
      - says: >-
          The paths move apart again at both later pronouns in {trajectory.parts_again@printed:.0%} of the networks under “printed”,
          but in only {trajectory.parts_again@fitted:.0%} under “fitted”.
        rests_on: {trajectory.parts_again@printed: replicates, trajectory.parts_again@fitted: differs}
      - says: Under “printed” they typically merge by the end of the first sentence, and under “fitted” they do not.
        rests_on: {trajectory.merges@printed: replicates, trajectory.merges@fitted: differs}
        otherwise:
          says: These seeds leave open whether the paths typically merge by the end of the first sentence.
          rests_on: {trajectory.merges: inconclusive}
      - says: Under “printed”, their greatest distance is typically not right after the name.
        rests_on: {trajectory.diverges@printed: differs}
        otherwise:
          says: It stays open whether their greatest distance typically comes right after the name.
          rests_on: {trajectory.diverges: inconclusive}
    checked:
      - says: The networks' answers fit this picture of a fading difference. The further the gender must be carried, the smaller the right pronoun's lead.
        rests_on: {pronouns.recency: replicates}
        evidence: margins
topics:
  margins:
    title: How fast does the gender fade?
    text: >-
      Harris & Elman say at which pronouns the gender is predicted. We measure by how much. A pronoun's lead, or margin, is
      how much more active the right pronoun is than the wrong one. Its cue is the last word that revealed the gender.
    found:
      - says: The lead falls with the distance from the cue.
        rests_on: {pronouns.recency: replicates}
    limits: Slots differ in more than their distance from the cue, and the story has only nine pronouns.
    figures: [pronoun_margins]
further:
  forgetting:
    title: Why do Harris & Elman's networks forget?
    text: >-
      In the paper's way of training, an error changes only how the last word was processed. We trained the same seeds for five times as long,
      in that way and in others, to see whether the fault lies in the network or in its training.
    found:
      - says: >-
          For the gender, it lies in the training. The same network keeps the gender at every pronoun if an error
          also changes how the earlier words of the story were processed, with or without a stronger learning rule (Adam). Longer
          training in the paper's own way helps too. But the pronoun that is furthest from its cue then still has a lead of only
          {held.one_step.pronouns.16}, where this test asks for 0.5.
        rests_on: {held.whole_script.pronouns.*: "yes", held.adam.pronouns.*: "yes", held.one_step.pronouns.5: "yes", held.one_step.pronouns.16: "no"}
departures:
  - The paper gives no initial weights, activation function or error function. The readings fill those gaps. Other settings fit Table 1 as well as the fitted one, so the original ones cannot be recovered.
  - The paper calls three pronouns significantly better, and names no test. Its 72 scripts are all that there are, and a t-test over them finds even a lead of 0.001. So we ask whether a lead is above 0.05.
  - Table 1 and Figures 1 and 2 show the first seed, whatever its fit, with the spread over seeds beside it.
  - The text cites a Table 2 and a Figure 3, which do not exist.
  - The text says that the cue for slot 23 is the preceding item; it is three items back. Slot 32, which the text leaves out, is two items from its cue and has the larger margin in Table 1.
  - Slots 27 and 29 of Table 1 print a value without its unit. It is taken to be the target's.
