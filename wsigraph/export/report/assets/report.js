// The page: one entry at a time, chosen by the address's fragment.

const entries = JSON.parse(byId("data").textContent);
const EXAMPLES = 3;
let entry;

function showEntry() {
  const number = entries[+location.hash.slice(1)] ? +location.hash.slice(1) : 0;
  entry = entries[number];
  [...byId("lemmas").children].forEach((link, at) => link.classList.toggle("current", at === number));
  hideTooltip();
  showHeading();
  byId("senses").replaceChildren(...entry.senses.map((shown, sense) => senseCard(shown, sense)), unattestedList());

  const { length } = entry.map.rows;
  byId("map-note").textContent = `t-SNE of ${length < entry.instances.length ? "a sample of " : ""}`
    + `${counted(length, "instance")}; larger is surer. Drag to zoom.`;
  drawMap(entry, (row) => read({ rows: [row], name: "One instance from the map" }));
  byId("legend").replaceChildren(...entry.senses.map(({ name }, sense) => make("span", badge(sense), shortened(name, 30))));

  byId("time").hidden = !entry.groupings.length;
  byId("grouping").replaceChildren(...entry.groupings.map(({ name }, at) => new Option(name, at)));
  if (entry.groupings.length) showTimeline();

  byId("evidence").hidden = !entry.hyperedges.length;
  byId("hyperedges").replaceChildren(...entry.senses.map((_, sense) => hyperedgeList(sense)));
  byId("sense").replaceChildren(
    new Option("All senses", ""),
    ...entry.senses.flatMap(({ label, name, subsenses }, sense) => [
      new Option(`${label}. ${name}`, sense),
      ...subsenses.map((below) => new Option(`\u2003${below.label}. ${below.name}`, below.label)),
    ]),
  );
  filter({});
  scrollTo(0, 0);
}

function showHeading() {
  const { instances, frequency, documents, corpus, senses } = entry;
  const years = documents.map(({ year }) => year).filter((year) => year !== null).sort((a, b) => a - b);
  byId("headword").textContent = entry.lemma;
  byId("pos").textContent = entry.pos;
  byId("summary").textContent = [
    counted(senses.length, "sense"),
    counted(instances.length, "instance")
      + (entry.sampled ? ` sampled from ${frequency.toLocaleString("en")}` : ""),
    corpus,
    years.length && span(years[0], years.at(-1)),
    `method: ${entry.method}`,
    entry.dictionary && `dictionary: ${entry.dictionary}`,
  ].filter(Boolean).join(" · ");
  byId("overview").replaceChildren(shareBar(senses.map(({ share }) => 100 * share)));
}

// A subsense's card lies inside that of its sense, whose place and colour it shares.
function senseCard(shown, place, nested = false) {
  const { id, label, name, definition, kind, size, stability, substitutes, collocates, examples, attested } = shown;
  const [sense, open] = nested ? [label, 1] : [place, EXAMPLES];
  const quotes = examples.map((row) => quotation(entry, entry.instances[row], 260));
  const [first, last] = attested.map((row, end) => button(
    "button.link",
    () => read({ rows: [row], name: `${end ? "Last" : "First"} attestation of sense ${label}` }),
    yearName(entry.documents[entry.instances[row].document].year),
  ));
  const collocate = ([word, rows]) => button("button.chip", () => read({ sense, rows, name: `With “${word}”` }), word);
  return tinted(make(
    nested ? "section.subsense" : "article",
    make(
      nested ? "h3" : "h2",
      badge(place, label),
      make("span.name", name),
      kind !== "meaning" && make("span.kind", kind),
      entry.dictionary && !nested && !shown.entry && make("span.kind", "not in the dictionary"),
      make("span.share", percent(shown.share)),
    ),
    definition && make("p.definition", definition),
    make(
      "p.facts",
      button("button.link", () => read({ sense }), counted(size, "instance")),
      stability !== null && make("span", `stability ${stability.toFixed(2)}`),
      first && make("span", "first ", first, ", last ", last, entry.sampled && " in the sample"),
      make("span", id),
      shown.entry && make("span", `${shown.entry} in the dictionary`),
    ),
    make(
      "dl",
      ...(substitutes.length ? [make("dt", "Substitutes"), make("dd", make("i", substitutes.join(", ")))] : []),
      ...(collocates.length ? [make("dt", "Collocates"), make("dd", ...collocates.map(collocate))] : []),
    ),
    ...quotes.slice(0, open),
    quotes.length > open && make("details", make("summary", "More examples"), ...quotes.slice(open)),
    ...shown.subsenses.map((below) => senseCard(below, place, true)),
  ), place);
}

function unattestedList() {
  const lines = entry.unattested.map(({ label, name, definition }) => make("p.definition", `${label}. ${definition ?? name}`));
  return lines.length ? make("section", make("h2", "In the dictionary, but not attested"), ...lines) : "";
}

function showTimeline() {
  const grouping = entry.groupings[byId("grouping").value];
  const missing = grouping.members.filter((group) => group === null).length;
  byId("timeline-note").textContent = [
    grouping.width ? `${counted(grouping.width, "year")} each, with 95% intervals.` : "Instances in brackets.",
    missing && `${counted(missing, "instance")} with no ${grouping.width ? "date" : "value"} left out.`,
    `Click a ${grouping.width ? "point" : "bar"} to read it.`,
  ].filter(Boolean).join(" ");
  byId("passages").replaceChildren();
  drawTimeline(entry, grouping, ({ sense, group }) => {
    const name = groupName(grouping, group);
    const rows = [...entry.instances.keys()].filter((row) => grouping.members[row] === group);
    const uses = rows.map((row) => entry.instances[row]).filter((use) => use.sense === sense);
    byId("passages").replaceChildren(
      senseLine(entry, sense, `${name}: ${uses.length} of ${counted(rows.length, "instance")}`),
      ...uses.sort(ORDERS.sure).slice(0, EXAMPLES).map((use) => quotation(entry, use, 200)),
      uses.length ? button("button.link", () => read({ sense, rows, name }), "Read all in the concordance") : "",
    );
    hideTooltip();
    byId("passages").scrollIntoView({ block: "nearest" });
  });
}

function hyperedgeList(sense) {
  const lines = entry.hyperedges.filter((edge) => edge.sense === sense).map(({ kind, label, members }) => {
    const sizes = entry.senses.map(() => 0);
    members.forEach((row) => sizes[entry.instances[row].sense]++);
    return button(
      "button.hyperedge",
      () => read({ rows: members, name: `${kind}: ${label}` }),
      make("span.kind", kind), make("span.label", label), shareBar(sizes), make("span.size", `${members.length}`),
    );
  });
  return lines.length ? make("div", senseLine(entry, sense), ...lines) : "";
}

byId("lemmas").replaceChildren(...entries.map(({ lemma, pos, senses }, number) => Object.assign(
  make("a", make("span", lemma, " ", make("i", pos)), shareBar(senses.map(({ share }) => 100 * share))),
  { href: `#${number}` },
)));
document.querySelector("nav").hidden = entries.length < 2;
byId("find-lemma").oninput = ({ target }) => {
  for (const link of byId("lemmas").children) link.hidden = !folded(link.textContent).includes(folded(target.value));
};
byId("search").oninput = byId("sense").onchange = byId("order").onchange = search;
byId("subset").onclick = () => filter({ sense: byId("sense").value });
byId("grouping").onchange = showTimeline;
byId("more").onclick = showMore;
for (const link of document.querySelectorAll("[data-section]")) {
  link.onclick = () => byId(link.dataset.section).scrollIntoView();
}
addEventListener("hashchange", showEntry);
showEntry();
