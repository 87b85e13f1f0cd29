// The cursor and the selected lines, which are what a key acts on.

import { go } from "model/address.js";
import { found } from "model/concordance.js";
import { state, update } from "model/store.js";

let anchor = null; // the row at which a range begins
let lastPlace = 0; // where the cursor goes when an edit takes its line away

export function cursorPlace() {
  const { lines, placeOf } = found();
  lastPlace = placeOf.get(state.cursor) ?? Math.max(Math.min(lastPlace, lines.length - 1), 0);
  return lastPlace;
}

export const cursorLine = () => found().lines[cursorPlace()];

export function putCursor(row) {
  anchor = row;
  update({ cursor: row });
  if (state.address.line) go({ line: state.text.lines[row].id }, { replace: true });
}

export function resetCursor() {
  [anchor, lastPlace] = [null, 0];
}

export function select(rows) {
  update({ selected: new Set(rows) });
}

export function toggle(row) {
  const rows = new Set(state.selected);
  if (!rows.delete(row)) rows.add(row);
  select(rows);
  putCursor(row);
}

export function selectUpTo(row) {
  const { lines, placeOf } = found();
  const from = placeOf.get(anchor) ?? cursorPlace();
  const [first, last] = [from, placeOf.get(row)].sort((a, b) => a - b);
  select(lines.slice(first, last + 1).map((line) => line.row));
  putCursor(row);
  anchor = lines[from].row;
}

export function stepCursor(places, isSelecting = false) {
  const { lines } = found();
  const line = lines[Math.min(Math.max(cursorPlace() + places, 0), lines.length - 1)];
  if (line) (isSelecting ? selectUpTo : putCursor)(line.row);
}

// The selected lines that are in view, or with none selected the cursor's.
export function chosenLines() {
  if (state.selected.size) return found().lines.filter(({ row }) => state.selected.has(row));
  return [cursorLine()].filter(Boolean);
}

// The cursor moves on at once, so that a run of keys sorts a run of lines.
export async function actOnChosen(edit) {
  const [{ selected, session }, lines] = [state, chosenLines()];
  if (!lines.length) return;
  if (selected.size) select([]);
  else stepCursor(1);
  const isSaved = await edit(lines.map(({ id }) => id));
  if (!isSaved && !state.selected.size) session.update({ selected });
}
