// The orders of the concordance. Each gives a row's key; ties stay in the order of the text.

import { folded } from "model/matching.js";

const REACH = 80; // characters that a sort looks at
const TOKEN = /[\p{L}\p{N}\p{M}]+|\S/gu;
const collate = new Intl.Collator(undefined, { numeric: true, ignorePunctuation: false }).compare;

// A space sorts before every letter, so lines compare word by word.
const tokens = (text) => folded(text).match(TOKEN) ?? [];
const leftKey = (line) => (line.leftKey ??= tokens(line.left.slice(-REACH)).reverse().join(" "));
const rightKey = (line) => (line.rightKey ??= tokens(line.right.slice(0, REACH)).join(" "));

function documentRanks({ documents }) {
  const dated = (a, b) => (a.year ?? 1e9) - (b.year ?? 1e9) || collate(a.name, b.name);
  return new Map(documents.toSorted(dated).map((document, rank) => [document, rank]));
}

export const ORDERS = {
  date: { name: "date and source", key: ({ text }, line) => (text.ranks ??= documentRanks(text)).get(line.document) },
  left: { name: "words to the left", key: (_, line) => leftKey(line) },
  right: { name: "words to the right", key: (_, line) => rightKey(line) },
  sense: { name: "sense", key: ({ labels }, line) => labels[line.row] ?? "" },
  doubt: { name: "least sure first", key: ({ weights }, line) => weights[line.row] },
  sure: { name: "surest first", key: ({ weights }, line) => -weights[line.row] },
  telling: {
    name: "what would teach most",
    needsServer: true,
    key: ({ telling, weights }, line) => telling?.get(line.id) ?? 1e6 + weights[line.row],
  },
};

export function sorted(lines, order, facts) {
  const { key } = Object.hasOwn(ORDERS, order) ? ORDERS[order] : ORDERS.date;
  const keyed = lines.map((line) => [key(facts, line), line]);
  const compare = typeof keyed[0]?.[0] === "string" ? collate : (a, b) => a - b;
  return keyed.sort(([a], [b]) => compare(a, b)).map(([, line]) => line);
}
