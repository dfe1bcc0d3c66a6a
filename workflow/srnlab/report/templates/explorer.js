// The explorer's fields, and the address that keeps their values.

function startExplorer() {
  const FIELDS = ["study", "seed", "weights", "string", "cues", "step"];
  const typed = new Map(); // each study's last input, for when the next study cannot read it
  const ENDINGS = { converged: "reached the target accuracy", capped: "ran out of epochs first", finished: "ran all its epochs" };
  const ADDRESS_DELAY = 400; // ms. Safari refuses more than 100 changes of address in 30 seconds.
  let shown = null, typedCues = null, addressTimer = null; // `typedCues` are as typed, with that string's length
  const study = () => studies.find((each) => each.name === byId("study").value);
  const allTyped = () => splitSymbols(byId("string").value, study().inputs);
  // A string may come with its cues, as in 0100FFFF.
  const stringLength = () => (study().task === "recall" ? allTyped().findLastIndex((s) => !CUES.includes(s)) + 1 : Infinity);
  const symbols = () => allTyped().slice(0, stringLength());
  const cues = () => (study().task === "recall" ? [...byId("cues").value.toUpperCase().replace(/\s/g, "")] : []);

  function choose(id, value) {
    if ([...byId(id).options].some((option) => option.value === value && !option.disabled)) byId(id).value = value;
  }

  function showStep() {
    if (!shown) return;
    const { steps, unsaid, points } = shown, now = byId("step").value - 1, step = steps[now];
    byId("step-label").textContent = `Step ${now + 1} of ${steps.length}: input ${step.symbol}, most active output ${step.top}`;
    drawAnswers(shown.study, steps, unsaid, now);
    drawTop(shown.study, step);
    drawHidden(steps, now);
    drawPath(steps, points, now);
  }

  // While the input is faulty, as in the middle of a word, the last good view stays.
  function run() {
    const problem = problemWith(study(), symbols(), cues());
    byId("problem").textContent = problem;
    byId("run").classList.toggle("stale", Boolean(problem));
    byId("run").hidden = Boolean(problem) && !shown;
    if (problem) return;
    const network = study().networks.find((each) => String(each.seed) === byId("seed").value);
    const { steps, unsaid } = runTrial(study(), network[byId("weights").value], symbols(), cues());
    const isSameLength = steps.length === shown?.steps.length;
    shown = { study: study(), steps, unsaid, points: principalPlane(steps.map((step) => step.state)) };
    typed.set(study(), byId("string").value);
    byId("caution").textContent = cautionFor(study(), symbols(), cues());
    Object.assign(byId("step"), { max: steps.length, value: isSameLength ? byId("step").value : steps.length });
    drawOutputs(study(), steps);
    const isTrained = byId("weights").value === "trained";
    byId("command-label").textContent = isTrained ? "The same on the command line:" : "The command line has the trained weights only:";
    byId("command").textContent = traceCommand(study(), network.seed, [...symbols(), ...cues()]);
    showStep();
  }

  function followLength() {
    const length = symbols().length, attached = allTyped().slice(length).join("");
    if (study().task !== "recall" || !length) return;
    if (attached) typedCues = [attached, length];
    byId("cues").value = fittedCues(...(typedCues ?? [study().cues.at(-1), 1]), length);
  }

  function showStudy() {
    const { networks, task, sample, activation, glossary } = study(), seed = byId("seed").value;
    byId("seed").replaceChildren(...networks.map((each) => new Option(`seed ${each.seed}, ${ENDINGS[each.status]}`, each.seed)));
    choose("seed", seed);
    byId("weights").options[1].disabled = !networks[0].untrained;
    if (!networks[0].untrained) byId("weights").value = "trained";
    const isSample = shown?.study.sample === byId("string").value;
    if (!shown || isSample || problemWith(study(), symbols(), [])) byId("string").value = typed.get(study()) ?? sample;
    byId("cue-field").hidden = task !== "recall";
    byId("glossary").textContent = glossary;
    // A grid cell's label may be longer than the menu is wide.
    byId("study-label").textContent = study().label === study().name ? "" : study().label;
    byId("coded").hidden = !study().output_codes;
    followLength();
    byId("vocabulary").replaceChildren();
    for (const symbol of typeable(study())) add(byId("vocabulary"), "button", { type: "button" }, symbol);
    byId("hidden-scale").textContent = `One row a hidden unit${study().architecture === "lstm" ? ", and below them their cells" : ""}, one column a step. ` +
      (activation === "tanh" ? "Orange is −1, blank is 0 and blue is 1." : "Blank is 0 and blue is 1.");
  }

  // The view is in the query, which links within the page leave alone.
  function address() {
    const fields = FIELDS.filter((id) => id !== "cues" || study().task === "recall");
    return new URL(`?${new URLSearchParams(fields.map((id) => [id, byId(id).value]))}${location.hash}`, location.href);
  }

  function writeAddress() {
    addressTimer ??= setTimeout(() => {
      addressTimer = null;
      history.replaceState(history.state, "", address());
    }, ADDRESS_DELAY);
  }

  async function copyLink() {
    const link = Object.assign(address(), { hash: "explorer" }).href;
    const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
    byId("copied").textContent = isCopied ? "Copied." : `Copy this: ${link}`;
  }

  function readAddress(query) {
    const view = new URLSearchParams(query);
    if (!view.has("study")) return;
    if (!location.hash && isFirstVisit()) byId("explorer").scrollIntoView();
    choose("study", view.get("study"));
    showStudy();
    for (const id of ["seed", "weights"]) choose(id, view.get(id));
    const lacking = ["study", "seed"].find((id) => view.has(id) && view.get(id) !== byId(id).value);
    byId("string").value = view.get("string") ?? byId("string").value;
    followLength();
    byId("cues").value = view.get("cues") ?? byId("cues").value;
    if (view.has("cues")) keepCues();
    run();
    byId("step").value = view.get("step") ?? byId("step").max;
    showStep();
    if (lacking) byId("problem").textContent = `This page lacks the ${lacking} ${view.get(lacking)} that the link names.`;
  }

  function keepCues() {
    typedCues = [cues().join(""), symbols().length];
  }

  function on(id, event, ...actions) {
    byId(id).addEventListener(event, (happened) => [...actions, writeAddress].forEach((act) => act(happened)));
  }

  function appendSymbol({ target }) {
    if (!target.matches("button")) return;
    const text = byId("string").value;
    byId("string").value = (hasWords(study().inputs) ? `${text.trim()} ` : text).concat(target.textContent).trimStart();
  }

  function goToStep({ target }) {
    byId("step").value = target.dataset.step ?? byId("step").value;
  }

  byId("study").replaceChildren(...studies.map((each) => new Option(each.label, each.name)));
  on("study", "change", showStudy, run);
  on("seed", "change", run);
  on("weights", "change", run);
  on("string", "input", followLength, run);
  on("cues", "input", keepCues, run);
  on("step", "input", showStep);
  on("vocabulary", "click", appendSymbol, followLength, run);
  on("answers", "click", goToStep, showStep);
  byId("copy-link").addEventListener("click", copyLink);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", showStep);
  showStudy();
  run();
  readAddress(location.search);
}

if (studies.length) startExplorer();
