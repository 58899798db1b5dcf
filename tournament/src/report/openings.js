// The table of openings. Choosing one narrows the list of games to it.
/* global $, data, html, row, choice, turnTo */
/* exported showOpenings, hasChosenOpening */
"use strict";

const OPENINGS_A_PAGE = 10;

/** @type {Opening | null} */
let chosenOpening = null;

/**
 * @param {Game} game
 * @returns {boolean}
 */
function hasChosenOpening(game) {
  return !chosenOpening || game.opening === chosenOpening.id;
}

/**
 * @param {Opening} opening
 * @returns {string}
 */
function balanceText({ black, draws, white, is_lopsided }) {
  const side = black > white ? "black" : "white";
  if (is_lopsided) return `lopsided for ${side}`;
  return black + white > 1 && draws + Math.min(black, white) === 0 ? `all won by ${side}` : "";
}

/**
 * @param {Opening} opening
 * @returns {Child[]}
 */
function openingCells(opening) {
  const { moves, black, draws, white, score } = opening;
  const games = black + draws + white;
  const share = games ? `${Math.round((100 * (black + draws / 2)) / games)}%` : "-";
  // A narrow column may break between stones, but not within one.
  const stones = (moves.match(/[a-z]\d+/g) ?? ["empty board"]).flatMap((stone) => [stone, html("wbr", {})]);
  return [html("span", {}, ...stones), balanceText(opening), share, `+${black} =${draws} -${white}`, score ?? "-"];
}

/**
 * @param {number} page
 * @returns {void}
 */
function showOpenings(page) {
  const { rows, tested, pairs, colour_sweeps, engine_sweeps } = data.openings;
  const lopsided = rows.filter((opening) => opening.is_lopsided).length;
  const verdict = tested
    ? `Lopsided: ${lopsided} of the ${tested} with enough games to tell.`
    : "No opening has enough games to be called lopsided.";
  $("openings-summary").textContent =
    `${verdict} Of ${pairs} pairs, one colour won both games in ${colour_sweeps}, and one engine in ${engine_sweeps}.`;

  /** @type {(opening: Opening | null) => void} */
  const choose = (opening) => {
    chosenOpening = opening;
    $("any-opening").hidden = !opening;
    showOpenings(page);
    turnTo(0);
    $("any-opening").scrollIntoView();
  };
  const first = page * OPENINGS_A_PAGE;
  const shown = rows.slice(first, first + OPENINGS_A_PAGE);
  $("openings").replaceChildren(
    row("th", ["Opening", "Balance", "Black's score", "Black's games", "First eval"]),
    ...shown.map((opening) => choice(openingCells(opening), opening === chosenOpening, () => choose(opening))),
  );
  $("any-opening").onclick = () => choose(null);
  $("openings-range").textContent = shown.length ? `${first + 1}\u2013${first + shown.length} of ${rows.length}` : "none";
  $("openings-earlier").toggleAttribute("disabled", page === 0);
  $("openings-later").toggleAttribute("disabled", first + OPENINGS_A_PAGE >= rows.length);
  $("openings-earlier").onclick = () => showOpenings(page - 1);
  $("openings-later").onclick = () => showOpenings(page + 1);
}
