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

function filterClaims() {
  const words = byId("filter-words").value.toLowerCase().split(/\s+/);
  const verdict = byId("filter-verdict").value, claims = every(".claim");
  for (const entry of every(".claim, .test")) {
    const heading = entry.parentElement.querySelector("h4").textContent, measure = entry.querySelector("p")?.textContent;
    const text = [entry.id, heading, entry.firstElementChild.textContent, measure?.split("Rule.")[0], entry.dataset.words].join(" ").toLowerCase();
    const hasVerdict = !verdict || entry.querySelector(`.${verdict}`);
    entry.hidden = !(hasVerdict && words.every((word) => text.includes(word)));
  }
  for (const group of every("#scorecard .group:has(.claim, .test)")) {
    group.hidden = !group.querySelector(":is(.claim, .test):not([hidden])");
  }
  const tests = every(".test:not([hidden])").length, shown = claims.filter((each) => !each.hidden).length;
  byId("filter-count").textContent = `${shown} of ${claims.length} claims${tests ? `, and ${tests} of our tests` : ""}`;
}

function reveal(address) {
  const target = byId(address.slice(1).split("?")[0]);
  if (!target) return;
  if (target.matches(".claim[hidden]")) {
    byId("filter-words").value = byId("filter-verdict").value = "";
    filterClaims();
  }
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  target.scrollIntoView();
}

function enlarge(picture) {
  const figure = picture.closest("figure"), { src, alt } = picture.querySelector("img");
  const readings = every(".picture", figure).filter((each) => each.dataset.reading);
  byId("enlarged-title").textContent = figure.querySelector(".title").textContent;
  Object.assign(byId("enlarged-picture"), { src, alt });
  Object.assign(byId("enlarged-save"), { href: src, download: `${figure.id.replace("figure.", "")}.${picture.dataset.reading}.webp`.replace("..", ".") });
  byId("enlarged-note").textContent = picture.querySelector(".note").textContent;
  byId("enlarged-readings").replaceChildren();
  for (const each of readings) {
    const attributes = { type: "button", "aria-pressed": each === picture };
    const button = add(byId("enlarged-readings"), "button", attributes, each.dataset.reading);
    button.addEventListener("click", () => enlarge(each));
  }
  if (byId("enlarged").open) byId("enlarged").querySelector("[aria-pressed=true]").focus();
  else {
    byId("enlarged").showModal();
    history.pushState("enlarged", ""); // so that Back closes it
  }
}
addEventListener("popstate", () => byId("enlarged").close());
byId("enlarged").addEventListener("close", () => history.state === "enlarged" && history.back());

// A page that is opened from disk can only learn whether a file is there by loading it as a picture.
function followIfThere(link) {
  const isFigure = link.href.endsWith(".pdf"), probe = new Image();
  probe.onload = () => location.assign(link.href);
  probe.onerror = () => {
    if (link.nextElementSibling?.matches(".absent")) return;
    const advice = isFigure ? "Enlarge the figure to save it." : "It is in the build's folder data.";
    link.after(add(link.parentElement, "span", { class: "absent", role: "status" }, `This file did not come with the page. ${advice}`));
  };
  probe.src = isFigure ? link.href.replace(/pdf$/, "png") : "../data/present.svg";
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("a.file") && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    return followIfThere(target.closest("a"));
  }
  // A link to the address that the page already has causes no hashchange.
  if (target.closest("a[href^='#']")) reveal(target.closest("a").hash);
  else if (target.closest(".picture button")) enlarge(target.closest(".picture"));
  else if (target === byId("enlarged")) target.close();
});
addEventListener("hashchange", () => reveal(location.hash));
addEventListener("load", () => reveal(location.hash));

if (byId("filter")) {
  byId("filter").hidden = false;
  byId("filter").addEventListener("input", filterClaims);
  filterClaims();
}

let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = every("details:not([open])");
  for (const fold of openedForPrint) fold.open = true;
});
addEventListener("afterprint", () => openedForPrint.forEach((fold) => (fold.open = false)));
