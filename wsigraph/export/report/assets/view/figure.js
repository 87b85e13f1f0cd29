// The frame of a figure, which can show its numbers as a table instead.

import { useRef, useState } from "hooks";
import { html, useSize } from "view/pieces.js";

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// `plot` draws at a given size, and `table` gives the same as a table.
export function Figure({ id, heading, note, plot, table }) {
  const [isTable, setTable] = useState(false);
  const area = useRef();
  const size = useSize(area);
  return html`
    <figure id=${id}>
      <figcaption>
        <h2>${heading}</h2><small title=${note}>${note}</small>
        ${table && html`<button class="link" onClick=${() => setTable(!isTable)}>${isTable ? "Plot" : "Table"}</button>`}
      </figcaption>
      <div ref=${area} class=${isTable ? "area tabular" : "area"}>${size && (isTable ? table(size) : plot(size))}</div>
    </figure>`;
}

// A note on the point at `y`, on the far side of the figure from it.
export function Tip({ y, height, children }) {
  return html`<div class="tip ${y > height / 2 ? "high" : "low"}" role="status">${children}</div>`;
}
