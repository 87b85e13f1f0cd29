// The page: the list of lemmas or one of them, as the address says.

import { render } from "preact";
import { followAddress } from "model/address.js";
import { isServed } from "model/backend.js";
import { filtersInWords } from "model/concordance.js";
import { fetchLemmas, resumeWatching, survey } from "model/library.js";
import { catchUp, open, subjectKey } from "model/session.js";
import { onUpdate, state } from "model/store.js";
import { joined } from "model/wording.js";
import { Bar, restoreTheme } from "view/bar.js";
import { Concordance } from "view/concordance.js";
import { Dialog } from "view/dialog.js";
import { onKey } from "view/keys.js";
import { Lemmas } from "view/lemmas.js";
import { MapFigure } from "view/map.js";
import { focusOn, html } from "view/pieces.js";
import { Printout } from "view/printout.js";
import { Senses } from "view/senses.js";
import { Problem, Status } from "view/status.js";
import { Timeline } from "view/timeline.js";

const LISTING = document.title;
let shown = null;

function Entry() {
  if (!state.sheet) {
    const waiting = state.problem ? html`<a href="#/">All lemmas</a>` : `Reading ${state.address.lemma}…`;
    return html`<main class="waiting" role="status">${waiting}</main>`;
  }
  return html`
    <main class="entry">
      <${Senses} />
      <div class="evidence">
        ${state.showsFigures && html`<div class="figures"><${MapFigure} /><${Timeline} /></div>`}
        <${Concordance} />
      </div>
    </main>
    <${Status} />`;
}

function App() {
  return html`
    <${Bar} />
    <${Problem} />
    ${state.session ? html`<${Entry} key=${shown} />` : html`<${Lemmas} />`}
    ${state.dialog && html`<${Dialog} key=${state.dialog.title} ...${state.dialog} />`}`;
}

function title() {
  if (!state.session) return LISTING;
  const filters = state.sheet ? filtersInWords().map(({ words }) => words) : [];
  return `${joined(state.address.lemma, ...filters)} – wsigraph`;
}

function draw() {
  if (shown !== subjectKey(state.address)) {
    shown = subjectKey(state.address);
    open(state.address);
    if (!state.session) survey().then(() => document.activeElement === document.body && focusOn("#find-lemma"));
    else if (!state.lemmas) fetchLemmas();
  }
  document.title = title();
  render(html`<${App} />`, document.getElementById("app"));
}

const print = (content) => render(content, document.getElementById("printout"));

restoreTheme();
onUpdate(draw);
followAddress();
if (isServed) resumeWatching();
addEventListener("keydown", onKey);
addEventListener("focus", catchUp);
addEventListener("beforeunload", (event) => state.saving && event.preventDefault());
addEventListener("beforeprint", () => print(state.sheet && html`<${Printout} />`));
addEventListener("afterprint", () => print(null));
