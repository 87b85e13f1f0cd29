// Pieces of the page. Text enters only through `append`, so it is never read as markup.

const COLOURS = [
  "#1f6fb2", "#d9730d", "#1e9470", "#c2407e", "#7457b5", "#a88a00",
  "#35a7c9", "#a0522d", "#6b9a1f", "#d94a45", "#5b6b8c", "#b56fc9",
];
const colour = (sense) => COLOURS[sense % COLOURS.length];
const byId = (id) => document.getElementById(id);
const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);
const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const yearName = (year) => (year < 0 ? `${-year} BCE` : `${year}`);
const span = (from, to) => (from === to ? yearName(from) : `${yearName(from)}–${yearName(to)}`);
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...children.filter((child) => child));
  return node;
}

const button = (selector, onclick, ...children) => Object.assign(make(selector, ...children), { onclick });

function tinted(node, sense) {
  node.style.setProperty("--sense", colour(sense));
  return node;
}

// `sense` is a place in the entry, which gives the colour. The label is the one that commands take.
const badge = (sense, label = entry.senses[sense].label) => tinted(make("span.badge", label), sense);

function shareBar(sizes) {
  return make("span.bar", ...sizes.map((size, sense) => {
    const part = tinted(make("span"), sense);
    part.style.flexGrow = size;
    return size && part;
  }));
}

function source(entry, use) {
  const { name, year } = entry.documents[use.document];
  const date = year === null || name.includes(yearName(year)) ? "" : yearName(year);
  return [date, name].filter(Boolean).join(" · ");
}

// `reach` shortens each side of the keyword to about that many characters.
function quotation(entry, use, reach = Infinity) {
  let [left, keyword, right] = use.text;
  if (left.length > reach) left = `… ${left.slice(-reach).replace(/^\S*\s/, "")}`;
  if (right.length > reach) right = `${right.slice(0, reach).replace(/\s\S*$/, "")} …`;
  const text = Object.assign(make("span", left, make("mark", keyword), right), { lang: entry.language });
  const quote = make("blockquote", text, " ", make("cite", source(entry, use)));
  quote.dir = "auto";
  return tinted(quote, use.sense);
}

function senseLine(entry, sense, remark) {
  return make("p.about", badge(sense), make("b", entry.senses[sense].name), make("span", remark));
}

function showTooltip(event, ...children) {
  const tooltip = byId("tooltip");
  tooltip.replaceChildren(...children);
  tooltip.hidden = false;
  const { width, height } = tooltip.getBoundingClientRect();
  const below = event.clientY + height + 24 < innerHeight;
  tooltip.style.left = `${Math.max(8, Math.min(event.clientX + 14, innerWidth - width - 24))}px`;
  tooltip.style.top = `${below ? event.clientY + 16 : Math.max(8, event.clientY - height - 16)}px`;
}

const hideTooltip = () => { byId("tooltip").hidden = true; };
