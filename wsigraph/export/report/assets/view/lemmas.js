// The list of lemmas, with what in each needs attention.

import { go, hrefOf } from "model/address.js";
import { isServed } from "model/backend.js";
import { foldedQuery } from "model/matching.js";
import { subjectKey } from "model/session.js";
import { state } from "model/store.js";
import { counted, number, TERMS } from "model/wording.js";
import { Induce } from "view/induce.js";
import { html, ShareBar } from "view/pieces.js";

const MOST_ROWS = 300;
// Each sorts the list with the greatest first.
const COLUMNS = {
  lines: ["Lines", "Those stored", ({ instances }) => instances],
  new: ["To review", "Senses that the dictionary lacks, then those with no name of yours", (each) => 1000 * each.new + each.unnamed],
  unsure: ["Unsure", TERMS.weight, ({ unsure }) => unsure],
  change: ["Change", TERMS.change, ({ change }) => change],
};

function listed() {
  const { find = "", sort } = state.address;
  const rows = state.lemmas
    .filter(({ lemma }) => foldedQuery(lemma).includes(foldedQuery(find)))
    .map((each) => ({ ...each, senses: [], isCut: each.senses > 0, ...state.attention.get(subjectKey(each)) }));
  const key = Object.hasOwn(COLUMNS, sort) && COLUMNS[sort][2];
  return key ? rows.sort((a, b) => (key(b) || 0) - (key(a) || 0)) : rows;
}

function Row({ lemma, corpus, instances, senses, isCut, unsure, change, gained = [], lost = [], ...counts }) {
  const href = (filters) => hrefOf({ lemma, corpus, ...filters });
  const tags = [[counts.new, "new"], [counts.unattested, "unattested"], [counts.unnamed, "unnamed"]].filter(([count]) => count);
  const events = [...gained.map((name) => `gained ${name}`), ...lost.map((name) => `lost ${name}`)];
  return html`
    <tr>
      <th scope="row">${isCut ? html`<a href=${href()}>${lemma}</a>` : lemma} <small>${corpus}</small></th>
      <td class="glance">
        <${ShareBar} senses=${senses} />
        <small>${isCut ? senses.map(({ name }) => name).join(" · ") : "No senses yet; induce it."}</small>
      </td>
      <td data-name="lines">${number(instances)}</td>
      <td>${tags.map(([count, kind]) => html`<span class="tag ${kind}">${count} ${kind}</span> `)}</td>
      <td data-name=${unsure ? "unsure" : undefined}>
        ${unsure > 0 && html`<a href=${href({ only: "unsure", order: "doubt" })}>${number(unsure)}</a>`}
      </td>
      <td class="change" data-name=${change == null ? undefined : "change"}>${change?.toFixed(2)} <small title=${events.join("; ")}>${events.join("; ")}</small></td>
    </tr>`;
}

function Table({ rows }) {
  const { sort } = state.address;
  const heading = (key, name, title) => html`
    <th aria-sort=${sort === key ? (key ? "descending" : "ascending") : undefined}>
      <button class="link" title=${title} onClick=${() => go({ sort: key })}>${name}</button>
    </th>`;
  return html`
    <table id="lemmas">
      <thead>
        <tr>${heading(undefined, "Lemma")}<th>Senses</th>${Object.entries(COLUMNS).map(([key, [name, title]]) => heading(key, name, title))}</tr>
      </thead>
      <tbody>${rows.slice(0, MOST_ROWS).map((row) => html`<${Row} key=${subjectKey(row)} ...${row} />`)}</tbody>
    </table>
    ${rows.length > MOST_ROWS && html`<p class="empty">And ${counted(rows.length - MOST_ROWS, "other")}; search or sort to see them.</p>`}`;
}

function Listing() {
  const { find = "" } = state.address;
  const rows = listed();
  const onKeyDown = ({ key }) => key === "Enter" && document.querySelector("#lemmas tbody a")?.click();
  if (!state.lemmas.length) return html`<p class="empty">No lemma is stored yet. Give a word and a folder of text to begin.</p>`;
  return html`
    <header>
      <h1>${counted(state.lemmas.length, "lemma")}</h1>
      <input id="find-lemma" type="search" placeholder="Find a lemma" aria-label="Find a lemma" value=${find} autocomplete="off"
        onInput=${({ target }) => go({ find: target.value }, { replace: true })} onKeyDown=${onKeyDown} />
    </header>
    ${rows.length ? html`<${Table} rows=${rows} />` : html`<p class="empty">No lemma has “${find}” in it.</p>`}`;
}

export function Lemmas() {
  return html`
    <main class="library">
      ${isServed && html`<${Induce} />`}
      ${state.lemmas && html`<${Listing} />`}
    </main>`;
}
