// The granularity, whose cut is previewed before it is kept.

import { useState } from "hooks";
import { endPreview, keepCut, preview } from "model/edits.js";
import { allSenses, moved, sheet } from "model/senses.js";
import { state } from "model/store.js";
import { counted } from "model/wording.js";
import { html, read } from "view/pieces.js";

function Trial() {
  const senses = sheet().senses.length;
  const subsenses = allSenses().length - senses;
  return html`
    <div class="trial">
      <p role="status">
        <b>Preview:</b> ${counted(senses, "sense")} and ${counted(subsenses, "subsense")};${" "}
        <button class="link" onClick=${() => read({ only: "moved" })}>${counted(moved().size, "line")} would move</button>.
        ${" "}Your edits hold.
      </p>
      <button class="primary" onClick=${keepCut} disabled=${state.saving > 0}>Keep</button>
      <button onClick=${endPreview}>Discard</button>
    </div>`;
}

export function Granularity() {
  const [held, setHeld] = useState(null); // while the slider is being dragged
  const value = held ?? state.trying ?? sheet().granularity;
  const onChange = ({ target }) => {
    setHeld(null);
    preview(target.valueAsNumber);
  };
  return html`
    <label class="granularity">
      <span>Coarse</span>
      <input type="range" min="0" max="1" step="0.05" aria-label="Granularity" value=${value}
        onInput=${({ target }) => setHeld(target.valueAsNumber)} onChange=${onChange} />
      <span>Fine</span>
      <output>${value.toFixed(2)}</output>
    </label>
    ${state.trying !== null ? html`<div class="trial"><p role="status">Cutting…</p></div>` : state.trial && html`<${Trial} />`}`;
}
