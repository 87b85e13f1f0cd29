// The lists of choices that buttons and keys open.

import { hrefOf } from "model/address.js";
import { file } from "model/backend.js";
import * as edits from "model/edits.js";
import { actOnChosen, chosenLines } from "model/selection.js";
import { allSenses, liesIn, parentOf, sheet, siblingsOf, unfold } from "model/senses.js";
import { state } from "model/store.js";
import { counted } from "model/wording.js";
import { offer } from "view/dialog.js";
import { focusOn } from "view/pieces.js";

const EXPORTS = {
  xml: "Dictionary entry in TEI Lex-0",
  xlsx: "Excel workbook",
  csv: "Lines as CSV",
  jsonl: "Lines as JSON",
  html: "Report: this page, without editing",
  wsigraph: "Archive with the edits, for import",
  inventory: "Inventory, for tagging",
  graphml: "Graph in GraphML",
  hif: "Hypergraph in HIF",
  key: "SemEval key",
};

const senseOptions = (senses, run) => senses.map((sense) => (
  { label: sense.label, name: sense.name, hint: counted(sense.size, "line"), run: () => run(sense) }
));

export function focusField(sense, field) {
  if (field === "definition" && parentOf(sense) && !sense.definition) unfold(sense.label, true);
  focusOn(`#${field}-${sense.label}`);
}

export function chooseSense() {
  const count = chosenLines().length;
  const options = senseOptions(allSenses(), (sense) => actOnChosen((ids) => edits.move(ids, sense)));
  const made = (name) => ({ name: `New sense “${name}”`, run: () => actOnChosen((ids) => edits.moveToNew(ids, name)) });
  if (count) offer(`Send ${counted(count, "line")} to`, options, made);
}

export function chooseAction(sense) {
  const [parent, siblings] = [parentOf(sense), siblingsOf(sense)];
  const others = allSenses().filter(({ label }) => !liesIn(label, sense.label));
  const hosts = sheet().senses.filter((each) => each !== sense && each !== parent);
  const askOf = (title, senses, edit) => () => offer(title, senseOptions(senses, (other) => edit(sense, other)));
  offer(`${sense.label}. ${sense.name}`, [
    { name: "Name", run: () => focusField(sense, "name") },
    { name: "Define", run: () => focusField(sense, "definition") },
    others.length && { name: "Merge into…", run: askOf(`Merge ${sense.label} into`, others, edits.merge) },
    sense.size > 1 && { name: "Split in two", run: () => edits.split(sense, 2) },
    sense.size > 2 && { name: "Split in three", run: () => edits.split(sense, 3) },
    parent && { name: "Promote to a sense", run: () => edits.promote(sense) },
    hosts.length && { name: "Demote under…", run: askOf(`Make ${sense.label} a subsense of`, hosts, edits.demote) },
    sense !== siblings[0] && { name: "Move up", run: () => edits.shift(sense, -1) },
    sense !== siblings.at(-1) && { name: "Move down", run: () => edits.shift(sense, 1) },
    sense.size && { name: "Exclude", hint: "with later lines like these", run: () => edits.excludeSense(sense) },
  ]);
}

async function download(suffix) {
  const { session } = state;
  try {
    session.update({ notice: { text: "Exporting…" } });
    const href = URL.createObjectURL(await session.inTurn(() => file(session, suffix)));
    const name = `${session.lemma}.${suffix}`;
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    session.update({ notice: { text: `Exported ${name}.` } });
  } catch (error) {
    session.update({ notice: null });
    session.fail(error, "Not exported. ");
  }
}

export function chooseExport() {
  offer("Export", Object.entries(EXPORTS).map(([suffix, name]) => ({ name, hint: `.${suffix}`, run: () => download(suffix) })));
}

export function chooseLemma() {
  const visit = (address) => () => location.assign(hrefOf(address));
  offer("Go to", [
    ...(state.lemmas ?? []).map(({ lemma, corpus }) => ({ name: lemma, hint: corpus, run: visit({ lemma, corpus }) })),
    { name: "All lemmas", run: visit({}) },
  ]);
}
