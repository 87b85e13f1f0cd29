// Small parts that many views use. Preact sets text as text, so none is ever read as markup.

import { useLayoutEffect, useState } from "hooks";
import htm from "htm";
import { h } from "preact";
import { go, NO_FILTERS } from "model/address.js";
import { found } from "model/concordance.js";
import { isNested, sheet, tint } from "model/senses.js";
import { putCursor } from "model/selection.js";
import { state, update } from "model/store.js";
import { citation, percent, TERMS } from "model/wording.js";

export const html = htm.bind(h);

export const classes = (...names) => names.filter(Boolean).join(" ");

// Once the page has been drawn anew.
export const focusOn = (selector) => queueMicrotask(() => document.querySelector(selector)?.focus());

// Show these lines and no others, and take the keyboard there.
export function read(filters) {
  go({ ...NO_FILTERS, line: undefined, ...filters });
  update({ cursor: null });
  focusOn("#lines");
}

export function openLine({ id, row }) {
  const isExcluded = sheet().labels[row] === null;
  const widened = found().placeOf.has(row) ? {} : { ...NO_FILTERS, only: isExcluded ? "excluded" : undefined };
  go({ ...widened, line: id });
  putCursor(row);
  focusOn("#lines");
}

export function Badge({ label }) {
  return html`<span class=${classes("badge", tint(label), isNested(label) && "nested")}>${label ?? "–"}</span>`;
}

export const Key = ({ children }) => html`<kbd aria-hidden="true">${children}</kbd>`;

export const Term = ({ name }) => html`<abbr title=${TERMS[name]}>${name}</abbr>`;

export function ShareBar({ senses }) {
  const parts = senses.filter(({ share }) => share > 0);
  const described = parts.map(({ label, name, share }) => `${label}. ${name} ${percent(share)}`).join("; ");
  return html`
    <span class="share-bar" role="img" aria-label=${described} title=${described}>
      ${parts.map(({ label, share }) => html`<span class=${tint(label)} style=${{ flexGrow: 1000 * share }} />`)}
    </span>`;
}

// `reach` shortens each side of the target to about that many characters.
export function Sentence({ line, reach = Infinity }) {
  let { left, right } = line;
  if (left.length > reach) left = `… ${left.slice(-reach).replace(/^\S*\s/, "")}`;
  if (right.length > reach) right = `${right.slice(0, reach).replace(/\s\S*$/, "")} …`;
  const { language, direction } = state.text;
  return html`
    <span class="sentence ${tint(sheet().labels[line.row])}" lang=${language} dir=${direction}>
      ${left}<b class="target">${line.form}</b>${right}
    </span>`;
}

export const Source = ({ line }) => html`<cite>${citation(line.document)}</cite>`;

// An element's size, which is null until it has one.
export function useSize(ref) {
  const [size, setSize] = useState(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect: { width, height } }]) => {
      if (width && height) setSize({ width, height });
    });
    observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return size;
}
