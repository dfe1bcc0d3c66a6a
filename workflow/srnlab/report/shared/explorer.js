// The explorer's fields, and the address that keeps their values.

function startExplorer() {
  const FIELDS = ["study", "seed", "weights", "string", "cues", "step"];
  const typed = new Map(); // each study's last input, for when the next study cannot read it
  let shown = null, cuedLength = 0, hasOwnCues = false;
  const study = () => studies.find((each) => each.name === byId("study").value);
  const symbols = () => splitSymbols(byId("string").value, study().inputs);
  const cues = () => (study().task === "recall" ? [...byId("cues").value.toUpperCase().replace(/\s/g, "")] : []);

  function choose(id, value) {
    if ([...byId(id).options].some((option) => option.value === value && !option.disabled)) byId(id).value = value;
  }

  function showStep() {
    if (!shown) return;
    const { steps, points } = shown, now = byId("step").value - 1, step = steps[now];
    byId("step-label").textContent = `Step ${now + 1} of ${steps.length}: input ${step.symbol}, most active output ${step.top}`;
    drawAnswers(steps, now);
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
    const steps = runTrial(study(), network[byId("weights").value], symbols(), cues());
    const isSameLength = steps.length === shown?.steps.length;
    shown = { study: study(), steps, points: principalPlane(steps.map((step) => step.state)) };
    typed.set(study(), byId("string").value);
    byId("caution").textContent = cautionFor(study(), symbols(), cues());
    Object.assign(byId("step"), { max: steps.length, value: isSameLength ? byId("step").value : steps.length });
    drawOutputs(study(), steps);
    showStep();
  }

  function followLength() {
    const length = symbols().length;
    if (study().task !== "recall" || !length) return;
    if (length !== cuedLength) byId("cues").value = fittedCues(cues().join(""), cuedLength, length);
    cuedLength = length;
  }

  function showStudy() {
    const { networks, task, sample, activation } = study(), seed = byId("seed").value;
    byId("seed").replaceChildren(...networks.map((each) => new Option(`seed ${each.seed}, ${each.status}`, each.seed)));
    choose("seed", seed);
    byId("weights").options[1].disabled = !networks[0].untrained;
    if (!networks[0].untrained) byId("weights").value = "trained";
    const isSample = shown?.study.sample === byId("string").value;
    if (!shown || isSample || problemWith(study(), symbols(), [])) byId("string").value = typed.get(study()) ?? sample;
    byId("cue-field").hidden = task !== "recall";
    if (task === "recall" && !hasOwnCues) [byId("cues").value, cuedLength] = [study().cues.at(-1), 1];
    followLength();
    byId("vocabulary").replaceChildren();
    for (const symbol of typeable(study())) add(byId("vocabulary"), "button", { type: "button" }, symbol);
    byId("hidden-scale").textContent = "One row a hidden unit, one column a step. " +
      (activation === "tanh" ? "Orange is −1, blank is 0 and blue is 1." : "Blank is 0 and blue is 1.");
  }

  function writeAddress() {
    const fields = FIELDS.filter((id) => id !== "cues" || study().task === "recall");
    history.replaceState(null, "", `#explorer?${new URLSearchParams(fields.map((id) => [id, byId(id).value]))}`);
  }

  function readAddress() {
    if (!location.hash.startsWith("#explorer?")) return;
    const view = new URLSearchParams(location.hash.slice("#explorer?".length));
    choose("study", view.get("study"));
    showStudy();
    for (const id of ["seed", "weights"]) choose(id, view.get(id));
    const lacking = ["study", "seed"].find((id) => view.has(id) && view.get(id) !== byId(id).value);
    byId("string").value = view.get("string") ?? byId("string").value;
    followLength();
    byId("cues").value = view.get("cues") ?? byId("cues").value;
    hasOwnCues = view.has("cues");
    run();
    byId("step").value = view.get("step") ?? byId("step").max;
    showStep();
    if (lacking) byId("problem").textContent = `This page lacks the ${lacking} ${view.get(lacking)} that the link names.`;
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

  byId("study").replaceChildren(...studies.map((each) => new Option(each.name)));
  on("study", "change", showStudy, run);
  on("seed", "change", run);
  on("weights", "change", run);
  on("string", "input", followLength, run);
  on("cues", "input", () => (hasOwnCues = true), run);
  on("step", "input", showStep);
  on("vocabulary", "click", appendSymbol, followLength, run);
  on("answers", "click", goToStep, showStep);
  addEventListener("hashchange", readAddress);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", showStep);
  showStudy();
  run();
  readAddress();
}

if (studies.length) startExplorer();
