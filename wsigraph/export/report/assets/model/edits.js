// Edits and cuts. The page shows one only after the server has stored it.

import { go } from "model/address.js";
import { get, post, Refusal } from "model/backend.js";
import { canEdit, senseOf, siblingsOf } from "model/senses.js";
import { state, update } from "model/store.js";
import { capitalized } from "model/wording.js";

const STALE = 409;

// Resolves to whether it was saved. One that waits behind a failure, or for a view that has gone, is not sent.
async function save(part, body) {
  const { session } = state;
  const { view } = session;
  update({ saving: state.saving + 1 });
  try {
    return await session.inTurn(async () => {
      try {
        if (view !== session.view) throw new Refusal("It was made on an earlier view; look again, and repeat it.");
        showSaved(session, await post(session, part, { revision: session.revision, ...body }), part);
        return true;
      } catch (error) {
        await showFailure(session, error, view);
        return false;
      }
    });
  } finally {
    update({ saving: state.saving - 1 });
  }
}

function showSaved(session, { description, sheet, followers }, part) {
  const rows = new Set(followers.map((id) => state.text?.rowOf.get(id)));
  const notice = { text: `Saved. ${capitalized(description)}.`, followers, canUndo: part === "edits" };
  session.show(sheet, { notice, followers: rows, problem: null, trial: null });
  const { sense } = state.address;
  if (state.session === session && sense && !senseOf(sense)) go({ sense: undefined }, { replace: true });
}

async function showFailure(session, error, view) {
  const isExplained = view !== session.view && state.problem;
  if (view === session.view) session.view += 1;
  if (error.status === STALE) await session.refresh().catch(() => {});
  // Said even if another lemma is open by now.
  const which = state.session === session ? "" : ` in ${session.lemma}`;
  if (!isExplained) update({ problem: `Not saved${which}. ${error.message}`, notice: null });
}

const step = async (type, fields) => canEdit() && save("edits", { step: { type, ...fields } });

export const undo = () => step("undo");
export const redo = () => step("redo");

export const move = (ids, sense) => step("move", { lines: { ids }, sense: sense.id, only: !state.follow });
export const moveToNew = (ids, name) => step("move", { lines: { ids }, sense: name, new: true, only: !state.follow });
export const exclude = (ids) => step("exclude", { lines: { ids } });
export const restore = (ids) => step("restore", { lines: { ids } });
export const chooseExamples = (ids) => step("example", { ids });
export const rejectExamples = (ids) => step("example", { ids, reject: true });

export const rename = (sense, to) => step("rename", { sense: sense.id, to });
export const define = (sense, definition) => step("define", { sense: sense.id, definition });
export const merge = (sense, into) => step("merge", { senses: [into.id, sense.id] });
export const split = (sense, parts) => step("split", { sense: sense.id, parts });
export const promote = (sense) => step("promote", { subsense: sense.id });
export const demote = (sense, under) => step("demote", { sense: sense.id, under: under.id });
export const excludeSense = (sense) => step("exclude", { lines: { filters: { sense: sense.id } } });

export function shift(sense, places) {
  const ids = siblingsOf(sense).map(({ id }) => id);
  const place = ids.indexOf(sense.id) + places;
  return step("order", { senses: ids.filter((id) => id !== sense.id).toSpliced(place, 0, sense.id) });
}

export async function preview(granularity) {
  const { session } = state;
  const isWanted = () => state.session === session && state.trying === granularity;
  update({ trying: granularity });
  try {
    await session.inTurn(async () => {
      if (!isWanted()) return;
      const trial = await get(session, "cut", { granularity });
      if (trial.revision !== session.revision) await session.refresh();
      else if (isWanted()) update({ trial, trying: null });
    });
  } catch (error) {
    session.update({ trying: null });
    session.fail(error);
  }
}

export function endPreview() {
  update({ trial: null, trying: null });
  if (state.address.only === "moved") go({ only: undefined }, { replace: true });
}

export async function keepCut() {
  if (await save("cut", { granularity: state.trial.granularity })) endPreview();
}
