// Points of the map in pixels.

const MARGIN = 12;
const FILLED = 0.3; // the share of the map that points take up, if there are enough
const WIDEST = 11; // pixels from one point to the next
const ROW_HEIGHT = Math.sqrt(3) / 2; // of a honeycomb

function scaled(values, length) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return values.map((value) => (high > low ? (value - low) / (high - low) : 0.5) * length);
}

// Steps to the cells around one, the nearest first. A cell's column is twice its distance from the left.
const STEPS = Array.from({ length: 61 * 121 }, (_, at) => [(at % 121) - 60, Math.floor(at / 121) - 30])
  .filter(([across, down]) => (across + down) % 2 === 0)
  .sort(([a, b], [c, d]) => Math.hypot(a / 2, b * ROW_HEIGHT) - Math.hypot(c / 2, d * ROW_HEIGHT));

// Each point takes the nearest free cell of a honeycomb, so that none hides another.
export function laidOut({ rows, points }, { width, height }) {
  const pitch = Math.min(WIDEST, Math.sqrt(FILLED * width * height / rows.length));
  const [columns, lines] = [(width - 2 * MARGIN) / pitch * 2, (height - 2 * MARGIN) / pitch / ROW_HEIGHT];
  const [xs, ys] = [scaled(points.map(([x]) => x), columns), scaled(points.map(([, y]) => y), lines)];
  const taken = new Set();
  const isFree = (column, line) => (
    column >= 0 && column <= columns && line >= 0 && line <= lines && !taken.has(line * 1e4 + column)
  );
  const spots = rows.map((row, at) => {
    let line = Math.round(ys[at]);
    let column = 2 * Math.round((xs[at] - line % 2) / 2) + line % 2;
    const [across, down] = STEPS.find(([a, b]) => isFree(column + a, line + b)) ?? [0, 0];
    [column, line] = [column + across, line + down];
    taken.add(line * 1e4 + column);
    return { row, x: MARGIN + column * pitch / 2, y: MARGIN + line * pitch * ROW_HEIGHT };
  });
  return { spots, radius: pitch / 2 };
}

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export function least(items, cost) {
  let [best, lowest] = [undefined, Infinity];
  for (const item of items) {
    const own = cost(item);
    if (own < lowest) [best, lowest] = [item, own];
  }
  return best;
}

// The next spot in a direction. Going sideways costs more than going on.
export function nextSpot(spots, from, [dx, dy]) {
  return least(spots, ({ x, y }) => {
    const [along, aside] = [(x - from.x) * dx + (y - from.y) * dy, (x - from.x) * dy + (y - from.y) * dx];
    return along > 0 ? along + 2 * Math.abs(aside) : Infinity;
  });
}

// A ray from a point inside crosses the outline an odd number of times.
export function isInside({ x, y }, outline) {
  const crossed = outline.filter((a, at) => {
    const b = outline.at(at - 1);
    return (a.y > y) !== (b.y > y) && x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
  });
  return crossed.length % 2 === 1;
}

export function middle(spots) {
  const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
  const centre = { x: median(spots.map(({ x }) => x)), y: median(spots.map(({ y }) => y)) };
  return least(spots, (spot) => distance(spot, centre));
}
