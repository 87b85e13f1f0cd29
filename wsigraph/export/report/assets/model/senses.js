// The senses that are shown, and what they say of each line.

import { isServed } from "model/backend.js";
import { memoized, state, update } from "model/store.js";

const [TINTS, SHADES] = [12, 4];

export const sheet = () => state.trial ?? state.sheet;
export const canEdit = () => isServed && !state.trial && state.trying === null;

// A subsense's label begins with that of its sense.
export const topLabel = (label) => label?.match(/^\d+/)[0] ?? null;
export const liesIn = (label, wanted) => label === wanted || topLabel(label) === wanted;

// The colour goes with the number, so no edit recolours a sense.
export const tint = (label) => (label ? `tint-${(topLabel(label) - 1) % TINTS}` : "tint-none");

export const isNested = (label) => label !== topLabel(label);
export const shade = (label) => isNested(label) && `shade-${label.charCodeAt(label.length - 1) % SHADES}`;

const indexed = memoized(({ senses, unsure, pinned, chosen, rejected }) => {
  const all = senses.flatMap((sense) => [sense, ...sense.subsenses]);
  return {
    all,
    byLabel: new Map(all.map((sense) => [sense.label, sense])),
    marks: { unsure: new Set(unsure), pinned: new Set(pinned), chosen: new Set(chosen), rejected: new Set(rejected) },
  };
});

export const allSenses = () => indexed(sheet()).all;
export const senseOf = (label) => indexed(sheet()).byLabel.get(label);
export const marks = () => indexed(sheet()).marks;
export const parentOf = ({ label }) => (isNested(label) ? senseOf(topLabel(label)) : null);
export const siblingsOf = (sense) => parentOf(sense)?.subsenses ?? sheet().senses;

export function unfold(label, isWhole) {
  const unfolded = new Set(state.unfolded);
  unfolded[isWhole ? "add" : "delete"](label);
  update({ unfolded });
}

const differing = memoized((before, after) => new Set([...after.keys()].filter((row) => after[row] !== before[row])));

// The rows that the previewed cut would move.
export const moved = () => differing(state.sheet.labels, sheet().labels);
