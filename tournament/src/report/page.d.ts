// What page.rs gives the page, and what page.js shares with the other scripts.

type Side = "black" | "white";
type Outcome = Side | "draw";
type Score = number | { win: number } | { loss: number } | null;

/** A line of games.jsonl, as far as these scripts read it. */
interface GameRecord {
  black: string;
  white: string;
  opening_stones: number;
  scores: Score[];
  depths?: (number | null)[];
  nodes?: (number | null)[];
}

/** A game in the list. Once opened, it holds its record too. */
interface Game {
  place: number;
  game: number;
  black: string;
  white: string;
  result: Outcome;
  reason: string;
  opening: number;
  claims: Side[];
}

interface Opening {
  id: number;
  moves: string;
  black: number;
  draws: number;
  white: number;
  is_lopsided: boolean;
  score: number | null;
}

declare const data: {
  names: string[];
  index: [game: number, black: number, white: number, result: Outcome, reason: string, opening: number, claims: Side[]][];
  block_games: number;
  llrs: [games: number, llr: number][];
  llr_bounds: [lower: number, upper: number] | null;
  ms_by_move: number[][];
  openings: { rows: Opening[]; tested: number; pairs: number; colour_sweeps: number; engine_sweeps: number };
};

type Child = Node | string | number;
type Attributes = Record<string, string | number>;

declare const view: { game: (Game & GameRecord) | null; shown: number };
declare function $(id: string): HTMLElement;
declare function html(tag: string, attributes: Attributes, ...children: Child[]): HTMLElement;
declare function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement;
declare function row(tag: "th" | "td", cells: Child[]): HTMLElement;
declare function choice(cells: Child[], isChosen: boolean, choose: () => void): HTMLElement;
declare function ticks(low: number, high: number): number[];
declare function colorOf(index: number): Side;
declare function showHistory(): void;
declare function showMove(count: number): void;
declare function turnTo(page: number): void;
