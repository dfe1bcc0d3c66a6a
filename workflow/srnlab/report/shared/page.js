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
  for (const claim of claims) {
    const text = `${claim.id} ${claim.querySelector(".statement").textContent}`.toLowerCase();
    const hasVerdict = !verdict || claim.querySelector(`.${verdict}`);
    claim.hidden = !(hasVerdict && words.every((word) => text.includes(word)));
  }
  for (const group of every("#scorecard .group:has(.claim)")) {
    group.hidden = !group.querySelector(".claim:not([hidden])");
  }
  byId("filter-count").textContent = `${claims.filter((c) => !c.hidden).length} of ${claims.length} claims`;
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
  byId("enlarged-note").textContent = picture.querySelector(".note").textContent;
  byId("enlarged-readings").replaceChildren();
  for (const each of readings) {
    const attributes = { type: "button", "aria-pressed": each === picture };
    const button = add(byId("enlarged-readings"), "button", attributes, each.dataset.reading);
    button.addEventListener("click", () => enlarge(each));
  }
  if (byId("enlarged").open) byId("enlarged").querySelector("[aria-pressed=true]").focus();
  else byId("enlarged").showModal();
}

document.addEventListener("click", ({ target }) => {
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
