// One opened lemma: fetching its parts, and keeping them in step with the server.

import { get, isServed } from "model/backend.js";
import { tidied } from "model/matching.js";
import { CLOSED, state, update } from "model/store.js";

const FIGURES_DELAY = 250; // ms after an edit, so that a run of edits waits for no figure
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u;

const alreadyRead = new Set();

export const subjectKey = ({ lemma, corpus }) => JSON.stringify([lemma, corpus]);

// The text with what the views look up in it.
function prepared(text) {
  const lines = text.lines.map(({ id, left, form, right, document }, row) => (
    { id, row, left: tidied(left), form: tidied(form), right: tidied(right), document: text.documents[document] }
  ));
  const rowOf = new Map(lines.map(({ id, row }) => [id, row]));
  return { ...text, lines, rowOf, direction: RIGHT_TO_LEFT.test(text.headword) ? "rtl" : "ltr" };
}

export class Session {
  // `view` counts the times that the senses changed under the reader's eyes by no act of theirs.
  view = 0;
  revision = null;
  hyperedges = new Map();
  #queue = Promise.resolve();
  #timer = null;

  constructor({ lemma, corpus }) {
    Object.assign(this, { lemma, corpus });
  }

  update(changes) {
    if (state.session === this) update(changes);
  }

  fail(error, opening = "") {
    this.update({ problem: `${opening}${error.message}` });
  }

  // A failure in the background must not hide that an edit was not saved.
  failUnlessSaid(error) {
    if (!state.problem) this.fail(error);
  }

  // Requests that read or change the revision go one at a time.
  inTurn(task) {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => {});
    return result;
  }

  async refresh(reread = false) {
    const sheet = await get(this, "sheet", { reread });
    if (sheet.revision === this.revision || state.session !== this) return;
    const changes = { trial: null, trying: null, dialog: null, followers: new Set() };
    if (sheet.text !== state.text?.digest) {
      const text = prepared(await get(this, "text"));
      if (text.digest !== sheet.text) return this.refresh();
      this.hyperedges.clear();
      Object.assign(changes, { text, map: null, figures: null, cursor: null, selected: new Set() });
    }
    if (this.revision !== null) changes.notice = { text: "Changed elsewhere. These are the senses now." };
    this.view += 1;
    this.show(sheet, changes);
  }

  show(sheet, changes) {
    const delay = state.figures ? FIGURES_DELAY : 0;
    this.revision = sheet.revision;
    this.update({ sheet, ...changes });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#fetchFigures().catch((error) => this.failUnlessSaid(error)), delay);
  }

  async fetchTelling() {
    const ids = await get(this, "telling");
    this.update({ telling: new Map(ids.map((id, rank) => [id, rank])) });
  }

  async #fetchFigures() {
    const { revision } = this;
    const figures = await get(this, "figures");
    if (revision !== this.revision || figures.text !== state.text?.digest) return;
    // One that a filter names stays known, even when it is no longer among the strongest.
    for (const edge of figures.hyperedges) this.hyperedges.set(edge.id, edge);
    this.update({ figures });
    if (state.map) return;
    const map = await get(this, "map");
    if (map.text === state.text?.digest) this.update({ map });
  }
}

export function open(subject) {
  const session = subject.lemma ? new Session(subject) : null;
  update({ ...CLOSED, session });
  if (!session) return;
  const reread = !alreadyRead.has(subjectKey(subject)); // so reloading shows what was changed in Cypher
  alreadyRead.add(subjectKey(subject));
  session.inTurn(() => session.refresh(reread)).catch((error) => session.fail(error));
}

export async function catchUp() {
  const { session } = state;
  if (!session || !isServed) return false;
  try {
    await session.inTurn(() => session.refresh());
    return true;
  } catch (error) {
    session.failUnlessSaid(error);
    return false;
  }
}
