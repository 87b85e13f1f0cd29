// The keys, and the page's terms in plain words.

import { isServed } from "model/backend.js";
import { update } from "model/store.js";
import { TERMS } from "model/wording.js";
import { EDITING_KEYS, READING_KEYS } from "view/keys.js";
import { html } from "view/pieces.js";

function Keys({ title, bindings }) {
  return html`
    <h3>${title}</h3>
    <dl>
      ${bindings.map(([keys, shown, purpose]) => html`
        <dt>${keys.split(",").slice(0, shown).map((key) => html`<kbd>${key}</kbd>`)}</dt>
        <dd>${purpose}</dd>`)}
    </dl>`;
}

function Help() {
  return html`
    <div class="help">
      <section>
        <${Keys} title="Reading" bindings=${READING_KEYS} />
        ${isServed && html`<${Keys} title="Editing the selected lines, or the one at the cursor" bindings=${EDITING_KEYS} />`}
      </section>
      <section>
        <h3>Terms</h3>
        <dl>${Object.entries(TERMS).map(([term, meaning]) => html`<dt>${term}</dt><dd>${meaning}</dd>`)}</dl>
        <h3>Figures</h3>
        <p>
          Lines that are alike lie together on the map; distances between its groups mean little. Draw around points to
          ${" "}read them. In either figure the arrow keys go from point to point, and Enter opens one.
        </p>
      </section>
    </div>`;
}

export function showHelp() {
  update({ dialog: { title: "Keys and terms", content: html`<${Help} />` } });
}
