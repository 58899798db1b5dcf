// The charts. Each is drawn at its real width, so that it reads on a phone.
/* global $, data, view, html, svg, ticks, colorOf, showHistory, showMove */
/* exported showCharts, showScores, drawAxes, curve, engineColor, legendEntry */
"use strict";

/**
 * @typedef {object} Frame
 * @property {(value: number) => number} x
 * @property {(value: number) => number} y Values beyond the range lie on its edge.
 * @property {(pixel: number) => number} valueAt The inverse of x.
 */

const MARGIN = { left: 50, right: 22, top: 10, bottom: 38 };

/**
 * Clears a chart and draws its axes.
 * @param {Element} chart
 * @param {[number, number]} across
 * @param {[number, number]} up
 * @param {string} caption
 * @returns {Frame}
 */
function drawAxes(chart, [first, last], [low, high], caption) {
  const { width, height } = chart.getBoundingClientRect();
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const step = (right - MARGIN.left) / Math.max(last - first, 1);
  /** @type {Frame} */
  const frame = {
    x: (value) => MARGIN.left + step * (value - first),
    y: (value) => bottom - ((bottom - MARGIN.top) * (Math.min(Math.max(value, low), high) - low)) / (high - low),
    valueAt: (pixel) => first + (pixel - MARGIN.left) / step,
  };
  chart.replaceChildren(svg("text", { x: (MARGIN.left + right) / 2, y: height - 4, "text-anchor": "middle" }, caption));
  for (const value of ticks(low, high)) {
    chart.append(
      svg("path", { d: `M${MARGIN.left} ${frame.y(value)}H${right}`, stroke: value ? "#8884" : "#888" }),
      svg("text", { x: MARGIN.left - 8, y: frame.y(value) + 4, "text-anchor": "end" }, value),
    );
  }
  // Long numbers would run together on a phone.
  const stride = width < 500 && last >= 10000 ? 2 : 1;
  for (const value of ticks(first, last).filter((_, index) => index % stride === 0)) {
    chart.append(svg("text", { x: frame.x(value), y: bottom + 17, "text-anchor": "middle" }, value));
  }
  return frame;
}

/**
 * @param {Frame} frame
 * @param {[number, number][]} points
 * @param {string} color
 * @returns {SVGElement}
 */
function curve(frame, points, color) {
  // The first point twice, so that a single one shows as a dot.
  const path = [...points.slice(0, 1), ...points].map(([x, y]) => `${frame.x(x)},${frame.y(y)}`).join(" ");
  const pen = { "stroke-width": 2, "stroke-linecap": "round", "stroke-linejoin": "round" };
  return svg("polyline", { points: path, fill: "none", stroke: color, ...pen });
}

/**
 * @param {string} name
 * @returns {string}
 */
function engineColor(name) {
  return `hsl(${(215 + data.names.indexOf(name) * 137.5) % 360} 65% 48%)`;
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {HTMLElement}
 */
function legendEntry(name, text = name) {
  return html("span", { style: `color: ${engineColor(name)}` }, `\u25a0 ${text}`);
}

/** @returns {void} */
function showLlr() {
  $("llr-section").hidden = !data.llr_bounds;
  if (!data.llr_bounds) return;
  const [lower, upper] = data.llr_bounds;
  const [chart, games] = [$("llr"), data.index.length];
  const llrs = data.llrs.map(([, llr]) => llr);
  const [low, high] = [Math.min(lower, ...llrs), Math.max(upper, ...llrs)];
  const room = (high - low) / 10;
  const frame = drawAxes(chart, [0, games], [low - room, high + room], "games played");
  for (const { bound, label, color, offset } of [
    { bound: upper, label: "accept H1", color: "#16a34a", offset: -5 },
    { bound: lower, label: "accept H0", color: "#e11d48", offset: 14 },
  ]) {
    const y = frame.y(bound);
    chart.append(
      svg("path", { d: `M${frame.x(0)} ${y}H${frame.x(games)}`, stroke: color, "stroke-dasharray": "6 4" }),
      svg("text", { x: frame.x(0) + 4, y: y + offset, fill: color }, label),
    );
  }
  chart.append(curve(frame, [[0, 0], ...data.llrs], engineColor(data.names[0])));
}

/** @returns {void} */
function showTimes() {
  const chart = $("times");
  const longest = Math.max(...data.ms_by_move.map((times) => times.length));
  const slowest = Math.max(1, ...data.ms_by_move.map((times) => Math.max(...times)));
  const frame = drawAxes(chart, [1, longest], [0, slowest * 1.05], "mean ms by own move since the opening");
  data.ms_by_move.forEach((times, engine) => {
    /** @type {[number, number][]} */
    const points = times.map((ms, index) => [index + 1, ms]);
    chart.append(curve(frame, points, engineColor(data.names[engine])));
  });
  $("times-legend").replaceChildren(...data.names.map((name) => legendEntry(name)));
}

/**
 * A forced result is infinite.
 * @param {NonNullable<Score>} score
 * @param {Side} mover
 * @returns {number}
 */
function forBlack(score, mover) {
  const forMover = typeof score === "number" ? score : "win" in score ? Infinity : -Infinity;
  return mover === "black" ? forMover : -forMover;
}

/**
 * Both engines' scores in the open game, with a mark at the move on the board.
 * @returns {void}
 */
function showScores() {
  const { game, shown } = view;
  if (!game) return;
  const points = game.scores.flatMap((score, index) =>
    score === null || index < game.opening_stones
      ? []
      : [{ side: colorOf(index), stones: index + 1, value: forBlack(score, colorOf(index)) }],
  );
  $("scores-section").hidden = !points.length;
  if (!points.length) return;
  const chart = $("scores");
  const reach = 1.15 * Math.max(10, ...points.map(({ value }) => Math.abs(value)).filter(Number.isFinite));
  const frame = drawAxes(chart, [0, game.scores.length], [-reach, reach], "black's lead; forced wins lie on the edge");
  chart.append(svg("path", { d: `M${frame.x(shown)} ${frame.y(reach)}V${frame.y(-reach)}`, stroke: "#888" }));
  for (const side of /** @type {Side[]} */ (["black", "white"])) {
    /** @type {[number, number][]} */
    const own = points.filter((point) => point.side === side).map(({ stones, value }) => [stones, value]);
    chart.append(curve(frame, own, engineColor(game[side])));
  }
  chart.onclick = (event) => showMove(Math.round(frame.valueAt(event.clientX - chart.getBoundingClientRect().left)));
  $("scores-legend").replaceChildren(legendEntry(game.black), legendEntry(game.white));
}

/** @returns {void} */
function showCharts() {
  // This draws them the first time too.
  new ResizeObserver(() => {
    showHistory();
    showLlr();
    showTimes();
    showScores();
  }).observe($("times"));
}
