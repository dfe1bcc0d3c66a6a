"use strict";
// Everything that a user named or typed reaches the page through textContent only.

for (const picture of document.querySelectorAll(".picture")) {
  const enlarge = () => picture.parentElement.classList.toggle("large");
  picture.addEventListener("click", enlarge);
  picture.addEventListener("keydown", (event) => event.key === "Enter" && enlarge());
}

const byId = (id) => document.getElementById(id);
const { space, studies } = JSON.parse(byId("networks").textContent);
const MOST_STEPS = 200;
const BLUE = "0, 114, 178", ORANGE = "197, 83, 0";
const SQUASH = { tanh: Math.tanh, logistic: (x) => 0.5 + 0.5 * Math.tanh(0.5 * x), linear: (x) => x };

function unpack(text) {
  const bytes = new DataView(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)).buffer);
  return Array.from({ length: bytes.byteLength / 4 }, (_, i) => bytes.getFloat32(4 * i, true));
}

const dot = (a, b, offset = 0) => b.reduce((sum, value, j) => sum + a[offset + j] * value, 0);

// The same rule as srnlab's split_symbols.
function splitSymbols(text, alphabet) {
  text = text.normalize("NFC");
  if (alphabet.some((symbol) => [...symbol].length > 1)) return text.split(/\s+/).filter(Boolean);
  return [...text.replaceAll(" ", alphabet.includes(space) ? space : "").replace(/\s/g, "")];
}

function runNetwork(study, network, symbols) {
  const net = Object.fromEntries(Object.entries(network.arrays).map(([k, v]) => [k, unpack(v)]));
  const units = net.b_hidden.length;
  let state = net.initial_state;
  return symbols.map((symbol) => {
    const input = study.inputs.indexOf(symbol), before = state;
    state = net.b_hidden.map((bias, i) => SQUASH[study.activation](
      bias + net.w_input[i * study.inputs.length + input] + dot(net.w_recurrent, before, i * units)));
    const output = net.b_output.map((bias, k) => SQUASH[study.outputActivation](
      bias + dot(net.w_output, state, k * units)));
    return { symbol, state, output, top: study.outputs[output.indexOf(Math.max(...output))] };
  });
}

// Scores on the two leading components, by power iteration.
function principalPlane(states) {
  const mean = states[0].map((_, j) => states.reduce((sum, s) => sum + s[j], 0) / states.length);
  let rest = states.map((s) => s.map((value, j) => value - mean[j]));
  const scores = [0, 1].map(() => {
    let axis = mean.map((_, j) => Math.sin(j + 1));
    for (let round = 0; round < 100; round++) {
      const along = rest.map((s) => dot(s, axis));
      axis = axis.map((_, j) => rest.reduce((sum, s, t) => sum + along[t] * s[j], 0));
      const length = Math.hypot(...axis) || 1;
      axis = axis.map((value) => value / length);
    }
    const along = rest.map((s) => dot(s, axis));
    rest = rest.map((s, t) => s.map((value, j) => value - along[t] * axis[j]));
    return along;
  });
  return states.map((_, t) => [scores[0][t], scores[1][t]]);
}

function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

const shade = (value) => `rgba(${value < 0 ? ORANGE : BLUE}, ${Math.min(1, Math.abs(value))})`;

function drawHidden(steps, now) {
  const canvas = byId("hidden"), units = steps[0].state.length, height = 260, labels = 16;
  const width = Math.max(14, Math.min(40, Math.floor(canvas.parentElement.clientWidth / steps.length)));
  const row = (height - labels) / units;
  Object.assign(canvas, { width: 2 * width * steps.length, height: 2 * height });
  Object.assign(canvas.style, { width: `${width * steps.length}px`, height: `${height}px` });
  const pen = canvas.getContext("2d");
  pen.scale(2, 2);
  Object.assign(pen, { font: "10px sans-serif", textAlign: "center", lineWidth: 2 });
  steps.forEach((step, t) => {
    step.state.forEach((value, unit) => {
      pen.fillStyle = shade(value);
      pen.fillRect(t * width, unit * row, width, row);
    });
    pen.fillStyle = "#1d2126";
    pen.fillText(t + 1, (t + 0.5) * width, height - 3);
  });
  pen.strokeRect(now * width + 1, 1, width - 2, height - labels - 2);
}

function drawPath(steps, points, now) {
  const svg = byId("path");
  const [x, y] = [0, 1].map((k) => points.map((point) => point[k]));
  const span = (values) => Math.max(...values) - Math.min(...values);
  const middle = (values) => (Math.max(...values) + Math.min(...values)) / 2;
  const scale = 1 / Math.max(span(x) / 240, span(y) / 210, 1e-9);
  const places = points.map((p) => [150 + (p[0] - middle(x)) * scale, 135 - (p[1] - middle(y)) * scale]);
  svg.replaceChildren();
  add(svg, "polyline", { points: places.join(" "), fill: "none", stroke: "#dde1e6" });
  add(svg, "polyline", { points: places.slice(0, now + 1).join(" "), fill: "none", stroke: `rgb(${BLUE})` });
  places.forEach(([cx, cy], t) => {
    const fill = t === now ? `rgb(${ORANGE})` : t < now ? `rgb(${BLUE})` : "#aab1b9";
    add(svg, "circle", { cx, cy, r: t === now ? 5 : 2.5, fill });
    add(svg, "text", { x: cx + 5, y: cy - 5, fill }, `${t + 1}: ${steps[t].symbol}`);
  });
}

function fillOutputs(study, steps) {
  const table = byId("outputs");
  table.replaceChildren();
  const head = add(table, "tr");
  for (const name of ["Step", "Input", "Top", ...study.outputs]) add(head, "th", {}, name);
  steps.forEach((step, t) => {
    const row = add(table, "tr");
    for (const text of [t + 1, step.symbol, step.top]) add(row, "th", {}, text);
    for (const value of step.output) {
      add(row, "td", { "data-value": value }, value.toFixed(2)).style.background = shade(value / 2);
    }
  });
}

function startExplorer() {
  let steps = [], points = [];
  const study = () => studies[byId("study").value];

  function showStep() {
    const now = byId("step").value - 1, step = steps[now];
    byId("step-label").textContent =
      `Step ${now + 1} of ${steps.length}: input ${step.symbol}, most active output ${step.top}`;
    drawHidden(steps, now);
    drawPath(steps, points, now);
    [...byId("outputs").children].forEach((row, t) => row.classList.toggle("now", t === now + 1));
  }

  function run() {
    const { inputs, networks, sample } = study();
    const symbols = splitSymbols(byId("string").value, inputs);
    if (sample.cues) symbols.push(...byId("cues").value.toUpperCase().replace(/\s/g, ""));
    const strange = symbols.find((symbol) => !inputs.includes(symbol));
    const problem = strange !== undefined ? `“${strange}” is not an input. Use: ${inputs.join(" ")}`
      : !symbols.length || symbols.length > MOST_STEPS ? `Type from 1 to ${MOST_STEPS} symbols.` : "";
    byId("problem").textContent = problem;
    byId("run").hidden = Boolean(problem);
    if (problem) return;
    steps = runNetwork(study(), networks[byId("seed").value], symbols);
    points = principalPlane(steps.map((step) => step.state));
    fillOutputs(study(), steps);
    Object.assign(byId("step"), { max: steps.length, value: steps.length });
    showStep();
  }

  function chooseStudy() {
    const { networks, sample, activation } = study();
    byId("seed").replaceChildren(...networks.map((n, i) => new Option(`seed ${n.seed}, ${n.status}`, i)));
    byId("string").value = sample.string;
    byId("cues").value = sample.cues ?? "";
    byId("cue-field").hidden = !sample.cues;
    byId("hidden-scale").textContent = "One row a unit, one column a step. " +
      (activation === "tanh" ? "Orange is −1, white 0 and blue 1." : "White is 0 and blue 1.");
    run();
  }

  byId("study").replaceChildren(...studies.map((each, i) => new Option(each.name, i)));
  byId("study").addEventListener("change", chooseStudy);
  for (const id of ["seed", "string", "cues"]) byId(id).addEventListener("input", run);
  byId("step").addEventListener("input", showStep);
  chooseStudy();
}

if (studies.length) startExplorer();
