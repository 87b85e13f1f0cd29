// A modal box: either some content, or a list of options that typing narrows.

import { useLayoutEffect, useRef, useState } from "hooks";
import { foldedQuery } from "model/matching.js";
import { update } from "model/store.js";
import { Badge, html } from "view/pieces.js";

const MOST_OPTIONS = 100;

// An option has a `name` and something to `run`, and perhaps a sense's `label` and a `hint`.
// `other` makes one more option of whatever was typed.
export const offer = (title, options, other) => update({ dialog: { title, options: options.filter(Boolean), other } });

function narrowed(options, other, typed) {
  const query = foldedQuery(typed);
  const isExact = ({ label, name }) => label === query || foldedQuery(name) === query;
  const partial = options.filter((each) => !isExact(each) && foldedQuery(`${each.label ?? ""} ${each.name}`).includes(query));
  const exact = options.filter(isExact);
  const made = other && query && !exact.length ? [other(typed.trim())] : [];
  return [...exact, ...partial.slice(0, MOST_OPTIONS), ...made];
}

function Picker({ title, options, other, close }) {
  const [typed, setTyped] = useState("");
  const [place, setPlace] = useState(0);
  const shown = narrowed(options, other, typed);
  const choose = (option) => {
    close();
    option.run();
  };
  const onInput = ({ target }) => {
    setTyped(target.value);
    setPlace(0);
  };
  const onKeyDown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const isChoice = event.key === "Enter" && !event.isComposing;
    if (!step && !isChoice) return;
    event.preventDefault();
    const latest = narrowed(options, other, event.target.value); // typing may be ahead of drawing
    if (step) setPlace((place + step + latest.length) % latest.length || 0);
    else if (latest[place]) choose(latest[place]);
  };
  useLayoutEffect(() => {
    document.getElementById(`option-${place}`)?.scrollIntoView({ block: "nearest" });
  }, [place]);
  return html`
    <input role="combobox" aria-label=${title} aria-expanded="true" aria-controls="options" autocomplete="off"
      aria-activedescendant="option-${place}" onInput=${onInput} onKeyDown=${onKeyDown}
      placeholder=${other ? "A number or a name, old or new" : "Type to narrow"} />
    <div id="options" role="listbox" aria-label="Options">
      ${shown.map((option, at) => html`
        <div id="option-${at}" role="option" aria-selected=${at === place} onClick=${() => choose(option)}>
          ${option.label && html`<${Badge} label=${option.label} />`}
          <span>${option.name}</span><small>${option.hint}</small>
        </div>`)}
      ${!shown.length && html`<p class="empty">Nothing fits.</p>`}
    </div>`;
}

export function Dialog({ title, content, ...choices }) {
  const box = useRef();
  useLayoutEffect(() => {
    box.current.showModal();
    box.current.querySelector("input")?.focus();
  }, []);
  const close = () => {
    box.current.close(); // which gives the keyboard back to where it was
    update({ dialog: null });
  };
  return html`
    <dialog ref=${box} class=${content ? "wide" : ""} aria-label=${title} onCancel=${close}
      onClick=${({ target }) => target === box.current && close()}>
      <div>
        <header><h2>${title}</h2><button onClick=${close} aria-label="Close">✕</button></header>
        ${content ?? html`<${Picker} title=${title} close=${close} ...${choices} />`}
      </div>
    </dialog>`;
}
