// The map: a point for each line. Those in the concordance stand out, and a lasso reads others.

import { useMemo, useState } from "hooks";
import { found } from "model/concordance.js";
import { distance, isInside, laidOut, least, middle, nextSpot } from "model/geometry.js";
import { cursorLine, select } from "model/selection.js";
import { canEdit, senseOf, shade, sheet, tint, topLabel } from "model/senses.js";
import { memoized, state } from "model/store.js";
import { counted, percent } from "model/wording.js";
import { ARROWS, Figure, Tip } from "view/figure.js";
import { Badge, classes, html, openLine, read, Sentence, Source } from "view/pieces.js";

const WITHIN_REACH = 12; // pixels from the pointer
const LEAST_LASSO = 8; // pixels; a shorter stroke is a click

const layoutOf = memoized(laidOut);

function Points({ spots, radius }) {
  const [{ labels, weights }, { placeOf }, { selected, followers }] = [sheet(), found(), state];
  return useMemo(() => html`
    <g>
      ${spots.map(({ row, x, y }) => {
        const isRinged = selected.has(row) || followers.has(row);
        const looks = classes("point", tint(labels[row]), shade(labels[row]), !placeOf.has(row) && "faint", isRinged && "ringed");
        return html`<circle class=${looks} cx=${x} cy=${y} r=${radius * (0.45 + 0.45 * weights[row] ** 2)} />`;
      })}
    </g>`, [spots, placeOf, selected, followers]);
}

// Each label stands over the middle of its sense's points.
function Labels({ spots }) {
  const { labels } = sheet();
  return useMemo(() => [...Map.groupBy(spots, ({ row }) => labels[row])].map(([label, own]) => {
    const { x, y } = middle(own);
    return html`<text class="label ${tint(label)}" x=${x} y=${Math.max(y - 6, 12)}>${label}</text>`;
  }), [spots]);
}

function readAround(outline, spots, isAdding) {
  const earlier = isAdding ? state.address.id ?? [] : [];
  const caught = spots.filter((spot) => isInside(spot, outline)).map(({ row }) => state.text.lines[row].id);
  if (!caught.length) return;
  read({ id: [...new Set([...earlier, ...caught])], as: "from the map" });
  if (canEdit()) select(found().placeOf.keys());
}

function Plot({ size }) {
  const [spot, setSpot] = useState(null);
  const [lasso, setLasso] = useState(null);
  const { labels } = sheet();
  const layout = layoutOf(state.map, size);
  const spots = useMemo(() => layout.spots.filter(({ row }) => labels[row] !== null), [layout, labels]);
  const cursor = spots.find(({ row }) => row === cursorLine()?.row);

  const pointOf = ({ clientX, clientY, currentTarget }) => {
    const { left, top } = currentTarget.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const spotAt = (point) => least(spots, (each) => (distance(each, point) < WITHIN_REACH ? distance(each, point) : Infinity));
  const onPointerDown = (event) => {
    event.currentTarget.setPointerCapture(event.pointerId);
    setLasso([pointOf(event)]);
  };
  const onPointerMove = (event) => {
    const point = pointOf(event);
    setLasso((outline) => outline && [...outline, point]);
    setSpot(lasso ? null : spotAt(point));
  };
  const onPointerUp = (event) => {
    const [point, outline] = [pointOf(event), lasso ?? []];
    if (outline.some((each) => distance(each, point) > LEAST_LASSO)) readAround(outline, spots, event.shiftKey);
    else if (spotAt(point)) openLine(state.text.lines[spotAt(point).row]);
    setLasso(null);
    setSpot(null);
  };
  const onKeyDown = (event) => {
    const from = spot ?? cursor ?? spots[0];
    if (ARROWS[event.key]) setSpot(nextSpot(spots, from, ARROWS[event.key]) ?? from);
    else if (event.key === "Enter") openLine(state.text.lines[from.row]);
    else return;
    event.preventDefault();
  };
  const ring = (looks, { x, y }) => html`<circle class=${looks} cx=${x} cy=${y} r=${layout.radius + 2.5} />`;
  const line = spot && labels[spot.row] && state.text.lines[spot.row];
  return html`
    <svg viewBox="0 0 ${size.width} ${size.height}" tabindex="0" role="application"
      aria-label="Map. The arrow keys go from point to point, and Enter opens one."
      onPointerDown=${onPointerDown} onPointerMove=${onPointerMove} onPointerUp=${onPointerUp} onKeyDown=${onKeyDown}
      onPointerCancel=${() => setLasso(null)} onPointerLeave=${() => setSpot(null)} onBlur=${() => setSpot(null)}>
      <${Points} spots=${spots} radius=${layout.radius} />
      <${Labels} spots=${spots} />
      ${cursor && ring("ring", cursor)}
      ${line && ring("ring", spot)}
      ${lasso && html`<polygon class="lasso" points=${lasso.map(({ x, y }) => `${x},${y}`).join(" ")} />`}
    </svg>
    ${line && html`
      <${Tip} y=${spot.y} height=${size.height}>
        <${Badge} label=${labels[line.row]} /> <${Sentence} line=${line} reach=${80} /> <${Source} line=${line} />
      <//>`}`;
}

// For each sense, the sense of each of its points' nearest neighbour.
const neighbourSenses = memoized(({ rows, points }, labels) => {
  const all = rows.map((row, at) => ({ label: topLabel(labels[row]), x: points[at][0], y: points[at][1] }));
  const spots = all.filter(({ label }) => label);
  const nearest = (spot) => least(spots, (other) => (other === spot ? Infinity : distance(spot, other))) ?? spot;
  return [...Map.groupBy(spots, ({ label }) => label)].map(([label, own]) => [label, own.map((spot) => nearest(spot).label)]);
});

function Table() {
  const row = ([label, neighbours]) => {
    const others = neighbours.filter((each) => each !== label);
    return html`
      <tr>
        <th scope="row"><button class="link" onClick=${() => read({ sense: label })}><${Badge} label=${label} /> ${senseOf(label).name}</button></th>
        <td>${neighbours.length}</td>
        <td>${percent(1 - others.length / neighbours.length)}</td>
        <td>${[...new Set(others)].sort((a, b) => a - b).join(", ") || "none"}</td>
      </tr>`;
  };
  return html`
    <table>
      <thead><tr><th>Sense</th><th>Points</th><th>Beside their own</th><th>Touches</th></tr></thead>
      <tbody>${neighbourSenses(state.map, sheet().labels).toSorted(([a], [b]) => a - b).map(row)}</tbody>
    </table>`;
}

export function MapFigure() {
  const { map, text } = state;
  const sample = map?.rows.length < text.lines.length ? `${counted(map.rows.length, "line")} of them. ` : "";
  return html`
    <${Figure} id="map" heading="Map" note="${sample}Larger is surer. Draw around points to read them."
      plot=${(size) => (map ? html`<${Plot} size=${size} />` : html`<p class="empty">Drawing the map…</p>`)}
      table=${map && (() => html`<${Table} />`)} />`;
}
