// What can be done with the chosen lines, as buttons that name their keys.

import * as edits from "model/edits.js";
import { actOnChosen, chosenLines, select } from "model/selection.js";
import { allSenses } from "model/senses.js";
import { state, update } from "model/store.js";
import { counted } from "model/wording.js";
import { toggleExclusion } from "view/keys.js";
import { chooseSense } from "view/menus.js";
import { Badge, html, Key } from "view/pieces.js";

const MOST_BUTTONS = 14;

function Destinations() {
  const button = (sense) => html`
    <button class="number" title="Send to ${sense.label}. ${sense.name}" aria-label="Send to ${sense.label}"
      onClick=${() => actOnChosen((ids) => edits.move(ids, sense))}><${Badge} label=${sense.label} /></button>`;
  return html`
    <span class="destinations">to ${allSenses().slice(0, MOST_BUTTONS).map(button)}</span>
    <button onClick=${chooseSense}>Other or new <${Key}>m<//></button>
    <button onClick=${() => actOnChosen(edits.chooseExamples)}>Example <${Key}>e<//></button>
    <button onClick=${toggleExclusion}>Exclude <${Key}>x<//></button>
    <label title="When you send lines to a sense, those that are clearly like them go too">
      <input type="checkbox" checked=${state.follow} onChange=${({ target }) => update({ follow: target.checked })} />
      Like lines follow
    </label>`;
}

export function Actions() {
  const count = chosenLines().length;
  const isSelection = state.selected.size > 0;
  if (!count) return null;
  return html`
    <div class="actions ${isSelection ? "selecting" : ""}" role="toolbar" aria-label="Edit lines">
      ${isSelection
        ? html`<button id="selection" class="chip set" title="Deselect" onClick=${() => select([])}>${counted(count, "line")} ✕</button>`
        : html`<span>This line</span>`}
      ${state.address.only === "excluded"
        ? html`<button onClick=${toggleExclusion}>Restore <${Key}>x<//></button>`
        : html`<${Destinations} />`}
    </div>`;
}
