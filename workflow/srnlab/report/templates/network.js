// Running a stored network, as srnlab's Network does.

const { signs, markers, studies } = JSON.parse(byId("networks").textContent);

const sum = (values) => values.reduce((total, value) => total + value, 0);
const dot = (a, b, offset = 0) => b.reduce((total, value, j) => total + a[offset + j] * value, 0);
const largest = (values) => values.reduce((best, value) => Math.max(best, value), -Infinity);

const SQUASH = {
  tanh: (drives) => drives.map(Math.tanh),
  logistic: (drives) => drives.map((x) => 0.5 + 0.5 * Math.tanh(0.5 * x)),
  linear: (drives) => drives,
  softmax(drives) {
    const peak = largest(drives), odds = drives.map((x) => Math.exp(x - peak)), total = sum(odds);
    return odds.map((x) => x / total);
  },
};

function unpack(text) {
  const bytes = new DataView(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)).buffer);
  return Array.from({ length: bytes.byteLength / 4 }, (_, i) => bytes.getFloat32(4 * i, true));
}

const hasWords = (alphabet) => alphabet.some((s) => [...s].length > 1 && !markers.includes(s));

// The same rule as srnlab's split_symbols.
function splitSymbols(text, alphabet) {
  text = text.normalize("NFC").replace(/[\ufeff\u200b\u200e\u200f\x1a]/g, "");
  if (hasWords(alphabet)) return text.split(/\s+/).filter(Boolean);
  const known = markers.filter((marker) => alphabet.includes(marker)).map((marker) => ` ?${marker} ?`);
  const found = text.match(new RegExp([...known, "[\\S ]"].join("|"), "gu")) ?? [];
  return found.filter((s) => s !== " " || alphabet.includes(signs.space)).map((s) => s.trim() || signs.space);
}

// Each gives the next state from its gates' net input: from the symbol, and from the hidden units.
const STEPS = {
  srn: (outside, inside, _, activation) => SQUASH[activation](outside.map((x, i) => x + inside[i])),
  gru(outside, inside, state) {
    const n = state.length, gates = SQUASH.logistic(outside.map((x, i) => x + inside[i]));
    return state.map((old, i) => (1 - gates[n + i]) * Math.tanh(outside[2 * n + i] + gates[i] * inside[2 * n + i]) + gates[n + i] * old);
  },
  lstm(outside, inside, state) {
    const n = state.length / 2, drives = outside.map((x, i) => x + inside[i]), gates = SQUASH.logistic(drives);
    const cells = state.slice(n).map((old, i) => gates[n + i] * old + gates[i] * Math.tanh(drives[2 * n + i]));
    return [...cells.map((cell, i) => gates[3 * n + i] * Math.tanh(cell)), ...cells];
  },
};

// Gives a function that takes each next symbol, and gives the state and the outputs after it.
function reader(study, arrays) {
  const net = Object.fromEntries(Object.entries(arrays).map(([name, text]) => [name, unpack(text)]));
  const rows = net.b_hidden.length, units = net.w_recurrent.length / rows, inputUnits = net.w_input.length / rows;
  let state = net.initial_state.slice(0, study.architecture === "lstm" ? 2 * units : units), answer = -1;
  return (symbol) => {
    const input = study.inputs.indexOf(symbol), code = study.input_codes?.[input];
    const heard = (i) => (answer < 0 ? 0 : net.w_feedback[i * study.outputs.length + answer]);
    const outside = net.b_hidden.map((bias, i) => bias + heard(i) + (code ? dot(net.w_input, code, i * inputUnits) : net.w_input[i * inputUnits + input]));
    const before = state.slice(0, units), inside = outside.map((_, i) => (net.b_recurrent?.[i] ?? 0) + dot(net.w_recurrent, before, i * units));
    state = STEPS[study.architecture](outside, inside, state, study.activation);
    const hidden = state.slice(0, units);
    const active = SQUASH[study.output_activation](net.b_output.map((bias, k) => bias + dot(net.w_output, hidden, k * units)));
    const nearness = (wanted) => -sum(wanted.map((value, k) => (value - active[k]) ** 2));
    const output = study.output_codes?.map(nearness) ?? active;
    const top = output.indexOf(largest(output));
    answer = study.heard_after.includes(symbol) ? top : -1;
    return { symbol, state, output, top: study.outputs[top] };
  };
}

// Scores on the two leading principal components, by power iteration.
function principalPlane(states) {
  const mean = states[0].map((_, j) => sum(states.map((s) => s[j])) / states.length);
  let rest = states.map((s) => s.map((value, j) => value - mean[j]));
  const scores = [0, 1].map(() => {
    let axis = mean.map((_, j) => Math.sin(j + 1));
    for (let round = 0; round < 100; round++) {
      const along = rest.map((s) => dot(s, axis));
      axis = axis.map((_, j) => rest.reduce((total, s, t) => total + along[t] * s[j], 0));
      const length = Math.hypot(...axis) || 1;
      axis = axis.map((value) => value / length);
    }
    const along = rest.map((s) => dot(s, axis));
    rest = rest.map((s, t) => s.map((value, j) => value - along[t] * axis[j]));
    return along;
  });
  return states.map((_, t) => [scores[0][t], scores[1][t]]);
}
