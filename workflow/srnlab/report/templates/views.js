// Drawing one trial in the explorer.

const BLUE = "40, 140, 210", ORANGE = "220, 105, 20";
const TOP_OUTPUTS = 5, MOST_COLUMNS = 60;

const shade = (value) => `rgba(${value < 0 ? ORANGE : BLUE}, ${Math.min(1, Math.abs(value))})`;
const byActivity = (values) => [...values.keys()].sort((a, b) => values[b] - values[a]);

// Even a perfect network cannot foresee every next symbol, so a miss there is no mistake.
function markOf(study, step) {
  if (step.isExtra) return "wrong";
  if (!step.targets.length) return "unscored";
  if (step.targets.includes(step.top)) return "right";
  return study.task === "predict" ? "unforeseen" : "wrong";
}

function timeOf(t, now) {
  if (t === now) return "now";
  return t < now ? "earlier" : "later";
}

// Scrolls a wide view sideways, and never the page.
function bringIntoView(view, x) {
  const { scrollLeft, clientWidth } = view.parentElement;
  if (x < scrollLeft + 40 || x > scrollLeft + clientWidth - 40) view.parentElement.scrollLeft = x - clientWidth / 2;
}

function drawAnswers(study, steps, unsaid, now) {
  const table = byId("answers");
  const rows = {
    Step: (_, t) => t + 1,
    Input: (step) => step.symbol,
    Target: (step) => step.targets.join(" | ") || "–",
    Output: (step) => step.top + (markOf(study, step) === "wrong" ? " ✗" : ""),
  };
  table.replaceChildren();
  for (const [name, text] of Object.entries(rows)) {
    const row = add(table, "tr");
    add(row, "th", {}, name);
    steps.forEach((step, t) => {
      const cell = add(row, "td", { "data-step": t + 1 }, text(step, t));
      if (name === "Output") cell.classList.add(markOf(study, step));
      cell.classList.toggle("now", t === now);
    });
    for (const targets of unsaid) {
      add(row, "td", name === "Output" ? { class: "wrong" } : {}, { Target: targets.join(" | "), Output: "– ✗" }[name]);
    }
  }
  bringIntoView(table, table.querySelector(".now").offsetLeft);
  const scored = steps.filter((step) => markOf(study, step) !== "unscored"), right = scored.filter((s) => markOf(study, s) === "right");
  byId("score").textContent = study.task === "predict"
    ? `The most active output is the next symbol (bold) at ${right.length} of ${scored.length} steps. Where several symbols can follow, no network can always name the one that does.`
    : `${right.length} of ${scored.length + unsaid.length} outputs are right. Grey ones do not count.${unsaid.length ? " The network ended its answer early." : ""}`;
}

function drawTop(study, step) {
  byId("top").replaceChildren();
  for (const unit of byActivity(step.output).slice(0, TOP_OUTPUTS)) {
    const value = step.output[unit], item = add(byId("top"), "li");
    add(item, "span", {}, study.outputs[unit]);
    add(item, "meter", { value: study.output_codes ? Math.exp(value) : value });
    add(item, "span", {}, value.toFixed(2));
  }
}

function drawHidden(steps, now) {
  const canvas = byId("hidden"), units = steps[0].state.length, height = 260, labels = 16;
  const width = Math.max(16, Math.min(48, Math.floor(canvas.parentElement.clientWidth / steps.length)));
  const row = (height - labels) / units, ink = getComputedStyle(canvas).color;
  Object.assign(canvas, { width: 2 * width * steps.length, height: 2 * height });
  Object.assign(canvas.style, { width: `${width * steps.length}px`, height: `${height}px` });
  const pen = canvas.getContext("2d");
  pen.scale(2, 2);
  Object.assign(pen, { font: "11px sans-serif", textAlign: "center", lineWidth: 2, strokeStyle: ink });
  steps.forEach((step, t) => {
    step.state.forEach((value, unit) => {
      pen.fillStyle = shade(value);
      pen.fillRect(t * width, unit * row, width, row);
    });
    pen.fillStyle = ink;
    pen.fillText(t + 1, (t + 0.5) * width, height - 3);
  });
  pen.strokeRect(now * width + 1, 1, width - 2, height - labels - 2);
  bringIntoView(canvas, (now + 0.5) * width);
}

function drawPath(steps, points, now) {
  const svg = byId("path");
  const [x, y] = [0, 1].map((k) => points.map((point) => point[k]));
  const span = (values) => Math.max(...values) - Math.min(...values);
  const middle = (values) => (Math.max(...values) + Math.min(...values)) / 2;
  const scale = 1 / Math.max(span(x) / 230, span(y) / 180, 1e-9);
  const places = points.map((p) => [140 + (p[0] - middle(x)) * scale, 115 - (p[1] - middle(y)) * scale]);
  svg.replaceChildren();
  add(svg, "polyline", { points: places.join(" "), class: "later" });
  add(svg, "polyline", { points: places.slice(0, now + 1).join(" "), class: "earlier" });
  places.forEach(([cx, cy], t) => {
    add(svg, "circle", { cx, cy, r: t === now ? 5 : 2.5, class: timeOf(t, now) });
  });
  // Steps near the current one are labelled first, and a label that would cover another is left out.
  const labelled = [];
  for (const t of [...places.keys()].sort((a, b) => Math.abs(a - now) - Math.abs(b - now))) {
    const text = `${t + 1}: ${steps[t].symbol}`, [left, top] = places[t], right = left + 6.5 * text.length;
    if (labelled.some((other) => Math.abs(other.top - top) < 13 && other.left < right && left < other.right)) continue;
    labelled.push({ left, right, top });
    add(svg, "text", { x: left + 5, y: top - 5, class: timeOf(t, now) }, text);
  }
}

function drawOutputs(study, steps) {
  const table = byId("outputs"), peaks = study.outputs.map((_, unit) => largest(steps.map((s) => s.output[unit])));
  const units = byActivity(peaks).slice(0, MOST_COLUMNS);
  table.replaceChildren();
  const head = add(table, "tr");
  for (const name of ["Step", "Input", ...units.map((unit) => study.outputs[unit])]) add(head, "th", {}, name);
  steps.forEach((step, t) => {
    const row = add(table, "tr");
    for (const text of [t + 1, step.symbol]) add(row, "th", {}, text);
    for (const unit of units) {
      const value = step.output[unit], facts = { "data-step": t, "data-unit": unit, "data-value": value };
      add(row, "td", facts, value.toFixed(2)).style.background = shade(value / 2);
    }
  });
}
