// What was last saved, and what went wrong.

import { isServed } from "model/backend.js";
import { undo } from "model/edits.js";
import { canEdit } from "model/senses.js";
import { catchUp } from "model/session.js";
import { state, update } from "model/store.js";
import { counted } from "model/wording.js";
import { html, read } from "view/pieces.js";

const RESTING = isServed
  ? "Every edit is stored as you make it. Press ? for the keys."
  : "Made with wsigraph. Senses are induced automatically: read the evidence before you cite one.";

export function Problem() {
  if (!state.problem) return null;
  const dismiss = () => update({ problem: null });
  const check = async () => (await catchUp()) && dismiss();
  return html`
    <div class="problem" role="alert">
      <p>${state.problem.split("`").map((part, at) => (at % 2 ? html`<code>${part}</code>` : part))}</p>
      ${isServed && state.session && html`<button onClick=${check}>Show what is stored</button>`}
      <button onClick=${dismiss}>Dismiss</button>
    </div>`;
}

export function Status() {
  const { notice, saving, problem, sheet } = state;
  const followers = notice?.followers ?? [];
  const settled = problem ? "" : notice?.text ?? RESTING;
  return html`
    <footer class="status">
      <span id="notice" role="status">${saving ? "Saving…" : settled}</span>
      ${!saving && followers.length > 0 && html`
        <button class="link" onClick=${() => read({ id: followers, as: "lines that followed" })}>
          Show the ${counted(followers.length, "line")} that followed
        </button>`}
      ${!saving && notice?.canUndo && sheet.undo && canEdit() && html`
        <button class="link" onClick=${undo}>Undo “${sheet.undo}”</button>`}
    </footer>`;
}
