// The map and the timeline. Plotly reads its labels as HTML, so it gets numbers and escaped
// text only, and the page draws its own tooltips.

const escaped = (text) => make("span", `${text}`).innerHTML;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function plot(id, traces, layout, describe, choose) {
  const chart = byId(id);
  Plotly.purge(chart);
  Plotly.newPlot(chart, traces, {
    showlegend: false,
    hovermode: "closest",
    paper_bgcolor: "white",
    font: { family: getComputedStyle(document.body).fontFamily, size: 12, color: "#5c6370" },
    ...layout,
  }, {
    responsive: true,
    displaylogo: false,
    showTips: false,
    modeBarButtons: [["toImage", "resetScale2d"]],
    toImageButtonOptions: { format: "svg", filename: id },
  });
  chart.on("plotly_hover", ({ event, points }) => showTooltip(event, ...describe(points[0].customdata)));
  chart.on("plotly_unhover", hideTooltip);
  chart.on("plotly_click", ({ points }) => choose(points[0].customdata));
}

function drawMap(entry, choose) {
  const { rows, points } = entry.map;
  const traces = entry.senses.map((_, sense) => {
    const own = [...rows.keys()].filter((at) => entry.instances[rows[at]].sense === sense);
    const largest = rows.length > 600 ? 8 : 11;
    return {
      mode: "markers",
      hoverinfo: "none",
      x: own.map((at) => points[at][0]),
      y: own.map((at) => points[at][1]),
      customdata: own.map((at) => ({ row: rows[at] })),
      marker: {
        color: colour(sense),
        opacity: 0.75,
        line: { color: "white", width: 0.5 },
        size: own.map((at) => 3 + (largest - 3) * entry.instances[rows[at]].weight ** 2),
      },
    };
  });
  const annotations = traces.flatMap(({ x, y }, sense) => (x.length ? [{
    x: median(x),
    y: median(y),
    text: `<b> ${entry.senses[sense].label} </b>`,
    font: { color: colour(sense), size: 13 },
    bgcolor: "rgba(255, 255, 255, 0.9)",
    bordercolor: colour(sense),
    showarrow: false,
    yshift: 14,
  }] : []));
  const axis = { visible: false };
  const layout = { xaxis: axis, yaxis: { ...axis }, annotations, margin: { l: 4, r: 4, t: 4, b: 4 } };
  plot("map", traces, layout, ({ row }) => {
    const use = entry.instances[row];
    return [senseLine(entry, use.sense, `confidence ${percent(use.weight)}`), quotation(entry, use, 220)];
  }, ({ row }) => choose(row));
}

function groupName({ groups, width }, group) {
  return width ? span(groups[group], groups[group] + width - 1) : `${groups[group]}`;
}

function drawTimeline(entry, grouping, choose) {
  const { groups, width, count, total, share, low, high } = grouping;
  const x = groups.map((value, group) => (width ? value + (width - 1) / 2 : group));
  const bands = entry.senses.map((_, sense) => ({
    x: [...x, ...x.toReversed()],
    y: [...high[sense], ...low[sense].toReversed()],
    mode: "none",
    fill: "toself",
    fillcolor: colour(sense),
    opacity: 0.1,
    hoverinfo: "skip",
  }));
  const series = entry.senses.map((_, sense) => ({
    x,
    y: share[sense],
    customdata: groups.map((_, group) => ({ sense, group })),
    hoverinfo: "none",
    ...(width ? {
      mode: "lines+markers",
      line: { color: colour(sense), width: 2 },
      marker: { size: total[sense].map((n) => 4 + 6 * Math.sqrt(n / Math.max(...total[sense]))) },
    } : { type: "bar", marker: { color: colour(sense) } }),
  }));
  const ticktext = groups.map((value, group) => `${escaped(shortened(`${value}`, 16))} (${total[0][group]})`);
  const ticks = { tickvals: x, ticktext };
  const layout = {
    barmode: "stack",
    margin: { l: 44, r: 8, t: 8, b: 24 },
    xaxis: { ...(width ? { tickformat: "d" } : ticks), automargin: true, showgrid: false, zeroline: false },
    yaxis: { range: [-0.04, 1.04], tickformat: ".0%", fixedrange: true, zeroline: false, gridcolor: "#eceef1" },
  };
  plot("timeline", width ? [...bands, ...series] : series, layout, ({ sense, group }) => [
    senseLine(entry, sense, groupName(grouping, group)),
    make("p", `${percent(share[sense][group])}: ${count[sense][group]} of `
      + `${counted(total[sense][group], "instance")} `
      + `(95% interval ${percent(low[sense][group])} to ${percent(high[sense][group])})`),
  ], choose);
}
