// The senses' shares: lines over time, or stacked bars for the values of a field.

import { useState } from "hooks";
import { go } from "model/address.js";
import { senseOf, tint, topLabel } from "model/senses.js";
import { state } from "model/store.js";
import { counted, percent, shortened, yearName, years } from "model/wording.js";
import { ARROWS, Figure, Tip } from "view/figure.js";
import { Badge, classes, html, read } from "view/pieces.js";

const MARGIN = { left: 38, right: 14, top: 8, bottom: 20 };
const LETTER = 6.5; // pixels, about

const groupName = ({ groups, width }, at) => (width ? years(groups[at], groups[at] + width - 1) : `${groups[at]}`);

function readGroup({ by, groups, width }, at, sense) {
  read(width ? { sense, since: groups[at], until: groups[at] + width - 1 } : { sense, field: by, value: groups[at] });
}

// Where each group and each share lies. Periods keep their distances, so a gap in the corpus shows.
function axes({ groups, width }, size) {
  const slots = groups.map((group, at) => (width ? (group - groups[0]) / width : at));
  const step = (size.width - MARGIN.left - MARGIN.right) / (slots.at(-1) + 1);
  return {
    step,
    x: (at) => MARGIN.left + (slots[at] + 0.5) * step,
    y: (share) => MARGIN.top + (1 - share) * (size.height - MARGIN.top - MARGIN.bottom),
  };
}

function Grid({ shares, scale: { x, y, step }, size }) {
  const ticked = [];
  for (const at of shares.groups.keys()) {
    if (!shares.width || !ticked.length || x(at) - x(ticked.at(-1)) > 7 * LETTER) ticked.push(at);
  }
  const tick = (group) => (shares.width ? yearName(group) : shortened(`${group}`, Math.max(2, Math.floor(step / LETTER))));
  return html`
    ${[0, 0.5, 1].map((share) => html`
      <line class="rule" x1=${MARGIN.left} x2=${size.width - MARGIN.right} y1=${y(share)} y2=${y(share)} />
      <text class="share-tick" x=${MARGIN.left - 5} y=${y(share) + 4}>${percent(share)}</text>`)}
    ${ticked.map((at) => html`<text class="tick" x=${x(at)} y=${size.height - 5}>${tick(shares.groups[at])}</text>`)}`;
}

function Series({ shares, place, scale: { x, y, step }, spot, setSpot }) {
  const { label, share, low, high } = shares.series[place];
  const path = (values) => values.map((value, at) => `${x(at)},${y(value)}`);
  const largest = Math.max(...shares.totals);
  const handlers = (at) => ({
    class: classes("point", spot?.place === place && spot.at === at && "ringed"),
    onPointerEnter: () => setSpot({ place, at }),
    onPointerLeave: () => setSpot(null),
    onClick: () => readGroup(shares, at, label),
  });
  const dot = (value, at) => html`<circle cx=${x(at)} cy=${y(value)} r=${2 + 2.5 * Math.sqrt(shares.totals[at] / largest)} ...${handlers(at)} />`;
  const bar = (value, at) => {
    const below = shares.series.slice(0, place).reduce((sum, other) => sum + other.share[at], 0);
    return html`<rect x=${x(at) - 0.4 * step} width=${0.8 * step} y=${y(below + value)} height=${y(0) - y(value)} ...${handlers(at)} />`;
  };
  const isFaint = state.address.sense && topLabel(state.address.sense) !== label;
  return html`
    <g class=${classes(tint(label), isFaint && "faint")}>
      ${shares.width && html`
        <polygon class="interval" points=${[...path(high), ...path(low).reverse()].join(" ")} />
        <polyline class="trend" points=${path(share).join(" ")} />`}
      ${share.map(shares.width ? dot : bar)}
    </g>`;
}

function described({ series, totals }, { place, at }) {
  const { count, share, low, high } = series[place];
  const interval = `95% interval ${percent(low[at])} to ${percent(high[at])}`;
  return `${percent(share[at])}, ${count[at]} of ${counted(totals[at], "line")} (${interval})`;
}

function Plot({ shares, size }) {
  const [chosen, setSpot] = useState(null);
  const { series, groups } = shares;
  const spot = chosen && series[chosen.place] && chosen.at < groups.length ? chosen : null;
  const scale = axes(shares, size);
  const onKeyDown = (event) => {
    const { place, at } = spot ?? { place: 0, at: 0 };
    const [across, down] = ARROWS[event.key] ?? [];
    const turned = (value, count) => (value + count) % count;
    if (event.key === "Enter") readGroup(shares, at, series[place].label);
    else if (across === undefined) return;
    else setSpot(spot ? { place: turned(place + down, series.length), at: turned(at + across, groups.length) } : { place, at });
    event.preventDefault();
  };
  const own = spot && series[spot.place];
  return html`
    <svg viewBox="0 0 ${size.width} ${size.height}" tabindex="0" role="application" onKeyDown=${onKeyDown} onBlur=${() => setSpot(null)}
      aria-label="Shares. Left and right change the group, up and down the sense, and Enter reads the lines.">
      <${Grid} shares=${shares} scale=${scale} size=${size} />
      ${series.map((_, place) => html`<${Series} ...${{ shares, place, scale, spot, setSpot }} />`).reverse()}
    </svg>
    ${spot && html`
      <${Tip} y=${scale.y(own.share[spot.at])} height=${size.height}>
        <${Badge} label=${own.label} /> <b>${senseOf(own.label)?.name}</b> ${groupName(shares, spot.at)}: ${described(shares, spot)}
      <//>`}`;
}

function Table({ shares }) {
  const cell = ({ label, share }, place, at) => html`
    <td><button class="link" title=${described(shares, { place, at })} onClick=${() => readGroup(shares, at, label)}>${percent(share[at])}</button></td>`;
  return html`
    <table>
      <thead><tr><th>${shares.by}</th><th>Lines</th>${shares.series.map(({ label }) => html`<th><${Badge} label=${label} /></th>`)}</tr></thead>
      <tbody>
        ${shares.totals.map((total, at) => html`
          <tr><th scope="row">${groupName(shares, at)}</th><td>${total}</td>${shares.series.map((each, place) => cell(each, place, at))}</tr>`)}
      </tbody>
    </table>`;
}

function note({ width, totals }) {
  if (state.trial) return "Of the stored senses, not the preview.";
  const missing = state.sheet.senses.reduce((sum, { size }) => sum + size, 0) - totals.reduce((a, b) => a + b);
  const basis = state.text.sampled ? "From the sample. " : "";
  const left = missing > 0 ? `${counted(missing, "line")} with no ${width ? "date" : "value"} left out. ` : "";
  return `${left}${basis}${width ? `${counted(width, "year")} each, with 95% intervals.` : ""}`;
}

export function Timeline() {
  const all = state.figures?.shares ?? [];
  const shares = all.find(({ by }) => by === state.address.by) ?? all[0];
  if (!shares) return null;
  const heading = html`
    Shares by${" "}
    <select id="grouping" aria-label="Group by" value=${shares.by} onChange=${({ target }) => go({ by: target.value })}>
      ${all.map(({ by }) => html`<option value=${by}>${shortened(by, 24)}</option>`)}
    </select>`;
  return html`
    <${Figure} id="timeline" heading=${heading} note=${note(shares)}
      plot=${(size) => html`<${Plot} shares=${shares} size=${size} />`} table=${() => html`<${Table} shares=${shares} />`} />`;
}
