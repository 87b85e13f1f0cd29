// The concordance on paper: whole sentences with their sources, and a word on any that are left out.

import { filtersInWords, found, hits } from "model/concordance.js";
import { sheet, tint } from "model/senses.js";
import { state } from "model/store.js";
import { counted, joined, number } from "model/wording.js";
import { marked } from "view/line.js";
import { Badge, html, Source } from "view/pieces.js";

const MOST_LINES = 3000; // about a hundred pages

function Row({ line }) {
  const [spans, start] = [hits(line), line.left.length];
  const end = start + line.form.length;
  const label = sheet().labels[line.row];
  return html`
    <tr class=${tint(label)}>
      <td><${Badge} label=${label} /></td>
      <td class="sentence" dir=${state.text.direction}>
        ${marked(line, spans, 0, start)}<b class="target">${line.form}</b>${marked(line, spans, end, Infinity)}
      </td>
      <td><${Source} line=${line} /></td>
    </tr>`;
}

export function Printout() {
  const { lines } = found();
  const rest = lines.length - MOST_LINES;
  const extent = `${number(lines.length)} of ${counted(state.text.lines.length, "line")}`;
  return html`
    <h2>Concordance</h2>
    <p>${joined(extent, ...filtersInWords().map(({ words }) => words))}</p>
    ${rest > 0 && html`<p><b>The last ${counted(rest, "line")} are not printed; narrow the filters, or export them.</b></p>`}
    <table>${lines.slice(0, MOST_LINES).map((line) => html`<${Row} line=${line} />`)}</table>`;
}
