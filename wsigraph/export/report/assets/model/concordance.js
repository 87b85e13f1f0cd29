// The lines that the address asks for, in its order.

import { filterKey } from "model/address.js";
import { foldedQuery, textFinder, wordFinder } from "model/matching.js";
import { sorted } from "model/orders.js";
import { liesIn, marks, moved, sheet } from "model/senses.js";
import { memoized, state } from "model/store.js";
import { citation, years } from "model/wording.js";

const findersOf = memoized((text) => {
  const { q, left, right, with: collocate } = state.address;
  const word = (words, place) => words && foldedQuery(words) && wordFinder(words, text.forms, place);
  return {
    search: q && foldedQuery(q) && textFinder(q),
    words: [word(left, "left"), word(right, "right"), word(collocate)].filter(Boolean),
  };
});
const finders = () => findersOf(state.text, filterKey(state.address));

// The spans of a line to mark, in order.
export function hits(line) {
  const { search, words } = finders();
  return [search, ...words].filter(Boolean).flatMap((find) => find(line)).sort(([a], [b]) => a - b);
}

export const hyperedgeOf = (id) => state.session.hyperedges.get(id);

function* tests() {
  const { sense, q, since, until, field, value, edge, only, id } = state.address;
  const [{ labels }, { search, words }] = [sheet(), finders()];
  yield ({ row }) => (labels[row] === null) === (only === "excluded");
  if (sense) yield ({ row }) => liesIn(labels[row], sense);
  if (Object.hasOwn(marks(), only)) yield among(marks()[only]);
  if (only === "moved") yield among(moved());
  if (id) yield among(new Set(id.map((each) => state.text.rowOf.get(each))));
  if (edge) yield among(new Set(hyperedgeOf(edge)?.members));
  if (since) yield ({ document }) => document.year !== null && document.year >= since;
  if (until) yield ({ document }) => document.year !== null && document.year <= until;
  if (field) yield ({ document }) => `${document.fields[field]}` === value;
  for (const find of words) yield (line) => find(line).length > 0;
  if (search) {
    const wanted = foldedQuery(q);
    const isCited = (document) => (document.folded ??= foldedQuery(citation(document))).includes(wanted);
    yield (line) => search(line).length > 0 || line.id === q.trim() || isCited(line.document);
  }
}

const among = (rows) => ({ row }) => rows.has(row);

const foundIn = memoized((text, { labels, weights }, order, telling) => {
  const every = [...tests()];
  const passing = text.lines.filter((line) => every.every((test) => test(line)));
  const lines = sorted(passing, order, { text, labels, weights, telling });
  return { lines, placeOf: new Map(lines.map(({ row }, place) => [row, place])) };
});

// The lines, and the place among them of each one's row.
export function found() {
  const { text, address, telling, figures } = state;
  return foundIn(text, sheet(), address.order, telling, filterKey(address), address.edge && figures);
}

// Each filter in words, with the names that it has in the address.
export function filtersInWords() {
  const { sense, q, left, right, with: collocate, since, until, field, value, edge, only, id, as } = state.address;
  const period = since && until ? years(+since, +until) : (since && `since ${since}`) || (until && `until ${until}`);
  return [
    [sense && `sense ${sense}`, "sense"],
    [q && `“${q}”`, "q"],
    [left && `after “${left}”`, "left"],
    [right && `before “${right}”`, "right"],
    [collocate && `with “${collocate}”`, "with"],
    [period, "since", "until"],
    [field && `${field}: ${value}`, "field", "value"],
    [edge && `hyperedge ${hyperedgeOf(edge)?.caption ?? edge}`, "edge"],
    [only, "only"],
    [id && (as ?? "some lines"), "id", "as"],
  ].filter(([words]) => words).map(([words, ...names]) => ({ words, names }));
}
