// Numbers and dates as the page writes them.

export const number = (count) => count.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);
export const yearName = (year) => (year < 0 ? `${-year} BCE` : `${year}`);
export const years = (from, to) => (from === to ? yearName(from) : `${yearName(from)}–${yearName(to)}`);
export const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
export const capitalized = (text) => text[0].toUpperCase() + text.slice(1);
export const joined = (...parts) => parts.filter(Boolean).join(" · ");

export function citation({ name, year }) {
  return joined(year !== null && !name.includes(yearName(year)) && yearName(year), name);
}

export const TERMS = {
  stability: "How well a sense stays together when the clustering is repeated with changes, from 0 to 1.",
  weight: "How much of a line belongs to its best sense. A line under 75% is unsure.",
  substitute: "A hyperedge of the lines in which one word could replace the target.",
  chain: "A hyperedge of the lines that share a lexical chain: words of one LDA topic.",
  ice: "A hyperedge of lines whose context words have like vectors (instance-context embeddings).",
  hyperedge: "A set of lines that have something in common. Senses are clusters of them.",
  pinned: "Put in its sense by a person. It stays there in every cut.",
  followed: "Moved because it is like the lines that you just sent to a sense.",
  change: "How far the senses' shares differ between the sample's earlier and later years, from 0 to 1.",
};
