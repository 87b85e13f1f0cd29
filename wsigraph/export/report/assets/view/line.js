// One line of the concordance, with its target in the middle and what was searched for in view.

import { hits } from "model/concordance.js";
import { chosenLines, cursorLine, putCursor, selectUpTo, toggle } from "model/selection.js";
import { canEdit, marks, moved, sheet, tint } from "model/senses.js";
import { state } from "model/store.js";
import { citation, percent, TERMS } from "model/wording.js";
import { Badge, classes, html, openLine } from "view/pieces.js";

export const LINES = "application/x-wsigraph-lines"; // the type of what is dragged
const REACH = 220; // characters, more than a side has room for

// A stretch of the line's text, with the spans in it marked.
export function marked(line, spans, from, to) {
  const text = line.left + line.form + line.right;
  const parts = [];
  for (const span of spans) {
    const [start, end] = [Math.max(span[0], from), Math.min(span[1], to)];
    if (start >= end) continue;
    parts.push(text.slice(from, start), html`<mark>${text.slice(start, end)}</mark>`);
    from = end;
  }
  return [...parts, text.slice(from, to)];
}

// The text between the target and the nearest hit shrinks before the hit can leave the view.
function Context({ line }) {
  const { direction, language } = state.text;
  const spans = hits(line);
  const [start, end] = [line.left.length, line.left.length + line.form.length];
  const length = end + line.right.length;
  const before = spans.findLast(([, to]) => to <= start) ?? [start, start];
  const after = spans.find(([from]) => from >= end) ?? [end, end];
  const stretch = (kind, from, to) => html`<span class=${kind}>${marked(line, spans, from, to)}</span>`;
  // Text in a box of the other direction is cut at its beginning.
  const leading = (kind, from, to) => html`
    <span class=${kind} dir=${direction === "ltr" ? "rtl" : "ltr"}>
      <bdi dir=${direction}>${marked(line, spans, Math.max(from, to - REACH), to)}</bdi>
    </span>`;
  return html`
    <span class="context" dir=${direction} lang=${language}>
      <span class="left">${leading("outer", 0, before[0])}${stretch("hit", ...before)}${leading("inner", before[1], start)}</span>
      <span class="right">
        <b class="target">${marked(line, spans, start, end)}</b>
        ${stretch("inner", end, Math.min(after[0], end + REACH))}${stretch("hit", ...after)}
        ${stretch("outer", after[1], Math.min(length, after[1] + REACH))}
      </span>
    </span>`;
}

function Standing({ row }) {
  const { pinned, unsure } = marks();
  if (moved().has(row)) return html`<span class="standing noted">from ${state.sheet.labels[row]}</span>`;
  if (state.followers.has(row)) return html`<span class="standing noted" title=${TERMS.followed}>followed</span>`;
  if (pinned.has(row)) return html`<span class="standing" title=${TERMS.pinned}>pinned</span>`;
  const weight = sheet().labels[row] && sheet().weights[row] < 1 && percent(sheet().weights[row]);
  return html`<span class=${classes("standing", unsure.has(row) && "unsure")} title=${TERMS.weight}>${weight}</span>`;
}

function onClick(event, line) {
  const isToggle = event.ctrlKey || event.metaKey || event.target.matches(".box");
  if (canEdit() && event.shiftKey) selectUpTo(line.row);
  else if (canEdit() && isToggle) toggle(line.row);
  else if (line === cursorLine() || !canEdit()) openLine(line);
  else putCursor(line.row);
}

function onDragStart({ dataTransfer }, line) {
  const lines = state.selected.has(line.row) ? chosenLines() : [line];
  dataTransfer.setData(LINES, JSON.stringify(lines.map(({ id }) => id)));
  dataTransfer.effectAllowed = "move";
}

export function Line({ line, place, count, isCursor }) {
  const { row, document } = line;
  const label = sheet().labels[row];
  const example = (marks().chosen.has(row) && "★") || (marks().rejected.has(row) && "✕") || "";
  return html`
    <div id="line-${row}" class=${classes("line", tint(label), isCursor && "cursor")} role="option"
      aria-selected=${state.selected.has(row)} aria-posinset=${place + 1} aria-setsize=${count} draggable=${canEdit()}
      onClick=${(event) => onClick(event, line)} onDragStart=${(event) => onDragStart(event, line)}>
      ${canEdit() && html`<span class="box" />`}
      <${Badge} label=${label} />
      <${Context} line=${line} />
      <span class="verdict" title=${example && (example === "★" ? "A chosen example" : "Rejected as an example")}>${example}</span>
      <cite title=${citation(document)}>${citation(document)}</cite>
      <${Standing} row=${row} />
    </div>`;
}
