// The concordance. Only the lines in view are drawn, so any number of them scrolls alike.

import { useLayoutEffect, useRef, useState } from "hooks";
import { filterKey } from "model/address.js";
import { filtersInWords, found } from "model/concordance.js";
import { cursorPlace, putCursor, resetCursor } from "model/selection.js";
import { canEdit } from "model/senses.js";
import { state } from "model/store.js";
import { Actions } from "view/actions.js";
import { Filters } from "view/filters.js";
import { Inspector } from "view/inspector.js";
import { Line } from "view/line.js";
import { html, read, useSize } from "view/pieces.js";

const HEIGHT = 26; // of a line in pixels, as in the style
const SPARE = 8; // lines drawn beyond each edge

function Nothing() {
  const filters = filtersInWords().map(({ words }) => words).join(", ");
  return html`
    <p class="empty">No line fits: ${filters}. <button class="link" onClick=${() => read({})}>Show all lines</button></p>`;
}

function Lines() {
  const list = useRef();
  const [top, setTop] = useState(0);
  const height = useSize(list)?.height ?? 0;
  const { lines } = found();
  const view = `${filterKey(state.address)} ${state.address.order}`;

  useLayoutEffect(() => {
    const row = state.text.rowOf.get(state.address.line);
    resetCursor();
    if (lines.length) putCursor(found().placeOf.has(row) ? row : lines[0].row);
    list.current.scrollTop = 0;
  }, [view, state.text, Boolean(state.telling)]);
  useLayoutEffect(() => {
    if (document.activeElement === document.body) list.current.focus({ preventScroll: true });
  }, []);
  useLayoutEffect(() => {
    const [box, y] = [list.current, cursorPlace() * HEIGHT];
    box.scrollTop = Math.min(y, Math.max(box.scrollTop, y + HEIGHT - box.clientHeight));
    setTop(box.scrollTop);
  }, [state.cursor, height, view]);

  const cursor = cursorPlace();
  const first = Math.max(0, Math.min(Math.floor(top / HEIGHT), lines.length - Math.ceil(height / HEIGHT)) - SPARE);
  const drawn = lines.slice(first, first + Math.ceil(height / HEIGHT) + 2 * SPARE);
  return html`
    <div id="lines" ref=${list} role="listbox" tabindex="0" aria-label="Lines" aria-multiselectable=${canEdit()}
      aria-activedescendant=${lines[cursor] && `line-${lines[cursor].row}`} onScroll=${({ target }) => setTop(target.scrollTop)}>
      ${!lines.length && html`<${Nothing} />`}
      <div style=${{ height: `${lines.length * HEIGHT}px`, paddingTop: `${first * HEIGHT}px` }}>
        ${drawn.map((line, at) => html`
          <${Line} key=${line.row} line=${line} place=${first + at} count=${lines.length} isCursor=${first + at === cursor} />`)}
      </div>
    </div>`;
}

export function Concordance() {
  const opened = state.text.lines[state.text.rowOf.get(state.address.line)];
  return html`
    <section class="concordance" aria-label="Concordance">
      <${Filters} />
      <${Lines} />
      ${canEdit() && html`<${Actions} />`}
      ${opened && html`<${Inspector} line=${opened} />`}
    </section>`;
}
