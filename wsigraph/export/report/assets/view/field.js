// Text that is edited where it stands. What could not be saved stays in it.

import { useRef, useState } from "hooks";
import { classes, focusOn, html } from "view/pieces.js";

export function Field({ id, kind, label, value, placeholder, save }) {
  const [draft, setDraft] = useState(null);
  const sent = useRef(null); // so that leaving the field does not send the same text again
  const commit = async (text) => {
    if (text.trim() === value) return setDraft(null);
    sent.current = text;
    if (await save(text)) setDraft((latest) => (latest === text ? null : latest));
  };
  const onInput = ({ target }) => {
    sent.current = null;
    setDraft(target.value);
  };
  const onKeyDown = (event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter") commit(event.target.value);
    else setDraft(null);
    sent.current = event.target.value;
    focusOn("#lines");
  };
  const onBlur = ({ target }) => document.hasFocus() && target.value !== sent.current && commit(target.value);
  const shown = draft ?? value;
  // The wrapper holds a hidden copy of the text, which gives the field its height.
  return html`
    <span class=${classes("field", kind, draft !== null && "unsaved")} data-text=${shown}>
      <textarea id=${id} rows="1" dir="auto" aria-label=${label} placeholder=${placeholder} value=${shown}
        spellcheck=${draft !== null} onFocus=${({ target }) => kind === "name" && target.select()}
        onInput=${onInput} onKeyDown=${onKeyDown} onBlur=${onBlur} />
    </span>`;
}
