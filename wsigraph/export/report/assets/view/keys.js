// The keys. This one list drives both the page and its help.

import { go } from "model/address.js";
import { onlyLemma } from "model/backend.js";
import { found } from "model/concordance.js";
import * as edits from "model/edits.js";
import { actOnChosen, cursorLine, select, stepCursor, toggle } from "model/selection.js";
import { allSenses, canEdit, senseOf, sheet } from "model/senses.js";
import { state, update } from "model/store.js";
import { showHelp } from "view/help.js";
import { chooseAction, chooseLemma, chooseSense, focusField } from "view/menus.js";
import { focusOn, openLine, read } from "view/pieces.js";

const PAGE = 15; // lines
const STEPS = { j: 1, k: -1, down: 1, up: -1, pagedown: PAGE, pageup: -PAGE, home: -Infinity, end: Infinity };
// Elsewhere than in the lines, these scroll or press a button.
const NATIVE = /^(Shift )?(Down|Up|PageDown|PageUp|Home|End|Enter|Space)$/;

function moveCursor(key, isSelecting) {
  stepCursor(STEPS[key.replace("Shift ", "").toLowerCase()], isSelecting);
  focusOn("#lines");
}

function turnSense(key) {
  const labels = [undefined, ...allSenses().map(({ label }) => label)];
  const place = labels.indexOf(state.address.sense) + (key === "]" ? 1 : -1);
  read({ sense: labels.at(place % labels.length) });
}

function stepBack() {
  if (state.address.line) go({ line: undefined });
  else if (state.selected.size) select([]);
  else if (state.trial) edits.endPreview();
  else read({});
}

const withLine = (act) => () => cursorLine() && act(cursorLine());

// The sense that is being read, or else that of the cursor's line.
const withSense = (act) => () => {
  const sense = senseOf(state.address.sense ?? sheet().labels[cursorLine()?.row]);
  if (sense) act(sense);
};

export const toggleLine = withLine((line) => (state.address.line ? go({ line: undefined }) : openLine(line)));
export const toggleExclusion = () => actOnChosen(state.address.only === "excluded" ? edits.restore : edits.exclude);
export const toggleFigures = () => update({ showsFigures: !state.showsFigures });

// Each has the keys, as many of them as the help shows, what they do, and how.
export const READING_KEYS = [
  ["j,k,Down,Up,PageDown,PageUp,Home,End", 4, "next or previous line", (key) => moveCursor(key, false)],
  ["Enter", 1, "open or close the line", toggleLine],
  ["],[", 2, "next or previous sense", turnSense],
  ["/", 1, "search", () => focusOn("#search")],
  ["<,>", 2, "the word to the left or right", (key) => focusOn(key === "<" ? "#left" : "#right")],
  ["f", 1, "hide or show the figures", toggleFigures],
  ["g", 1, "go to another lemma", () => onlyLemma || chooseLemma()],
  ["Escape", 1, "close, deselect, or clear the filters", stepBack],
];

export const EDITING_KEYS = [
  ["Space", 1, "select the line", withLine(({ row }) => toggle(row))],
  ["J,K,Shift Down,Shift Up,Shift PageDown,Shift PageUp,Shift Home,Shift End", 3, "select a range", (key) => moveCursor(key, true)],
  ["a,Ctrl a", 1, "select all that are shown", () => select(found().placeOf.keys())],
  ["1,2,3,4,5,6,7,8,9", 3, "send to the sense of that number", (key) => senseOf(key) && actOnChosen((ids) => edits.move(ids, senseOf(key)))],
  ["m", 1, "send to any sense or subsense, or a new one", chooseSense],
  ["e", 1, "choose as an example", () => actOnChosen(edits.chooseExamples)],
  ["E", 1, "never show as an example", () => actOnChosen(edits.rejectExamples)],
  ["x", 1, "exclude, or restore", toggleExclusion],
  ["n,d", 2, "name or define the sense", (key) => withSense((sense) => focusField(sense, key === "n" ? "name" : "definition"))()],
  ["s", 1, "merge, split, promote, order… the sense", withSense(chooseAction)],
  ["u,Ctrl z", 2, "undo", edits.undo],
  ["U,Ctrl Z,Ctrl y", 1, "redo", edits.redo],
];

function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const name = key === " " ? "Space" : key.replace("Arrow", "");
  if (ctrlKey && altKey) return name; // AltGr, by which many layouts type brackets
  if (ctrlKey || metaKey) return `Ctrl ${shiftKey ? name.toUpperCase() : name}`;
  if (altKey && /^\w+$/.test(name)) return `Alt ${name}`;
  return shiftKey && name.length > 1 ? `Shift ${name}` : name;
}

export function onKey(event) {
  const isTyping = event.target.matches("input:not([type=checkbox], [type=range]), textarea, select");
  if (isTyping || event.defaultPrevented || state.dialog) return;
  const name = nameOf(event);
  if (name === "?") showHelp();
  if (!state.sheet || (NATIVE.test(name) && !event.target.matches("#lines, body"))) return;
  const editing = canEdit() ? EDITING_KEYS : [];
  const binding = [...READING_KEYS, ...editing].find(([keys]) => keys.split(",").includes(name));
  if (!binding) return;
  event.preventDefault();
  binding.at(-1)(name);
}
