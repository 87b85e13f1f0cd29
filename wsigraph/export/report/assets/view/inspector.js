// An opened line: its wider context, its source, and why it has its sense.

import { useEffect, useState } from "hooks";
import { go } from "model/address.js";
import { get, isServed } from "model/backend.js";
import { marks, senseOf, sheet } from "model/senses.js";
import { state } from "model/store.js";
import { percent, shortened } from "model/wording.js";
import { Badge, focusOn, html, openLine, Sentence, Source, Term } from "view/pieces.js";

const PAUSE = 80; // ms, so that a line that the cursor only passes costs nothing
const REASONS = {
  excluded: "You excluded it.",
  pinned: "You put it here.",
  followed: "It followed a line that you sent here.",
  member: "It stays here because you edited this sense.",
  cut: "The clustering put it here.",
};

// The server's answer on a line, as { value } or { error }, and {} until it has come.
function useAnswer(part, line, revision) {
  const [answer, setAnswer] = useState({});
  useEffect(() => {
    if (!isServed) return undefined;
    let isWanted = true;
    const settle = (outcome) => isWanted && setAnswer({ line, ...outcome });
    const ask = () => get(state.session, part, { instance: line.id });
    const timer = setTimeout(() => ask().then((value) => settle({ value }), (error) => settle({ error })), PAUSE);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [line, revision]);
  return answer.line === line ? answer : {};
}

function Passage({ line }) {
  const { value, error } = useAnswer("context", line);
  const fields = [["id", line.id], ...Object.entries(line.document.fields)];
  return html`
    <div>
      <p class="passage" dir=${state.text.direction}>${value?.before}<${Sentence} line=${line} />${value?.after}</p>
      ${error && html`<p class="facts">No wider context: ${error.message}</p>`}
      <p class="facts"><${Source} line=${line} />${fields.map(([name, each]) => html`<span>${name}: ${shortened(`${each}`, 200)}</span>`)}</p>
    </div>`;
}

function Reasons({ line }) {
  const { value, error } = useAnswer("why", line, state.sheet.revision);
  if (!value) return error && html`<p class="facts">${error.message}</p>`;
  const weights = Object.entries(value.senses).map(([id, weight]) => [id.split(".").at(-1), weight]);
  const nearest = value.nearest.map((id) => state.text.lines[state.text.rowOf.get(id)]).filter(Boolean);
  return html`
    <p class="reason">
      ${REASONS[value.reason]}
      ${weights.length > 1 && weights.map(([label, weight]) => html` <span><${Badge} label=${label} /> ${percent(weight)}</span>`)}
    </p>
    ${value.hyperedges.map(({ kind, caption, others, agreeing }) => html`
      <p class="hyperedge"><${Term} name=${kind} /><span>${caption}</span><small>${agreeing} of ${others} agree</small></p>`)}
    <h4>Most like it</h4>
    ${nearest.map((near) => html`
      <button class="near" onClick=${() => openLine(near)}>
        <${Badge} label=${sheet().labels[near.row]} /><${Sentence} line=${near} reach=${28} />
      </button>`)}`;
}

export function Inspector({ line }) {
  const label = sheet().labels[line.row];
  const standing = marks().pinned.has(line.row) ? html`<${Term} name="pinned" />` : html`<${Term} name="weight" /> ${percent(sheet().weights[line.row])}`;
  const close = () => {
    go({ line: undefined });
    focusOn("#lines");
  };
  return html`
    <section class="inspector" aria-label="The opened line">
      <${Passage} line=${line} />
      <div class="why">
        <header>
          <${Badge} label=${label} /><b>${senseOf(label)?.name ?? "Excluded"}</b>
          ${label && html`<small>${standing}</small>`}
          <button aria-label="Close the line" onClick=${close}>✕</button>
        </header>
        ${isServed && !state.trial && html`<${Reasons} line=${line} />`}
      </div>
    </section>`;
}
