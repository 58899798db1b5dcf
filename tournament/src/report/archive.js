// The games: a short index that is read at once, and compressed blocks that are read on demand.
/* global $, data */
/* exported listGames, loadGame, hasFalseClaim, searchCells */
"use strict";

/** @returns {Game[]} */
function listGames() {
  return data.index.map(([game, black, white, result, reason, opening, claims], place) => ({
    place,
    game,
    black: data.names[black],
    white: data.names[white],
    result,
    reason,
    opening,
    claims,
  }));
}

/**
 * @param {Game} game
 * @param {Side} side
 * @returns {boolean}
 */
function hasFalseClaim(game, side) {
  return game.claims.includes(side);
}

// The blocks stand after the scripts, so that a long page shows its results before it has all been read.
const blocksAreParsed = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));

/** @type {Game | null} */
let latestRequest = null;

/**
 * Adds its record to a game. Gives false if another game has been asked for meanwhile.
 * @param {Game} game
 * @returns {Promise<boolean>}
 */
async function loadGame(game) {
  latestRequest = game;
  await blocksAreParsed;
  const block = $(`block-${Math.floor(game.place / data.block_games)}`);
  const bytes = Uint8Array.from(atob(block.textContent ?? ""), (byte) => byte.charCodeAt(0));
  /** @type {GameRecord[]} */
  const records = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  Object.assign(game, records[game.place % data.block_games]);
  return latestRequest === game;
}

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * A move's depth and nodes, for the table of moves.
 * @param {GameRecord} record
 * @param {number} index
 * @returns {Child[]}
 */
function searchCells(record, index) {
  const nodes = record.nodes?.[index];
  return [record.depths?.[index] ?? "", nodes == null ? "" : COMPACT.format(nodes)];
}
