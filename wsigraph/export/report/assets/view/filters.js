// The controls above the concordance.

import { useEffect } from "hooks";
import { go } from "model/address.js";
import { isServed } from "model/backend.js";
import { filtersInWords, found } from "model/concordance.js";
import { ORDERS } from "model/orders.js";
import { allSenses, marks, sheet } from "model/senses.js";
import { memoized, state, update } from "model/store.js";
import { counted, number, shortened } from "model/wording.js";
import { toggleFigures } from "view/keys.js";
import { focusOn, html } from "view/pieces.js";

const WITH_CONTROLS = ["sense", "q", "left", "right", "only"];

const excludedCount = memoized((labels) => labels.filter((label) => label === null).length);

// A search is one step for Back, however many letters it has.
function Search({ id, name, label, placeholder }) {
  const value = state.address[name] ?? "";
  const onKeyDown = (event) => {
    if (!["Enter", "Escape", "ArrowDown"].includes(event.key) || event.isComposing) return;
    event.preventDefault();
    focusOn("#lines");
  };
  return html`
    <input id=${id} type="search" dir="auto" aria-label=${label} title=${label} placeholder=${placeholder} value=${value}
      autocomplete="off" onKeyDown=${onKeyDown} onInput=${({ target }) => go({ [name]: target.value }, { replace: value !== "" })} />`;
}

function Choice({ name, label, options }) {
  return html`
    <select id=${name} aria-label=${label} value=${state.address[name] ?? ""} onChange=${({ target }) => go({ [name]: target.value })}>
      ${options.map(([value, text]) => html`<option value=${value}>${text}</option>`)}
    </select>`;
}

function kindsOfLine() {
  const { unsure, pinned, chosen } = marks();
  const counts = { unsure: unsure.size, pinned: pinned.size, chosen: chosen.size, excluded: excludedCount(sheet().labels) };
  const present = Object.entries(counts).filter(([kind, count]) => count || kind === state.address.only);
  const kinds = present.map(([kind, count]) => [kind, `${kind === "chosen" ? "examples" : kind} (${number(count)})`]);
  return [["", "All lines"], ...kinds, ...(state.trial ? [["moved", "would move"]] : [])];
}

// The order of teaching is asked for when it is chosen, and then stays, so that lines do not jump.
function useTelling() {
  const { session, address } = state;
  useEffect(() => {
    if (address.order === "telling" && isServed) session.fetchTelling().catch((error) => session.fail(error));
    else if (state.telling) update({ telling: null });
  }, [address.order]);
}

export function Filters() {
  useTelling();
  const senses = allSenses().map(({ label, name }) => [label, `${label}. ${shortened(name, 28)}`]);
  const orders = Object.entries(ORDERS).filter(([, { needsServer }]) => isServed || !needsServer);
  const chips = filtersInWords().filter(({ names }) => !WITH_CONTROLS.includes(names[0]));
  const clear = (names) => {
    go(Object.fromEntries(names.map((name) => [name, undefined])));
    focusOn("#lines");
  };
  return html`
    <div class="filters">
      <${Search} id="search" name="q" label="Search the text, a source or an id" placeholder="Search  /" />
      <${Choice} name="sense" label="Sense" options=${[["", "All senses"], ...senses]} />
      <${Choice} name="only" label="Kind of line" options=${kindsOfLine()} />
      <${Choice} name="order" label="Order" options=${orders.map(([key, { name }]) => [key === "date" ? "" : key, `By ${name}`])} />
      ${chips.map(({ words, names }) => html`
        <button class="chip set" title="Remove this filter" onClick=${() => clear(names)}>${shortened(words, 40)} ✕</button>`)}
      <button class="link fold" onClick=${toggleFigures}>${state.showsFigures ? "Hide" : "Show"} figures</button>
    </div>
    <div class="neighbours">
      <span id="matches" role="status">${number(found().lines.length)} of ${counted(sheet().labels.length, "line")}</span>
      <span class="around" dir=${state.text.direction}>
        <${Search} id="left" name="left" label="The word just before, in any form; * is any letters" placeholder="word before" />
        <b>${state.text.headword}</b>
        <${Search} id="right" name="right" label="The word just after, in any form; * is any letters" placeholder="word after" />
      </span>
    </div>`;
}
