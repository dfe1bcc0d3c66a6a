reference: Harris, C. L., & Elman, J. L. (1989). Representing variable information with simple recurrent networks. Proceedings of the Cognitive Science Society.
topic: variables in a story
claimed: >-
  Networks learn to predict each next word of a short story that is told in many versions. The paper
  argues that they learn which kind of word goes where, but keep a detail such as a person's gender for
  a few words only.
extras:
  forgetting: asks whether other ways of training keep the gender for longer
summary:
  - claims: [constants.top_output]
    found: {"yes": "They are predicted without fault by {share} of our networks.", "no": "Our networks get some of them wrong, and {share} are faultless.", undecided: "Some networks are faultless ({share}), and others are not."}
  - says: Words that can stand in the same place of the story get similar patterns in the network.
    claims: [clusters.*_names, clusters.place, clusters.thing*]
    found: {"yes": "We find the same: each kind of word forms a cluster in {share} of our networks."}
    clause: {"yes": the networks group words by their kind}
  - claims: [fillers.right_category]
    found: {"yes": "The right kind is always expected by {share} of our networks.", "no": "Our networks sometimes expect another kind of word, and {share} are faultless.", undecided: "Some networks always expect the right kind ({share}), and others do not."}
  - claims: [pronouns.recency]
    found: {"yes": "We find the same: the correlation with the distance is {estimate}."}
    clause: {"yes": "gender fades with distance, as published"}
  - claims: [pronouns.lost_elsewhere]
    found: {"yes": "No trace is left in {share} of our networks.", "no": "A trace is left. By the paper's own test, {share} of our networks lose it at all six.", undecided: "Some networks have none ({share}), and others keep a trace."}
    clause: {"no": a trace of it outlasts what the paper reports}
  - claims: [trajectory.merges]
    found: {"yes": "The states meet in {share} of our networks.", "no": "The states stay apart: they meet in {share} of our networks.", undecided: "They meet in some networks ({share}), and not in others."}
matters: >-
  Language links words across long distances. A network that cannot keep such a link is a poor model
  of how people do.
readings:
  printed: the paper's settings
  fitted: the same with a higher learning rate
question:
  - >-
    To choose between “he” and “she”, a speaker must remember who was named some time ago. Can a
    network keep such a variable, although nothing in it is built for that?
  - >-
    The paper uses a script: a fixed story of four sentences about two people who go shopping or out
    to eat. Each place in it is a slot. Constant slots always have the same word. Variable slots have
    a name, a pronoun, a place or a thing, and the word in such a slot is its filler. The network
    reads all versions in one endless stream, and must always predict the next word.
argument:
  - title: The network learns the script
    text: >-
      The paper prints one network's predictions through one version of the story. There, the constant words
      are all predicted, and the names, which cannot be foreseen, never are.
    points:
      - claims: [constants.top_output]
    figures:
      table1_activations: [corpus.*, table1.*, constants.*, names.*]
      learning_curves: [training.*]
  - title: It learns which kind of word fills a slot
    text: >-
      The paper finds that words which fill the same slots get similar patterns over the hidden units.
      In a slot for a thing, its network expects some thing, though not the one that goes with the place.
    points:
      - claims: [clusters.place, fillers.right_category]
    figures:
      fig01_clusters: [clusters.*]
      slot_margins: [fillers.*]
  - title: Gender is kept over short distances only
    text: >-
      A pronoun's cue is the last word that gave its gender away, and its margin is how much more
      active the right pronoun is than the wrong one. The paper finds a margin at three pronouns, which
      come soon after their cues, and none at the other six.
    points:
      - claims: [pronouns.recency, pronouns.lost_elsewhere]
    figures:
      pronoun_margins: [pronouns.*]
  - title: A variable is a detour in the state's path
    text: >-
      The paper draws the states of one sentence as a path, for two versions that differ in gender. Its
      paths part at the cue and then merge, which is when the gender is forgotten.
    points:
      - claims: [trajectory.merges]
    figures:
      fig02_trajectories: [trajectory.*]
departures:
  - The paper gives no initial weights, activation function or error function. The readings fill those gaps. Other settings fit Table 1 as well as the fitted one, so the original ones cannot be recovered.
  - The paper tests its pronouns over the scripts, which are a census and not a sample. That test decides only whether gender is lost, as it does in the paper; the other verdicts go by seeds.
  - Table 1 and Figures 1 and 2 show the first seed, whatever its fit, with the spread over seeds beside it.
  - The text cites a Table 2 and a Figure 3, which do not exist.
  - The text says that the cue for slot 23 is the preceding item; it is three items back. Slot 32, which the text leaves out, is two items from its cue and has the larger margin in Table 1.
  - Slots 27 and 29 of Table 1 print a value without its unit. It is taken to be the target's.
