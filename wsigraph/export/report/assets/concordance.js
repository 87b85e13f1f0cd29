// The concordance of the current entry: filtered, searched, sorted, and drawn a page at a time.

const PAGE = 30;
let subset, found;

const collate = new Intl.Collator(undefined, { numeric: true, ignorePunctuation: true }).compare;
const outward = (use) => (use.outward ??= use.text[0].slice(-60).trim().split(/\s+/).reverse().join(" "));
const ORDERS = {
  date: (a, b) => {
    const [one, other] = [entry.documents[a.document], entry.documents[b.document]];
    return (one.year ?? 1e9) - (other.year ?? 1e9) || collate(one.name, other.name);
  },
  left: (a, b) => collate(outward(a), outward(b)),
  right: (a, b) => collate(a.text[2], b.text[2]),
  doubt: (a, b) => a.weight - b.weight,
  sure: (a, b) => b.weight - a.weight,
};

function filter({ sense = "", rows, name }) {
  subset = rows;
  byId("subset").hidden = !rows;
  byId("subset").textContent = `${name} ✕`;
  byId("sense").value = sense;
  byId("search").value = "";
  search();
}

function read(choice) {
  filter(choice);
  hideTooltip();
  if (found.length === 1) byId("lines").firstChild.open = true;
  byId("concordance").scrollIntoView();
}

function search() {
  const [query, sense] = [folded(byId("search").value.trim()), byId("sense").value];
  const text = (use) => (use.folded ??= folded(`${use.text.join("").replace(/\s+/g, " ")}\n${source(entry, use)}`));
  found = (subset?.map((row) => entry.instances[row]) ?? entry.instances)
    .filter((use) => (sense === "" || use.sense === +sense || use.subsense === sense) && (!query || text(use).includes(query)))
    .sort(ORDERS[byId("order").value]);
  byId("matches").textContent = `${found.length.toLocaleString("en")} of ${counted(entry.instances.length, "instance")}`;
  byId("lines").replaceChildren();
  showMore();
}

function showMore() {
  const shown = byId("lines").childElementCount;
  const uses = found.slice(shown, shown + Math.max(PAGE, Math.min(shown, 500)));
  byId("lines").append(...uses.map(concordanceLine));
  byId("more").hidden = shown + uses.length >= found.length;
}

function concordanceLine(use) {
  const [left, keyword, right] = use.text;
  const fields = [["instance", use.id], ...entry.documents[use.document].fields];
  const context = make("span.context", make("span.left", make("span", left.slice(-160))), make("mark", keyword), make("span.right", right.slice(0, 160)));
  context.dir = "auto";
  return tinted(make(
    "details",
    make("summary", badge(use.sense, use.subsense), context, make("cite", source(entry, use)), make("span.weight", use.pinned ? "pinned" : percent(use.weight))),
    quotation(entry, use),
    make("p.facts", ...fields.map(([name, value]) => make("span", `${name}: ${shortened(`${value}`, 200)}`))),
  ), use.sense);
}
