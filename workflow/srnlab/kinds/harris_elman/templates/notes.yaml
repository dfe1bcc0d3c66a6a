reference: Harris, C. L., & Elman, J. L. (1989). Representing variable information with simple recurrent networks. Proceedings of the Cognitive Science Society.
departures:
  - The paper gives no initial weights, activation function or error function. The readings fill those gaps. Other settings fit Table 1 as well as the fitted one, so the original ones cannot be recovered.
  - The paper tests its pronouns over the scripts, which are a census and not a sample. That test is in pronouns.csv; the verdicts go by seeds.
  - Table 1 and Figures 1 and 2 show the first seed, whatever its fit, with the spread over seeds beside it.
  - The text cites a Table 2 and a Figure 3, which do not exist.
  - The text says that the cue for slot 23 is the preceding item; it is three items back. Slot 32, which the text leaves out, is two items from its cue and has the larger margin in Table 1.
  - Slots 27 and 29 of Table 1 print a value without its unit. It is taken to be the target's.
