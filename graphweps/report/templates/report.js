// The report reads in full without this script, which adds the search, the evidence panel and "why apart?".
// It only moves and copies elements that are already there, and never turns text into markup. All listeners are on the
// document, so that the workbench can replace the view.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const listed = (text) => (text ? text.split(" ") : []);
const on = (type, selector, listener) =>
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) listener(element, event);
  });

function copyOf(element) {
  const copy = element.cloneNode(true);
  copy.hidden = false;
  for (const control of all("button, input", copy)) control.remove();
  for (const named of [copy, ...all("[id]", copy)]) named.removeAttribute("id");
  return copy;
}

function openCopyOfPage(card, number) {
  const row = card.querySelector(`[data-page="${number}"] .page`);
  return row ? [Object.assign(copyOf(row), { open: true })] : [];
}

// ---- The graph and its evidence

const marks = () => all("#picture > g");
const chosenMark = () => document.querySelector("#picture > .chosen");
const is = (mark, kind) => mark.classList.contains(kind);
const betweenPeople = (mark) => listed(mark.dataset.people).length > 1;

// What a mark leads to: a person's lines to others and pages, a page's lines and islands, a line's two ends.
function neighbours(mark) {
  const overlaps = (other, key) => listed(mark.dataset[key]).some((id) => listed(other.dataset[key]).includes(id));
  const sharing = (kind, key) => marks().filter((other) => is(other, kind) && overlaps(other, key));
  if (is(mark, "island")) return [...sharing("line", "people").filter(betweenPeople), ...sharing("dot", "people")];
  if (is(mark, "line")) return [...sharing("dot", "pages"), ...sharing("island", "people")];
  const islands = sharing("dot", "pages").map((dot) => byId(`island-${dot.dataset.people}`));
  return [...sharing("line", "pages"), ...islands];
}

function evidence(mark) {
  if (is(mark, "line")) return [copyOf(byId(`evidence-${mark.id}`))];
  const card = byId(`person-${mark.dataset.people}`);
  if (is(mark, "island")) return [copyOf(card.querySelector(".profile"))];
  return [copyOf(card.querySelector("h3")), ...openCopyOfPage(card, mark.dataset.pages)];
}

function buttonFor(mark) {
  const button = Object.assign(document.createElement("button"), { type: "button", dir: "auto" });
  button.dataset.show = mark.id;
  button.textContent = mark.querySelector("title").textContent;
  return button;
}

function choose(mark) {
  const next = mark ? neighbours(mark) : [];
  const people = new Set([mark ?? [], next].flat().flatMap((other) => listed(other.dataset.people)));
  for (const other of marks()) {
    const within = !betweenPeople(other) && people.has(other.dataset.people);
    other.classList.toggle("related", other === mark || within || next.includes(other));
    other.classList.toggle("chosen", other === mark);
  }
  const panel = byId("panel");
  const hadFocus = panel.contains(document.activeElement);
  byId("picture").classList.toggle("choosing", Boolean(mark));
  panel.classList.toggle("filled", Boolean(mark));
  byId("chosen").replaceChildren(...(mark ? [...evidence(mark), ...next.map(buttonFor)] : []));
  panel.scrollTop = 0;
  if (hadFocus) panel.focus({ preventScroll: true });
}

function reveal(mark) {
  choose(mark);
  mark.scrollIntoView({ block: "center", inline: "nearest" });
}

on("click", "#picture", (_, event) => choose(event.target.closest("#picture > g")));
on("click", "#panel .close", () => choose(null));
on("click", "#zoom", (button) => {
  button.setAttribute("aria-pressed", document.querySelector(".explorer figure").classList.toggle("enlarged"));
  (chosenMark() ?? marks()[0]).scrollIntoView({ block: "nearest", inline: "center" });
});
on("click", "[data-show]", (button) => {
  if (!byId(button.dataset.show)?.closest("#graph:not(.outdated)")) return;
  if (!button.closest("#panel")) {  // A jump from elsewhere in the report, from which Back returns.
    history.replaceState({ from: button.dataset.show }, "");
    history.pushState({ shown: button.dataset.show }, "", "#graph");
  }
  reveal(byId(button.dataset.show));
  byId("panel").focus({ preventScroll: true });
});
addEventListener("popstate", ({ state }) => {
  if (byId(state?.shown)) choose(byId(state.shown));
  all("#people [data-show]").find((button) => button.dataset.show === state?.from)?.focus({ preventScroll: true });
});
on("keydown", ".explorer", (_, event) => {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (!step || event.altKey || event.metaKey) return;
  event.preventDefault();
  const every = marks();
  const from = chosenMark() ? every.indexOf(chosenMark()) : Math.min(-step, 0);
  reveal(every.at((from + step) % every.length));
});
document.addEventListener("keydown", (event) => event.key === "Escape" && chosenMark() && choose(null));

// ---- Why two people are apart

// The sentence for a pair whose evidence the report has no room for. The people come in the order of the options.
function shortAnswer() {
  const [earlier, later] = all("#why select").map((select) => select.selectedIndex - 1).sort((a, b) => a - b);
  return byId(`obstacle-${byId("obstacles").dataset.digits.split(",")[later][earlier] ?? 0}`);
}

function askWhyApart() {
  const pair = all("#why select").map((select) => select.value);
  if (pair.includes("") || pair[0] === pair[1]) return byId("answer").replaceChildren();
  const gap = all(".gap").find((one) => pair.every((id) => listed(one.dataset.people).includes(id)));
  const sides = Object.assign(document.createElement("div"), { className: "sides" });
  for (const id of pair) {
    const card = byId(`person-${id}`);
    const side = Object.assign(document.createElement("div"), { className: card.className.replace("card", "side") });
    const page = gap ? listed(gap.dataset.pages)[listed(gap.dataset.people).indexOf(id)] : card.querySelector(".row").dataset.page;
    side.append(copyOf(card.querySelector(".profile")), ...openCopyOfPage(card, page));
    sides.append(side);
  }
  byId("answer").replaceChildren(copyOf(gap?.querySelector(".reason") ?? shortAnswer()), sides);
}

on("change", "#why select", () => byId("answer") && askWhyApart());

// ---- Search

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const wordsOf = (text) => fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
const folded = new WeakMap();
const openedBySearch = [];

// An element's words, each between spaces. Only what a page or a person says counts, and none of the report's wording.
function textOf(element) {
  if (!folded.has(element)) {
    const said = ".said, .title, .site, .url, blockquote";
    const parts = element.matches(said) ? [element] : all(said, element);
    folded.set(element, ` ${parts.map((part) => wordsOf(part.textContent).join(" ")).join(" | ")} `);
  }
  return folded.get(element);
}

// A query's terms. Each tests an element: by a person's id, a page's id, a phrase, or the start of a word.
function termsOf(query) {
  const ids = (element, key) => [element, ...all(`[data-${key}]`, element)].map((one) => fold(one.dataset[key] ?? ""));
  const known = { person: new Set(ids(document.body, "person")), id: new Set(ids(document.body, "id")) };
  const stopWords = new Set(wordsOf(byId("search").dataset.stopWords));
  const parts = fold(query).matchAll(/["“„«]([^"“”»]*)["“”»]?|\bpage\s+(\S+)|\S+/g);
  const terms = [...parts].flatMap(([whole, phrase, afterPage]) => {
    const byKey = (key, id) => [{ [key]: true, test: (element) => ids(element, key).includes(id) }];
    if (afterPage && (known.id.has(afterPage) || /^\d+$/.test(afterPage))) return byKey("id", afterPage);
    if (/^p\d+$/.test(whole) && known.person.has(whole)) return byKey("person", whole);
    const text = wordsOf(phrase ?? whole).join(" ");
    const exact = phrase !== undefined || /\d$/.test(text);
    const sought = UNSPACED.test(text) ? text : ` ${text}${exact ? " " : ""}`;
    const test = (element) => textOf(element).includes(sought) || (known.id.has(whole) && ids(element, "id").includes(whole));
    return text ? [{ test, minor: phrase === undefined && stopWords.has(text) }] : [];
  });
  return terms.some((term) => !term.minor) ? terms.filter((term) => !term.minor) : terms;
}

function unfold(element) {
  for (let details = element.closest("details"); details; details = details.parentElement.closest("details")) {
    if (!details.open) openedBySearch.push(Object.assign(details, { open: true }));
  }
}

// A person matches if every term is somewhere on the card. Terms that the profile lacks narrow down the pages.
function filterCard(card, terms) {
  const [profile, rows] = [card.querySelector(".profile"), all(".row", card)];
  card.hidden = !terms.every(({ test }) => test(card));
  const rest = card.hidden ? [] : terms.filter(({ test, person }) => !person && !test(profile));
  const withAll = rows.filter((row) => rest.every(({ test }) => test(row)));
  const hits = new Set(withAll.length ? withAll : rows.filter((row) => rest.some(({ test }) => test(row))));
  for (const row of rows) {
    row.hidden = !hits.has(row);
    byId(`dot-${card.dataset.person}-${row.dataset.page}`)?.classList.toggle("unmatched", card.hidden || row.hidden);
    if (rest.length && !row.hidden) unfold(hits.size === 1 ? row.querySelector(".page") : row);
  }
  card.querySelector(".widen")?.toggleAttribute("hidden", hits.size === rows.length);
  if (card.hidden || !terms.length) return;
  unfold(card);
  for (const { test } of terms) {
    const value = all(".said", profile).find(test);
    if (value) unfold(value);
  }
}

function search() {
  const terms = termsOf(byId("search").value);
  const cards = all("#people .card");
  for (const details of openedBySearch.splice(0)) details.open = false;
  for (const card of cards) filterCard(card, terms);
  for (const entry of all("section:not(#graph, #why) .entry")) {
    entry.hidden = !terms.every(({ test }) => test(entry));
    if (terms.length && !entry.hidden) unfold(entry.parentElement);
  }
  for (const mark of all("#picture > :not(.dot)")) {
    mark.classList.toggle("unmatched", listed(mark.dataset.people).some((id) => byId(`person-${id}`)?.hidden));
  }
  const people = cards.filter((card) => !card.hidden).length;
  byId("found").textContent = terms.length ? `${people} of ${cards.length} ${cards.length === 1 ? "person" : "people"}` : "";
  byId("nobody")?.toggleAttribute("hidden", people > 0);
}

on("input", "#search", search);
on("click", ".widen", (button) => {
  const card = button.closest(".card");
  filterCard(card, []);
  card.querySelector(".page > summary").focus();
});

// ---- Commands to copy

// A report that still lies where the run wrote it knows its folder, so that its commands work from anywhere.
function showCommands() {
  const path = location.protocol === "file:" ? decodeURIComponent(location.pathname).replace(/\/report\.html$/, "") : "";
  if (!path.normalize().endsWith(`/${document.querySelector("h1").textContent.normalize()}`)) return;
  const windows = /^\/[A-Za-z]:/.test(path);
  const folder = windows ? `"${path.slice(1)}"` : `'${path.replaceAll("'", "'\\''")}'`;
  for (const slot of all(".command .folder")) slot.textContent = folder;
  for (const note of all(".where")) note.hidden = true;
}

on("click", ".copy", async (button) => {
  const command = button.parentElement.querySelector("code");
  getSelection().selectAllChildren(command);
  button.textContent = await navigator.clipboard?.writeText(command.textContent).then(() => "Copied", () => null) ?? "Selected";
});

// ---- Paper cannot be clicked, so everything but the long lists of evidence is unfolded for it.

let unfoldedForPaper = [];
addEventListener("beforeprint", () => {
  unfoldedForPaper = all("details:not([open], #lines, #gaps, .numbers)");
  for (const details of unfoldedForPaper) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of unfoldedForPaper) details.open = false;
});

document.documentElement.classList.add("scripted");
showCommands();
