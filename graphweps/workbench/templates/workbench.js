// The workbench works by plain forms and links. This script sends the forms in the background, so that the view keeps
// its place, watches for changes made elsewhere, and adds the review's keys. It runs after report.js.

const POLL_MILLISECONDS = 2000;
const view = () => byId("view");
// Asking where a folded element lies would make the browser lay it out.
const isShown = (element) => element?.checkVisibility?.() ?? Boolean(element?.offsetParent);
let busy = false;

// A details element is known by its own id, or by its position under the nearest element that has one.
function keyOf(details) {
  const home = details.closest("[id]");
  return home === details ? home.id : `${home.id}/${all("details", home).indexOf(details)}`;
}

function place() {
  const top = (element) => element.getBoundingClientRect().top;
  const inSight = (element) => isShown(element) && top(element) >= 0 && top(element) < innerHeight;
  return {
    open: all("main details[open]").map(keyOf),
    anchors: all("main [id]").filter(inSight).map((element) => [element.id, top(element)]),
    scrolled: scrollY,
    texts: Object.fromEntries(all(".text").map((text) => [text.dataset.page, text.scrollTop])),
    focus: [document.activeElement, ...ancestors(document.activeElement)].map((element) => element.id).filter(Boolean),
    query: byId("search")?.value ?? "",
  };
}

function ancestors(element) {
  return element.parentElement ? [element.parentElement, ...ancestors(element.parentElement)] : [];
}

// A page's text opens where it was left, or else at its first mark. A word that was searched for comes before the name.
function scrollTexts(left = {}) {
  for (const text of all(".text")) {
    const mark = text.querySelector(".page-view mark.word") ?? text.querySelector("mark");
    text.scrollTop = left[text.dataset.page] ?? (mark?.offsetTop ?? 0) - 60;
  }
}

function restore({ open, anchors, scrolled, texts, focus, query }) {
  scrollTexts(texts);
  if (query && byId("search")) {
    byId("search").value = query;
    search();
  }
  const wasOpen = new Set(open);
  if (open.length) for (const details of all("main details")) details.open ||= wasOpen.has(keyOf(details));
  const [id, top] = anchors.find(([id]) => isShown(byId(id))) ?? [];
  scrollTo(0, id && scrolled ? scrollY + byId(id).getBoundingClientRect().top - top : scrolled);
  const focused = focus.map(byId).find(isShown);
  if (focused && focused.tabIndex < 0) focused.tabIndex = -1;
  focused?.focus({ preventScroll: true });
}

// What the user has ticked or typed outlasts a refusal, or a change made elsewhere.
function entries() {
  const fields = all("#view :is(input, select)[id]").filter((field) => field.id !== "search");
  const edited = fields.filter((field) => field.checked || field.value !== field.defaultValue);
  return edited.map(({ id, checked, value }) => ({ id, checked, value }));
}

function refill(entered) {
  for (const { id, checked, value } of entered) {
    const field = byId(id);
    if (field?.type === "checkbox") field.checked = checked && field.value === value;
    else if (field) field.value = value;
  }
}

// These hold elements only, and no text of their own. Replacing a form would have each of its controls look for it anew.
const CONTAINERS = "#view, main, #people, .group, .cards, #doubtful, #more-doubts, #whole, #act";
const kindOf = (element) => `${element.tagName}#${element.id || element.className}`;

// Makes `old` like `next`, and leaves the parts that are equal where they are. That spares the browser their layout.
function patch(old, next) {
  if (old.isEqualNode(next)) return;
  if (!old.matches(CONTAINERS)) return old.replaceWith(next);
  for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const spare = new Map([...old.children].map((child) => [kindOf(child), []]));
  for (const child of old.children) spare.get(kindOf(child)).push(child);
  const pairs = [...next.children].map((child) => [spare.get(kindOf(child))?.shift(), child]);
  for (const gone of [...spare.values()].flat()) gone.remove();
  let previous = null;
  for (const [kept, child] of pairs) {
    const position = () => (previous ? previous.nextElementSibling : old.firstElementChild);
    if (!kept || kept !== position()) old.insertBefore(kept ?? child, position());
    if (kept) patch(kept, child);
    previous = position();
  }
}

function say(text) {
  byId("notices").replaceChildren(Object.assign(document.createElement("p"), { className: "notice refused", textContent: text }));
}

// An answer is the server's own page, in which all text is escaped. Its scripts are not run.
const parsed = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

async function load(address, options = {}) {
  busy = true;
  document.body.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(address, options);
    const next = await parsed(response);
    if (!next.getElementById("view")) return say(next.body.textContent);
    const [where, entered] = [place(), options.body && response.ok ? [] : entries()];
    // The last thing ticked stands for the bar of actions, which goes away with the ticks.
    if (where.focus.includes("act")) where.focus.unshift(...ticked().flatMap(ancestors).map((element) => element.id));
    if (byId("picture") && next.getElementById("draw")) keepOldGraph(next);
    patch(view(), next.getElementById("view"));
    for (const form of document.forms) form.reset();
    byId("notices").replaceChildren(...next.getElementById("notices").children);
    document.title = next.title;
    const shown = new URL(view().dataset.address + location.hash, location).href;
    if (shown !== location.href) history.replaceState(history.state, "", shown);
    refill(entered);
    showTicks();
    showCommands();
    restore(where);
    watchGraph();
  } catch {
    say("The workbench does not answer. Start graphweps serve again, and open the address that it prints.");
  } finally {
    busy = false;
    document.body.removeAttribute("aria-busy");
  }
}

// The graph is drawn only when it comes into sight. Until then the old one holds its room, so that nothing jumps.
function keepOldGraph(next) {
  const [old, link] = [byId("graph").cloneNode(true), next.getElementById("draw")];
  old.classList.add("outdated");
  old.querySelector("#draw")?.remove();
  next.getElementById("graph").replaceWith(old);
  old.append(Object.assign(link, { hidden: true }));
}

async function drawGraph() {
  const link = byId("draw");
  const graph = link && (await fetch(link.href).then(parsed, () => null))?.getElementById("graph");
  if (!graph || link !== byId("draw")) return;
  const [chosen, where] = [chosenMark()?.id, place()];
  byId("graph").replaceWith(graph);
  if (byId(chosen)) choose(byId(chosen));
  restore(where);
}

const graphWatcher = new IntersectionObserver((seen) => seen.some((one) => one.isIntersecting) && drawGraph());

function watchGraph() {
  graphWatcher.disconnect();
  if (byId("draw")) graphWatcher.observe(byId("graph"));
}

async function poll() {
  if (busy || document.hidden) return;
  const { version, watch, address } = view().dataset;
  const latest = watch && (await fetch(watch).then((response) => response.ok && response.text(), () => null));
  if (latest && latest !== version && !busy && version === view().dataset.version) {
    await load(`${address}&since=${encodeURIComponent(version)}`);
  }
}

const ticked = () => all("input[form=act]:checked");

function showTicks() {
  if (!byId("act")) return;
  const chosen = [...new Map(ticked().map((box) => [box.value, box])).values()];
  const pages = chosen.filter((box) => box.dataset.kind === "page").length;
  const people = chosen.length - pages;
  const counts = [pages && `${pages} ${pages > 1 ? "pages" : "page"}`, people && `${people} ${people > 1 ? "people" : "person"}`];
  byId("ticks").textContent = counts.filter(Boolean).join(" and ");
  const fits = { pages: !people, page: pages === 1 && !people, two: chosen.length === 2 };
  for (const control of all("#act [data-needs]")) control.disabled = !fits[control.dataset.needs];
}

document.addEventListener("submit", (event) => {
  if ((event.submitter?.getAttribute("formmethod") ?? event.target.getAttribute("method")) !== "post") return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target, event.submitter));
  if (!busy) load(view().dataset.address, { method: "POST", body });
});
on("click", "#people [data-show]", async (button) => {
  if (!byId("draw")) return;
  await drawGraph();
  if (!byId("draw")) button.click();
});
document.addEventListener("change", showTicks);
document.addEventListener("reset", () => setTimeout(showTicks));
on("click", ".dismiss", () => byId("notices").replaceChildren());
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=checkbox]), select, textarea");
  if (typing && event.key === "Escape") event.target.blur();
  // Enter in the note would press the form's first button, whichever that is.
  if (typing && event.key === "Enter" && event.target.name === "note") {
    event.preventDefault();
    event.target.blur();
  }
  if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const control = all("[aria-keyshortcuts]").find((one) => one.getAttribute("aria-keyshortcuts") === event.key.toLowerCase());
  if (!control) return;
  event.preventDefault();
  control.focus();
  if (control.matches("button")) control.click();
});

// Views are never cached, so the way back from another one has to find its place again.
addEventListener("pagehide", () => sessionStorage.setItem(view().dataset.address, JSON.stringify(place())));
scrollTexts();
watchGraph();
const earlier = sessionStorage.getItem(view().dataset.address);
if (earlier && performance.getEntriesByType("navigation")[0]?.type !== "navigate") restore(JSON.parse(earlier));
addEventListener("pageshow", showTicks);

document.addEventListener("visibilitychange", poll);
setInterval(poll, POLL_MILLISECONDS);
