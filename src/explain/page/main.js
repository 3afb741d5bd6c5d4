// Puts the page together. One row of the source is chosen at a time, and every view follows it.
const byId = (id) => document.getElementById(id);

let chosenRow = 0,
  shown = null;

/** `origin` is the view in which the reader chose, which must stay where it is. */
function choose(row, origin) {
  chosenRow = row;
  if (origin !== source) source.follow(row);
  shown.follow(row, origin !== shown);
  const counts = data.listings.map(
    ({ title, origins }) => `${origins.filter((each) => each === row).length} in ${title}`,
  );
  byId("status").textContent = row
    ? `Line ${lineOfRow(row)} became this many lines: ${counts.join(", ")}`
    : "This comes from no line of the source.";
}

const source = new SourceView(choose);

// A listing may be long, so a view is built when it is first shown.
const tabs = [
  ["Explanation", () => new ExplanationView(choose)],
  ...data.listings.map((listing) => [listing.title, () => new ListingView(listing, choose)]),
  ["Runtime calls", () => new CallsView()],
].map(([title, build], index) => ({
  build,
  button: html(
    "button",
    { role: "tab", type: "button", id: `tab${index}`, click: () => show(index) },
    title,
  ),
}));

function show(index) {
  const tab = tabs[index],
    hadFocus = shown?.element.contains(document.activeElement);
  tab.view ??= tab.build();
  if (!tab.view.element.isConnected)
    byId("views").append(
      fill(tab.view.element, { role: "tabpanel", "aria-labelledby": tab.button.id }, []),
    );
  for (const other of tabs) {
    other.button.setAttribute("aria-selected", other === tab);
    other.button.tabIndex = other === tab ? 0 : -1;
    if (other.view) other.view.element.hidden = other !== tab;
  }
  shown = tab.view;
  shown.follow(chosenRow, true);
  if (hadFocus) (shown.list ?? shown.element).focus();
}

function onTabKey(event) {
  const step = { ArrowRight: 1, ArrowLeft: tabs.length - 1 }[event.key];
  if (!step) return;
  const index = (tabs.findIndex((tab) => tab.view === shown) + step) % tabs.length;
  show(index);
  tabs[index].button.focus();
}

function visitDirective(direction) {
  const rows = data.directives.map(({ row }) => row);
  const row =
    direction > 0
      ? rows.find((each) => each > chosenRow)
      : rows.findLast((each) => each < chosenRow);
  if (row) choose(row);
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

const shortcuts = new Map([
  ["]", () => visitDirective(1)],
  ["[", () => visitDirective(-1)],
  ["n", () => shown.visitRun?.(1)],
  ["p", () => shown.visitRun?.(-1)],
  ["t", switchTheme],
  ...tabs.map((_, index) => [`${index + 1}`, () => show(index)]),
]);

document.title = `${data.file} · ompc --explain`;
byId("file").textContent = data.file;
byId("setting").textContent = `for ${data.setting}`;
byId("last-view").textContent = tabs.length;
byId("source").replaceWith(fill(source.list, { id: "source" }, []));
fill(
  byId("tabs"),
  { keydown: onTabKey },
  tabs.map(({ button }) => button),
);
byId("theme").addEventListener("click", switchTheme);
document.addEventListener("keydown", (event) => {
  // Some keyboards type a bracket with AltGr, which reads as Ctrl and Alt together.
  if (!event.metaKey && event.ctrlKey === event.altKey) shortcuts.get(event.key)?.();
});

show(0);
visitDirective(1);
source.lines[source.cursor]?.scrollIntoView({ block: "center" });
shown.element.scrollTop = 0;
source.list.focus();
