// The report reads in full without this script, which adds the search and the evidence panel.
// It only moves and copies elements that are already there, and never turns text into markup.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const listed = (text) => (text ? text.split(" ") : []);
const marks = all("#picture > g");

function copyOf(element) {
  const copy = element.cloneNode(true);
  copy.removeAttribute("id");
  copy.hidden = false;
  for (const button of all("button", copy)) button.remove();
  return copy;
}

function buttonFor(mark) {
  const button = document.createElement("button");
  button.dataset.show = mark.id;
  button.textContent = mark.querySelector("title").textContent;
  return button;
}

function setUpPicture(picture, panel) {
  const hint = [...panel.children];
  const is = (mark, kind) => mark.classList.contains(kind);
  const overlap = (one, other, key) => listed(one.dataset[key]).some((id) => listed(other.dataset[key]).includes(id));
  const betweenPeople = (mark) => listed(mark.dataset.people).length > 1;
  let chosen = null;

  // What a mark leads to: a person's lines to others and pages, a page's lines and islands, a line's two ends.
  function neighbours(mark) {
    const sharing = (kind, key) => marks.filter((other) => is(other, kind) && overlap(mark, other, key));
    if (is(mark, "island")) return [...sharing("line", "people").filter(betweenPeople), ...sharing("dot", "people")];
    if (is(mark, "line")) return [...sharing("dot", "pages"), ...sharing("island", "people")];
    const islands = sharing("dot", "pages").map((dot) => byId(`island-${dot.dataset.people}`));
    return [...sharing("line", "pages"), ...islands];
  }

  function evidence(mark) {
    if (is(mark, "line")) return [copyOf(byId(`evidence-${mark.id}`))];
    const card = byId(`person-${mark.dataset.people}`);
    if (is(mark, "island")) return [copyOf(card.querySelector(".profile"))];
    const page = copyOf(card.querySelector(`[data-page="${mark.dataset.pages}"]`));
    page.open = true;
    return [copyOf(card.querySelector("h3")), page];
  }

  function choose(mark) {
    chosen = mark;
    const next = mark ? neighbours(mark) : [];
    const people = new Set([mark ?? [], next].flat().flatMap((other) => listed(other.dataset.people)));
    for (const other of marks) {
      const within = !betweenPeople(other) && people.has(other.dataset.people);
      other.classList.toggle("related", other === mark || within || next.includes(other));
      other.classList.toggle("chosen", other === mark);
    }
    picture.classList.toggle("choosing", Boolean(mark));
    panel.classList.toggle("filled", Boolean(mark));
    panel.replaceChildren(...(mark ? [close, ...evidence(mark), ...next.map(buttonFor)] : hint));
    panel.scrollTop = 0;
  }

  function reveal(mark) {
    choose(mark);
    mark.scrollIntoView({ block: "center", inline: "nearest" });
  }

  const close = Object.assign(document.createElement("button"), { className: "close", textContent: "Close" });
  close.addEventListener("click", () => choose(null));
  picture.addEventListener("click", (event) => choose(event.target.closest("#picture > g")));
  picture.addEventListener("keydown", (event) => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const from = chosen ? marks.indexOf(chosen) : Math.min(-step, 0);
    reveal(marks.at((from + step) % marks.length));
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && choose(null));
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-show]");
    if (!button) return;
    reveal(byId(button.dataset.show));
    panel.focus({ preventScroll: true });
  });
  byId("zoom").addEventListener("click", (event) => {
    event.target.setAttribute("aria-pressed", picture.parentElement.classList.toggle("enlarged"));
  });
}

function setUpSearch(input, found) {
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const textOf = (element) => fold(copyOf(element).textContent); // The copy has no buttons.
  const cards = all(".card").map((card) => ({
    card,
    profile: textOf(card.querySelector(".profile")),
    pages: all(".page", card).map((page) => ({ page, text: textOf(page) })),
  }));
  const entries = all(".entry").map((entry) => ({ entry, text: textOf(entry) }));
  const opened = [];

  function open(details) {
    if (!details || details.open) return;
    details.open = true;
    opened.push(details);
  }

  // A person matches if every word is somewhere on the card. Words beyond the profile narrow down the pages.
  function filterCard({ card, profile, pages }, words) {
    const rest = words.filter((word) => !profile.includes(word));
    card.hidden = !rest.every((word) => pages.some(({ text }) => text.includes(word)));
    const withAll = pages.filter(({ text }) => rest.every((word) => text.includes(word)));
    const hits = withAll.length ? withAll : pages.filter(({ text }) => rest.some((word) => text.includes(word)));
    for (const row of pages) {
      row.page.hidden = card.hidden || !hits.includes(row);
      byId(`dot-${card.dataset.person}-${row.page.dataset.page}`)?.classList.toggle("unmatched", row.page.hidden);
      if (rest.length && !row.page.hidden) open(row.page.closest(".more"));
    }
    if (words.length && !card.hidden) open(card.closest("details"));
    if (rest.length && !card.hidden && hits.length === 1) open(hits[0].page);
  }

  function search() {
    const words = fold(input.value).split(/\s+/).filter(Boolean);
    for (const details of opened.splice(0)) details.open = false;
    for (const card of cards) filterCard(card, words);
    for (const { entry, text } of entries) {
      entry.hidden = !words.every((word) => text.includes(word));
      if (words.length && !entry.hidden) open(entry.closest(".more:not(#lines)"));
    }
    for (const mark of all("#picture > :not(.dot)")) {
      mark.classList.toggle("unmatched", listed(mark.dataset.people).some((id) => byId(`person-${id}`).hidden));
    }
    const people = cards.filter(({ card }) => !card.hidden).length;
    found.textContent = words.length ? `${people} of ${cards.length} ${cards.length === 1 ? "person" : "people"}` : "";
    byId("nobody")?.toggleAttribute("hidden", people > 0);
  }

  input.addEventListener("input", search);
}

// Paper cannot be clicked, so everything but the long list of lines is unfolded for it.
function setUpPrinting() {
  let unfolded = [];
  addEventListener("beforeprint", () => {
    unfolded = all("details:not([open], #lines)");
    for (const details of unfolded) details.open = true;
  });
  addEventListener("afterprint", () => {
    for (const details of unfolded) details.open = false;
  });
}

document.documentElement.classList.add("scripted");
if (byId("picture")) setUpPicture(byId("picture"), byId("panel"));
setUpSearch(byId("search"), byId("found"));
setUpPrinting();
