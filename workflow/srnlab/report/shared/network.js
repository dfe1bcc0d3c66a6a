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
  text = text.normalize("NFC");
  if (hasWords(alphabet)) return text.split(/\s+/).filter(Boolean);
  const known = markers.filter((marker) => alphabet.includes(marker)).map((marker) => ` ?${marker} ?`);
  const found = text.match(new RegExp([...known, "[\\S ]"].join("|"), "gu")) ?? [];
  return found.filter((s) => s !== " " || alphabet.includes(signs.space)).map((s) => s.trim() || signs.space);
}

// Gives a function that takes each next symbol, and gives the state and the outputs after it.
function reader(study, arrays) {
  const net = Object.fromEntries(Object.entries(arrays).map(([name, text]) => [name, unpack(text)]));
  const units = net.b_hidden.length, inputUnits = net.w_input.length / units;
  let state = net.initial_state;
  return (symbol) => {
    const input = study.inputs.indexOf(symbol), code = study.input_codes?.[input];
    const outside = (i) => (code ? dot(net.w_input, code, i * inputUnits) : net.w_input[i * inputUnits + input]);
    state = SQUASH[study.activation](net.b_hidden.map((bias, i) => bias + outside(i) + dot(net.w_recurrent, state, i * units)));
    const active = SQUASH[study.output_activation](net.b_output.map((bias, k) => bias + dot(net.w_output, state, k * units)));
    const nearness = (wanted) => -sum(wanted.map((value, k) => (value - active[k]) ** 2));
    const output = study.output_codes?.map(nearness) ?? active;
    return { symbol, state, output, top: study.outputs[output.indexOf(largest(output))] };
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
