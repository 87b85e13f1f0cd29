// The address says what is shown, such as #/plant?sense=2&right=in, so any view can be linked.

import { onlyLemma } from "model/backend.js";
import { state, update } from "model/store.js";

// Those that choose lines. `id` may be repeated; `as` says what those lines are.
export const FILTERS = ["sense", "q", "left", "right", "with", "since", "until", "field", "value", "edge", "only", "id", "as"];

export const filtersOf = (address) => Object.fromEntries(FILTERS.map((name) => [name, address[name]]));
export const NO_FILTERS = filtersOf({});

export function hrefOf({ lemma, ...choices }) {
  const pairs = Object.entries(choices).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  const query = new URLSearchParams(pairs.filter(([, value]) => value !== undefined && value !== ""));
  return `#/${encodeURIComponent(lemma ?? "")}${query.size ? `?${query}` : ""}`;
}

function parsed(hash) {
  const [, path = "", search] = hash.match(/^#\/([^?]*)\??(.*)/) ?? [];
  const query = new URLSearchParams(search);
  const lemma = new URLSearchParams(`lemma=${path}`).get("lemma") || onlyLemma; // never throws on a stray %
  return { ...Object.fromEntries(query), id: query.has("id") ? query.getAll("id") : undefined, lemma };
}

export const filterKey = (address) => hrefOf(filtersOf(address));

function arrive(address) {
  // No edit may reach lines that a filter has hidden.
  const isSameLines = filterKey(address) === filterKey(state.address);
  update({ address, selected: isSameLines ? state.selected : new Set() });
}

// Change some choices. Unless it is to `replace` the present view, Back returns to that.
export function go(changes, { replace = false } = {}) {
  const href = hrefOf({ ...state.address, ...changes });
  arrive(parsed(href));
  if (href !== location.hash) history[replace ? "replaceState" : "pushState"](null, "", href);
}

export function followAddress() {
  addEventListener("hashchange", () => arrive(parsed(location.hash)));
  arrive(parsed(location.hash));
}
