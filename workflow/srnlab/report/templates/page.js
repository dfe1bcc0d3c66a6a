// Links that open what they lead to, the dialog for figures, and the scorecard's filter.
// Everything that a user named or typed reaches the page through textContent only.

const byId = (id) => document.getElementById(id);
const every = (selector, parent = document) => [...parent.querySelectorAll(selector)];

function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

// The class only hides on screen, so a printout has every claim.
function filterClaims() {
  const words = byId("filter-words").value.toLowerCase().split(/\s+(?!\d)/); // “figure 9” is one
  const verdict = byId("filter-verdict").value, claims = every(".claim");
  for (const claim of claims) {
    const parts = [claim.parentElement.querySelector("h4"), ...every(".statement, .measure", claim)];
    const text = [claim.id, ...parts.map((part) => part.textContent)].join(" ").toLowerCase();
    const hasVerdict = !verdict || claim.querySelector(`.${verdict}`);
    claim.classList.toggle("filtered", !(hasVerdict && words.every((word) => text.includes(word))));
  }
  for (const group of every("#scorecard .group:has(.claim)")) {
    group.classList.toggle("filtered", !group.querySelector(".claim:not(.filtered)"));
  }
  byId("filter-count").textContent = `${every(".claim:not(.filtered)").length} of ${claims.length} claims`;
}

// Opens the way to a link's target. The browser then scrolls there.
function reveal(address) {
  const target = byId(address.slice(1));
  if (target?.closest(".filtered")) {
    byId("filter-words").value = byId("filter-verdict").value = "";
    filterClaims();
  }
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

const isFirstVisit = () => performance.getEntriesByType("navigation")[0]?.type === "navigate";

let enlargedFrom = null; // the button that had the keyboard's focus

function enlarge(picture) {
  const figure = picture.closest("figure"), { src, alt } = picture.querySelector("img");
  const readings = every(".picture", figure).filter((each) => each.dataset.reading);
  byId("enlarged-title").textContent = figure.querySelector(".title").textContent;
  Object.assign(byId("enlarged-picture"), { src, alt });
  Object.assign(byId("enlarged-save"), { href: src, download: picture.dataset.file });
  byId("enlarged-readings").replaceChildren();
  for (const each of readings) {
    const attributes = { type: "button", "aria-pressed": each === picture };
    const button = add(byId("enlarged-readings"), "button", attributes, each.dataset.reading);
    button.addEventListener("click", () => enlarge(each));
  }
  if (byId("enlarged").open) byId("enlarged").querySelector("[aria-pressed=true]").focus();
  else {
    enlargedFrom = picture.querySelector("button");
    byId("enlarged").showModal();
    history.pushState("enlarged", ""); // so that Back closes it
  }
}
addEventListener("popstate", ({ state }) => {
  byId("enlarged").close();
  // Back to an address with a # would take the view and the focus to that heading, however far the reader had read on.
  requestAnimationFrame(() => {
    if (state?.place !== undefined) scrollTo(0, state.place);
    enlargedFrom?.focus({ preventScroll: true });
    enlargedFrom = null;
  });
});
byId("enlarged").addEventListener("close", () => history.state === "enlarged" && history.back());

// A page that is opened from disk can only learn whether a file is there by loading it as a picture.
function sizeOf(address) {
  return new Promise((resolve) => {
    const probe = new Image();
    probe.onload = () => resolve(`${probe.naturalWidth}x${probe.naturalHeight}`);
    probe.onerror = () => resolve(null);
    probe.src = `${address}?${Date.now()}`; // or the browser would remember an earlier answer
  });
}

// The mark's size names the build that the files belong to. Figures may also be sent without it.
async function followIfThere(link) {
  const isFigure = link.href.endsWith(".pdf"), mark = await sizeOf("../data/present.svg");
  const isReplaced = mark !== null && mark !== document.body.dataset.mark;
  const isThere = isFigure ? await sizeOf(link.href.replace(/pdf$/, "png")) : mark;
  if (isThere && !isReplaced) return location.assign(link.href);
  if (link.nextElementSibling?.matches(".absent")) return;
  const cause = isReplaced ? "a later run has replaced the files of its build" : "it was sent without its folders, or a later run has changed them";
  const advice = isFigure ? "Enlarge the figure to save it." : "The command under “Rerun and cite” makes it again.";
  link.after(add(link.parentElement, "span", { class: "absent", role: "status" }, `This file did not come with the page: ${cause}. ${advice}`));
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("main a, nav a, .picture button")) history.replaceState({ place: scrollY }, "");
  if (target.closest("a.file") && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    return followIfThere(target.closest("a"));
  }
  if (target.closest("a[href^='#']")) reveal(target.closest("a").hash);
  else if (target.closest(".picture button")) enlarge(target.closest(".picture"));
  else if (target === byId("enlarged")) target.close();
});
reveal(location.hash);

if (byId("filter")) {
  byId("filter").hidden = false;
  byId("filter").addEventListener("input", filterClaims);
  filterClaims();
}

const tableSizes = new ResizeObserver((changes) => {
  const frames = changes.map(({ target }) => target.closest(".scroll"));
  // The hint changes the frame's size, which must not happen while sizes are being reported.
  requestAnimationFrame(() => frames.forEach((frame) => frame.classList.toggle("overflows", frame.scrollWidth > frame.clientWidth + 1)));
});
for (const table of every(".scroll > table")) [table, table.parentElement].forEach((part) => tableSizes.observe(part));

let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = every("details.printed:not([open])");
  for (const fold of openedForPrint) fold.open = true;
});
addEventListener("afterprint", () => openedForPrint.forEach((fold) => (fold.open = false)));
