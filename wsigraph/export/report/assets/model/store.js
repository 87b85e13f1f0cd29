// All that the page knows. Views are drawn from it, and it changes only through `update`.

// What is forgotten when another lemma is opened. Lines go by their rows in `text`.
export const CLOSED = {
  session: null,
  text: null,
  sheet: null,
  trial: null, // the sheet of a cut that is being previewed
  trying: null, // the granularity whose sheet is awaited
  map: null,
  figures: null,
  telling: null,
  cursor: null,
  selected: new Set(),
  followers: new Set(),
  unfolded: new Set(), // the labels of the senses that show all their evidence
  notice: null,
  problem: null,
  dialog: null,
};

export const state = {
  ...CLOSED,
  address: {},
  lemmas: null,
  attention: new Map(),
  corpora: [],
  induction: null,
  saving: 0,
  follow: true,
  showsFigures: true,
};

let listener = null;
let isDue = false;

export function onUpdate(callback) {
  listener = callback;
}

export function update(changes) {
  Object.assign(state, changes);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    listener?.();
  });
}

// A function that computes anew only when it gets other arguments than last time.
export function memoized(compute) {
  let last, result;
  return (...given) => {
    if (!last || given.some((value, at) => value !== last[at])) [last, result] = [given, compute(...given)];
    return result;
  };
}
