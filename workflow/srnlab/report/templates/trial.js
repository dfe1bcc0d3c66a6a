// Turning what was typed into one trial: the inputs with their task's markers, and the targets.
// ExplorerGuide, in srnlab/display.py, describes the tasks. `srnlab trace` must give the same steps.

const MOST_STEPS = 200, LONGEST_ANSWER = 100;
const CUES = ["F", "B"];

const typeable = (study) =>
  study.inputs.filter((s) => (study.task === "recall" ? !CUES.includes(s) : !markers.includes(s) || s === signs.unknown));

const asText = (study, symbols) => symbols.join(hasWords(study.inputs) ? " " : "");

const unknownAmong = (study, symbols) => [...new Set(symbols)].filter((symbol) => !study.inputs.includes(symbol));

function problemWith(study, symbols, cues) {
  const known = study.task === "recall" ? typeable(study) : study.inputs;
  const strange = symbols.find((symbol) => !known.includes(symbol));
  if (strange !== undefined && !known.includes(signs.unknown)) return `“${strange}” is not an input of this network.`;
  if (cues.some((cue) => !CUES.includes(cue))) return `A cue is ${CUES.join(" or ")}.`;
  if (symbols.length + cues.length > MOST_STEPS) return `Type at most ${MOST_STEPS} symbols.`;
  return symbols.length || ["classify", "transduce"].includes(study.task) ? "" : "Type at least one symbol.";
}

// Each end of the string has a cursor of its own. A cue past the other end has no target.
function recallTargets(symbols, cues) {
  const left = { F: [...symbols], B: symbols.toReversed() };
  return [...symbols.map(() => []), ...cues.map((cue) => left[cue].splice(0, 1))];
}

function cautionFor(study, symbols, cues) {
  const unknown = unknownAmong(study, symbols).map((symbol) => `“${symbol}”`);
  const replaced = unknown.length ? `The network has no unit for ${unknown.join(", ")}, and got ${signs.unknown}. ` : "";
  return (replaced + cautionForTask(study, symbols, cues)).trim();
}

function cautionForTask(study, symbols, cues) {
  if (study.warm_up.length) {
    return `This network was never reset, so before your input it reads this stretch of its corpus: ${asText(study, study.warm_up)}`;
  }
  if (study.task === "predict") return "";
  if (study.task !== "recall") {
    return Object.hasOwn(study.answers, symbols.join(" ")) ? "" : "This page has no target for this input.";
  }
  const unmet = cues.find((cue) => !study.cues.includes(cue));
  if (unmet) return `This network never met the cue ${unmet} in training.`;
  if (cues.length > symbols.length) return "This network never had more cues than symbols in training.";
  return new Set(cues).size > 1 && !study.switches ? "This network never met a change of cue in training." : "";
}

// Each step gets `targets`, the outputs that are right. It does not count if there are none,
// unless it `isExtra`: past the end of its target. `unsaid` is the rest of a target whose answer ended early.
function runTrial(study, arrays, symbols, cues) {
  const read = reader(study, arrays), key = symbols.join(" ");
  let inputs = symbols.map((symbol) => (study.inputs.includes(symbol) ? symbol : signs.unknown));
  let targets = Object.hasOwn(study.answers, key) ? study.answers[key] : [];
  if (study.task === "recall") {
    [inputs, targets] = [[...symbols, ...cues], recallTargets(symbols, cues)];
  } else if (study.task === "predict") {
    if (!study.warm_up.length && study.inputs.includes(signs.start) && inputs[0] !== signs.start) inputs.unshift(signs.start);
    targets = inputs.slice(1).map((next) => [next]);
  } else if (study.task === "classify" && !inputs.includes(signs.end)) {
    inputs.push(signs.end);
  }
  study.warm_up.forEach(read);
  const steps = inputs.map(read);
  if (study.task === "transduce" && !inputs.includes(signs.cue)) {
    // The answer ends where the network ends it.
    do steps.push(read(signs.cue));
    while (steps.at(-1).top !== signs.end && steps.length < inputs.length + LONGEST_ANSWER);
  }
  const hasAnswer = study.task === "transduce" && targets.length > 0;
  return {
    steps: steps.map((step, t) => ({ ...step, targets: targets[t] ?? [], isExtra: hasAnswer && t >= targets.length })),
    unsaid: hasAnswer ? targets.slice(steps.length) : [],
  };
}

// Keeps whole recalls whole when the string's length changes, and otherwise pads or cuts the cues.
function fittedCues(cues, oldLength, length) {
  if (length === oldLength) return cues;
  const recalls = oldLength ? cues.match(new RegExp(`.{1,${oldLength}}`, "g")) ?? [] : [];
  const areWhole = recalls.length && recalls.every((recall) => recall === recall[0].repeat(oldLength));
  if (areWhole) return recalls.map((recall) => recall[0].repeat(length)).join("");
  return cues.slice(0, length).padEnd(length, cues.at(-1) ?? CUES[0]);
}

function traceCommand(study, seed, inputs) {
  const quoted = (text) => (/^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
  const text = asText(study, inputs);
  const words = ["srnlab trace", quoted(study.name), `--seed ${seed}`, study.trace_flags, text[0] === "-" && "--", quoted(text)];
  return words.filter(Boolean).join(" ");
}
