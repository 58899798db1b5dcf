"use strict";
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
data.games = listGames();
const PAGE_SIZE = 20;

// Text only ever enters the page as text nodes, never as markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS($("board").namespaceURI, tag), attributes, children);
const row = (tag, cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));

function choice(cells, isChosen, choose) {
  const node = fill(row("td", cells), { tabindex: 0, class: isChosen ? "chosen" : "" }, []);
  node.onclick = choose;
  node.onkeydown = (event) => event.key === "Enter" && choose();
  return node;
}

function showSummary() {
  document.title = $("title").textContent = data.title;
  $("conditions").append(...data.conditions.map((line) => html("div", {}, line)));
  $("warnings").append(...data.warnings.map((line) => html("div", {}, `Warning: ${line}.`)));
  $("summary").append(html("div", { class: "result" }, ...data.summary.lines.map((line) => html("div", {}, line))));
  for (const { title, rows } of data.summary.tables) {
    const table = html("table", {}, ...rows.map((cells, index) => row(index ? "td" : "th", cells)));
    $("summary").append(html("h2", {}, title), html("div", { class: "scroll" }, table));
  }
}

// Round values that cover the range in about five steps.
function ticks(low, high) {
  const rough = Math.max((high - low) / 6, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => size >= rough);
  const values = [];
  for (let value = Math.ceil(low / step) * step; value <= high; value += step) values.push(value);
  return values;
}

function showHistory() {
  // In a match the second curve would only mirror the first. An infinite Elo arrives as null.
  const isMatch = data.names.length === 2;
  const curves = data.names.slice(0, isMatch ? 1 : undefined).map((name, engine) => ({
    name: isMatch ? `${name} against ${data.names[1]}` : name,
    color: engineColor(name),
    points: data.history.map(([games, ratings]) => ({ games, ...ratings[engine] })).filter((p) => p.elo != null),
  }));
  const total = data.games.length;
  // The first few games swing too widely to set the scale.
  const settled = curves.flatMap((curve) => curve.points.filter((p) => p.games >= total / 5));
  if (!settled.length) return $("history")?.replaceWith(html("p", { class: "quiet" }, "There is no finite Elo to show."));
  const values = settled.flatMap((p) => [p.elo, p.low ?? p.elo, p.high ?? p.elo]);
  const low = values.reduce((a, b) => Math.min(a, b), 0) - 10;
  const high = values.reduce((a, b) => Math.max(a, b), 0) + 10;
  const chart = $("history");
  const frame = drawAxes(chart, [0, total], [low, high], "games played (bands are 95% intervals)");
  for (const { color, points } of curves) {
    const trace = (value) => points.map((p) => `${frame.x(p.games)},${frame.y(value(p))}`);
    const band = [...trace((p) => p.high ?? high), ...trace((p) => p.low ?? low).reverse()];
    chart.append(
      svg("polygon", { points: band.join(" "), fill: color, opacity: 0.13 }),
      curve(frame, points.map((p) => [p.games, p.elo]), color),
    );
  }
  $("legend").replaceChildren(...curves.map(({ name }, engine) => legendEntry(data.names[engine], name)));
}

const view = { page: 0, game: null, stones: [], shown: 0 };
const colorOf = (index) => (index % 2 ? "white" : "black");
const resultText = (game) => ({ black: "1\u20130", white: "0\u20131", draw: "\u00bd\u2013\u00bd" })[game.result];
const hasLost = (game, color) => game.result !== "draw" && game.result !== color;

// Each test asks about one side of a game.
const KINDS = {
  all: () => true,
  wins: (game, color) => game.result === color,
  draws: (game) => game.result === "draw",
  losses: hasLost,
  forfeits: (game, color) => hasLost(game, color) && data.forfeits.includes(game.reason),
  claims: hasFalseClaim,
};

function showGames() {
  const engine = $("engine").value;
  const isWanted = (game, color) => (!engine || game[color] === engine) && KINDS[$("kind").value](game, color);
  const games = data.games.filter(hasChosenOpening).filter((game) => isWanted(game, "black") || isWanted(game, "white"));
  const first = view.page * PAGE_SIZE;
  const page = games.slice(first, first + PAGE_SIZE);
  $("range").textContent = page.length ? `${first + 1}\u2013${first + page.length} of ${games.length}` : "none";
  $("earlier").disabled = first === 0;
  $("later").disabled = first + PAGE_SIZE >= games.length;
  const line = (game) =>
    choice([game.game, game.black, game.white, resultText(game), game.reason], game === view.game, async () => {
      await openGame(game);
      $("viewer").scrollIntoView({ block: "nearest" });
    });
  $("games").replaceChildren(row("th", ["#", "Black", "White", "Result", "By"]), ...page.map(line));
}

function scoreText(score) {
  if (score == null || typeof score === "number") return score ?? "";
  return score.win != null ? `+M${score.win}` : `-M${score.loss}`;
}

async function openGame(game) {
  if (!(await loadGame(game))) return;
  view.game = game;
  view.stones = game.moves.match(/[a-z]\d+/g) ?? [];
  const swap2 = game.swap2 ? ` Swap2: ${game.swap2.opener} opened, then ${game.swap2.choices.join(", ")}.` : "";
  $("heading").replaceChildren(
    html("b", {}, `Game ${game.game}: ${game.black} (black) ${resultText(game)} ${game.white} (white)`),
    html("div", { class: "quiet" }, `Ended by ${game.reason}${game.detail ? `: ${game.detail}` : ""}.${swap2}`),
  );
  const line = (stone, index) => {
    const isOpening = index < game.opening_stones && !game.times_ms[index];
    const thought = isOpening ? ["", "opening"] : [scoreText(game.scores[index]), `${game.times_ms[index]} ms`];
    return choice([`${index + 1} ${colorOf(index)[0].toUpperCase()}`, stone, ...thought, ...searchCells(game, index)], false, () => showMove(index + 1));
  };
  $("moves").replaceChildren(row("th", ["#", "Move", "Score", "Time", "Depth", "Nodes"]), ...view.stones.map(line));
  $("slider").max = view.stones.length;
  $("viewer").hidden = false;
  showGames();
  showMove(view.stones.length);
}

function showMove(count) {
  const shown = (view.shown = $("slider").value = Math.min(Math.max(count, 0), view.stones.length));
  drawBoard(view.game.size, view.stones.slice(0, shown));
  $("pos").textContent = view.stones.slice(0, shown).join("");
  showScores();
  const rows = [...$("moves").children];
  rows.forEach((node, index) => node.classList.toggle("chosen", index > 0 && index === shown));
  $("moves-frame").scrollTop = rows[shown].offsetTop - $("moves-frame").clientHeight / 2;
}

// Row 1 is at the bottom, as in printed diagrams.
function drawBoard(size, stones) {
  const board = $("board");
  board.setAttribute("viewBox", `-0.4 0.3 ${size + 1.1} ${size + 1.1}`);
  board.replaceChildren();
  for (let line = 1; line <= size; line++) {
    board.append(
      svg("path", { d: `M1 ${line}H${size}M${line} 1V${size}`, stroke: "#5b4420", "stroke-width": 0.03 }),
      svg("text", { x: line, y: size + 0.9, fill: "#5b4420" }, String.fromCharCode(96 + line)),
      svg("text", { x: 0.1, y: size + 1 - line, fill: "#5b4420" }, line),
    );
  }
  stones.forEach((stone, index) => {
    const [x, y] = [stone.charCodeAt(0) - 96, size + 1 - Number(stone.slice(1))];
    const isLast = index === stones.length - 1;
    const edge = { stroke: isLast ? "#e11d48" : "#222", "stroke-width": isLast ? 0.11 : 0.03 };
    board.append(
      svg("circle", { cx: x, cy: y, r: 0.45, fill: colorOf(index), ...edge }),
      svg("text", { x, y, fill: colorOf(index + 1) }, index + 1),
    );
  });
}

function turnTo(page) {
  view.page = page;
  showGames();
}

$("engine").append(...data.names.map((name) => html("option", { value: name }, name)));
$("engine").onchange = $("kind").onchange = () => turnTo(0);
$("earlier").onclick = () => turnTo(view.page - 1);
$("later").onclick = () => turnTo(view.page + 1);
$("back").onclick = () => showMove(view.shown - 1);
$("forward").onclick = () => showMove(view.shown + 1);
$("slider").oninput = () => showMove(Number($("slider").value));
document.onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && view.game && !event.altKey && !event.target.matches("input, select")) showMove(view.shown + step);
};

showSummary();
showCharts();
showOpenings(0);
showGames();
if (data.games.length) openGame(data.games[0]);
