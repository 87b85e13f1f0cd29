// Inducing new words from the page.

import { useState } from "hooks";
import { hrefOf } from "model/address.js";
import { cancelInduction, induce } from "model/library.js";
import { state } from "model/store.js";
import { html } from "view/pieces.js";

const OPTIONS = [
  ["language", "Language", "en"],
  ["sample", "Lines a word, at most", "1000"],
  ["dictionary", "Dictionary to start from", "a path"],
  ["edges", "Kinds of hyperedge", "chain,ice,substitute"],
];

function requestOf(form) {
  const given = [...new FormData(form)].map(([name, value]) => [name, value.trim() || undefined]);
  const { words = "", name, path, dictionary, language, sample, edges } = Object.fromEntries(given);
  const lemmas = words.split(",").map((word) => word.trim()).filter(Boolean);
  return { lemmas, name, path, dictionary, choices: { language, edges, sample: sample && Number(sample) } };
}

function Progress({ induction: { lemmas, state: outcome, step, done, total, notes, stored, error } }) {
  const link = (lemma) => {
    const namesakes = state.lemmas.filter((each) => each.lemma === lemma);
    return namesakes.map(({ corpus }) => html` <a href=${hrefOf({ lemma, corpus })}>${lemma}${namesakes.length > 1 && ` (${corpus})`}</a>`);
  };
  const outcomes = {
    running: () => html`
      <span>${lemmas.join(", ")}: ${step}</span>
      ${total ? html`<progress key="known" max=${total} value=${done} />` : html`<progress key="unknown" />`}
      <button type="button" onClick=${cancelInduction}>Cancel</button>`,
    done: () => html`<span>Done:${stored.map(link)}</span>`,
    failed: () => html`<span class="failure">Not induced. ${error}</span>`,
    cancelled: () => "Cancelled. A word that was not finished is as it was.",
  };
  return html`
    <div id="induction" role="status">
      <p>${outcomes[outcome]()}</p>
      ${notes.slice(-3).map((note) => html`<small>${note}</small>`)}
    </div>`;
}

export function Induce() {
  const { corpora, induction } = state;
  const [chosen, choose] = useState(null);
  const name = chosen ?? corpora[0]?.name ?? "";
  const onSubmit = (event) => {
    event.preventDefault();
    induce(requestOf(event.target));
  };
  return html`
    <form class="induce" aria-label="Induce" onSubmit=${onSubmit}>
      <div>
        <label>Find the senses of <input name="words" required placeholder="bank, give up" autocomplete="off" /></label>
        <label>
          in${" "}
          <select name="name" aria-label="Corpus" value=${name} onChange=${({ target }) => choose(target.value)}>
            ${corpora.map((corpus) => html`<option value=${corpus.name}>${corpus.name}</option>`)}
            <option value="">a folder or file…</option>
          </select>
        </label>
        ${!name && html`<input name="path" required aria-label="Path" placeholder="its path on this computer, such as ~/texts" />`}
        <button class="primary" disabled=${induction?.state === "running"}>Induce</button>
      </div>
      <details>
        <summary>Options</summary>
        <div>
          ${OPTIONS.map(([key, label, placeholder]) => html`
            <label>${label} <input name=${key} type=${key === "sample" ? "number" : "text"} placeholder=${placeholder} /></label>`)}
        </div>
      </details>
      ${induction && html`<${Progress} induction=${induction} />`}
    </form>`;
}
