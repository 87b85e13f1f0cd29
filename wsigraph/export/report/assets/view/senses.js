// The entry itself: each sense with its wording and its evidence. Lines can be dropped on one.

import { useState } from "hooks";
import { isServed } from "model/backend.js";
import * as edits from "model/edits.js";
import { canEdit, isNested, marks, sheet, tint, topLabel, unfold } from "model/senses.js";
import { state, update } from "model/store.js";
import { counted, percent, TERMS, yearName } from "model/wording.js";
import { Granularity } from "view/cut.js";
import { Field } from "view/field.js";
import { LINES } from "view/line.js";
import { chooseAction } from "view/menus.js";
import { Badge, classes, html, openLine, read, Sentence, ShareBar, Source, Term } from "view/pieces.js";

const COLLOCATES = 5;
const SUBSTITUTES = 6;

function Heading({ sense, isRead, isWhole }) {
  const { label, name, kind, share, size } = sense;
  return html`
    <header>
      <button class="number" aria-label="Read sense ${label}" aria-pressed=${isRead}
        onClick=${() => read(isRead ? {} : { sense: label })}><${Badge} label=${label} /></button>
      <h3 class=${sense.named || sense.entry ? "" : "proposed"}>
        ${canEdit()
          ? html`<${Field} id="name-${label}" kind="name" label="Name of ${label}" value=${name} save=${(to) => edits.rename(sense, to)} />`
          : html`<span class="name" dir="auto">${name}</span>`}
      </h3>
      ${kind !== "meaning" && html`<small class="kind">${kind}</small>`}
      <span class="share" title=${counted(size, "line")}>${percent(share)}</span>
      <button class="unfold" aria-label="Evidence for ${label}" title="More or less evidence" aria-expanded=${isWhole}
        onClick=${() => unfold(label, !isWhole)} />
      ${canEdit() && html`
        <button class="more" aria-label="Change sense ${label}" title="Merge, split, order… (s)" onClick=${() => chooseAction(sense)}>⋯</button>`}
    </header>`;
}

function Definition({ sense }) {
  const { label, definition } = sense;
  if (!canEdit()) return definition && html`<p class="definition" dir="auto">${definition}</p>`;
  return html`
    <${Field} id="definition-${label}" kind="definition" label="Definition of ${label}" placeholder="Add a definition"
      value=${definition ?? ""} save=${(text) => edits.define(sense, text)} />`;
}

function Facts({ sense }) {
  const { label, size, stability, entry, attested } = sense;
  const isOneYear = new Set(attested.map((row) => state.text.lines[row].document.year)).size === 1;
  const [first, last] = attested.map((row) => state.text.lines[row]).map((line, end) => html`
    <button class="link" title="The ${end ? "last" : "first"} line${state.text.sampled ? " in the sample" : ""}"
      onClick=${() => openLine(line)}>${yearName(line.document.year)}</button>`);
  return html`
    <p class="facts">
      ${size
        ? html`<button class="link" onClick=${() => read({ sense: label })}>${counted(size, "line")}</button>`
        : html`<span class="tag">not attested</span>`}
      ${first && html`<span>${first}${!isOneYear && ["–", last]}${state.text.sampled && " in the sample"}</span>`}
      ${stability !== null && html`<span><${Term} name="stability" /> ${stability.toFixed(2)}</span>`}
      ${entry && html`<span>${entry} in the dictionary</span>`}
      ${sheet().dictionary && !entry && !isNested(label) && html`<span class="tag">not in the dictionary</span>`}
    </p>`;
}

function Words({ sense: { label, substitutes, collocates }, isWhole }) {
  const collocate = (word) => html`
    <button class="chip" title="Lines of ${label} with this word" onClick=${() => read({ sense: label, with: word })}>${word}</button>`;
  return html`
    ${substitutes.length > 0 && html`
      <p class="substitutes" title="Words that could replace it">≈ ${substitutes.slice(0, isWhole ? undefined : SUBSTITUTES).join(", ")}</p>`}
    ${collocates.length > 0 && html`
      <p class="collocates">${collocates.slice(0, isWhole ? undefined : COLLOCATES).map(collocate)}</p>`}`;
}

function Example({ row, reach }) {
  const line = state.text.lines[row];
  const isChosen = marks().chosen.has(row);
  return html`
    <blockquote class=${classes("example", isChosen && "chosen")}>
      <button class="quotation" onClick=${() => openLine(line)}>
        <${Sentence} line=${line} reach=${isChosen ? 400 : reach} /> <${Source} line=${line} />
      </button>
      ${canEdit() && html`
        <span class="verdicts">
          ${!isChosen && html`<button aria-label="Keep this example" title="Keep this example" onClick=${() => edits.chooseExamples([line.id])}>☆</button>`}
          <button aria-label="Reject this example" title="Reject this example" onClick=${() => edits.rejectExamples([line.id])}>✕</button>
        </span>`}
    </blockquote>`;
}

function Hyperedges({ label }) {
  const edges = state.trial ? [] : state.figures?.hyperedges.filter((edge) => edge.label === label) ?? [];
  const inside = ({ members }) => members.filter((row) => topLabel(sheet().labels[row]) === label).length;
  return edges.length > 0 && html`
    <h4 title=${TERMS.hyperedge}>What holds it together</h4>
    ${edges.map((edge) => html`
      <button class="hyperedge" onClick=${() => read({ edge: edge.id })}>
        <${Term} name=${edge.kind} /><span>${edge.caption}</span><small>${inside(edge)} of ${edge.members.length} here</small>
      </button>`)}`;
}

// The handlers by which lines are dropped on a sense, and whether some are over it.
function useDrop(sense) {
  const [isOver, setOver] = useState(false);
  const onDragOver = (event) => {
    if (!event.dataTransfer.types.includes(LINES)) return;
    event.preventDefault();
    setOver(true);
  };
  const onDrop = async (event) => {
    if (!event.dataTransfer.types.includes(LINES)) return;
    event.preventDefault();
    setOver(false);
    if (await edits.move(JSON.parse(event.dataTransfer.getData(LINES)), sense)) update({ selected: new Set() });
  };
  return [isOver, canEdit() ? { onDragOver, onDrop, onDragLeave: () => setOver(false) } : {}];
}

// A subsense is brief until it is unfolded, so that the whole entry stays in view.
function Card({ sense }) {
  const [isOver, handlers] = useDrop(sense);
  const { label, examples, definition } = sense;
  const isWhole = state.unfolded.has(label);
  const isBrief = isNested(label) && !isWhole;
  const chosen = examples.filter((row) => marks().chosen.has(row));
  const few = chosen.length ? chosen : examples.slice(0, 1);
  const isRead = state.address.sense === label;
  const looks = classes(isNested(label) ? "subsense" : "sense", tint(label), isBrief && "brief", isOver && "over", isRead && "read");
  return html`
    <section id="sense-${label}" class=${looks} aria-label="Sense ${label}" ...${handlers}>
      <${Heading} sense=${sense} isRead=${isRead} isWhole=${isWhole} />
      ${(!isBrief || definition) && html`<${Definition} sense=${sense} />`}
      ${(!isBrief || !sense.size) && html`<${Facts} sense=${sense} />`}
      ${!isBrief && html`<${Words} sense=${sense} isWhole=${isWhole} />`}
      ${(isWhole ? examples : few).map((row) => html`<${Example} key=${row} row=${row} reach=${isBrief ? 24 : 110} />`)}
      ${isWhole && html`<${Hyperedges} label=${label} />`}
    </section>`;
}

export function Senses() {
  const { senses } = sheet();
  return html`
    <aside class="senses" aria-label="Senses">
      <div class="overview">
        <${ShareBar} senses=${senses} />
        ${isServed && html`<${Granularity} />`}
      </div>
      <div class="cards">
        ${senses.map((sense) => html`
          <article key=${sense.id}>
            ${[sense, ...sense.subsenses].map((each) => html`<${Card} key=${each.id} sense=${each} />`)}
          </article>`)}
      </div>
    </aside>`;
}
