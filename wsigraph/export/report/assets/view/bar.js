// The top of the page: the headword, and what acts on the whole entry.

import { isServed, onlyLemma } from "model/backend.js";
import { redo, undo } from "model/edits.js";
import { canEdit, sheet } from "model/senses.js";
import { memoized, state } from "model/store.js";
import { counted, joined, number, years } from "model/wording.js";
import { showHelp } from "view/help.js";
import { chooseExport, chooseLemma } from "view/menus.js";
import { html } from "view/pieces.js";

const root = document.documentElement;

// A browser may deny storage to a file; the theme then lasts as long as the page.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function restoreTheme() {
  root.dataset.theme = withStorage((storage) => storage.getItem("wsigraph-theme")) ?? "";
}

function switchTheme() {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  withStorage((storage) => storage.setItem("wsigraph-theme", root.dataset.theme));
}

const summary = memoized(({ documents, sampled, frequency, corpus }, { senses, method, dictionary }) => {
  const dates = documents.map(({ year }) => year).filter((year) => year !== null).sort((a, b) => a - b);
  const size = senses.reduce((sum, sense) => sum + sense.size, 0);
  return joined(
    counted(senses.length, "sense"),
    counted(size, "line") + (sampled ? ` sampled from ${number(frequency)}` : ""),
    corpus,
    dates.length && years(dates[0], dates.at(-1)),
    method !== "consensus" && `method: ${method}`,
    dictionary && `dictionary: ${dictionary}`,
  );
});

function History() {
  const { undo: done, redo: undone } = state.sheet;
  return html`
    <button onClick=${undo} disabled=${!done || !canEdit()} title=${done ? `Undo: ${done} (u)` : ""}>Undo</button>
    <button onClick=${redo} disabled=${!undone || !canEdit()} title=${undone ? `Redo: ${undone} (U)` : ""}>Redo</button>`;
}

export function Bar() {
  const { text, session } = state;
  return html`
    <header class="bar">
      ${!onlyLemma && html`<a class="home" href="#/" title="All lemmas">wsigraph</a>`}
      ${text && html`
        <h1><span id="headword" lang=${text.language}>${text.headword}</span> <i>${text.pos}</i></h1>
        <p id="summary">${summary(text, sheet())}</p>`}
      <nav class="tools" aria-label="Tools">
        ${text && isServed && html`<${History} /><button onClick=${chooseExport}>Export</button>`}
        ${session && !onlyLemma && html`<button onClick=${chooseLemma} title="Another lemma (g)">Go to</button>`}
        <button onClick=${switchTheme} aria-label="Switch between light and dark" title="Light or dark">◐</button>
        <button onClick=${showHelp} title="Keys and terms (?)">Help</button>
      </nav>
    </header>`;
}
