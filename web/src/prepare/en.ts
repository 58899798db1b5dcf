import { colors } from "../i18n/en";
import type { Color, Point } from "../rules";

const counted = (count: number, noun: string) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const en = {
  files: {
    title: "Files",
    add: "Add games or a book",
    shipped: (name: string) => `Amoba's ${name}`,
    remove: (name: string) => `Remove ${name}`,
    book: "Book",
    games: (count: number, odd: number) => counted(count, "game") + (odd > 0 ? `, of which ${odd} cannot be read` : ""),
    notKept: "The browser could not keep it for your next visit.",
    unreadable: "It could not be read again.",
  },
  explorer: {
    about:
      "Add a collection of games, such as RenjuNet's .rif or an SGF, or a .db book, to see what was played in each position. The files stay in this browser.",
    starting: "Opening your files…",
    reading: (name: string) => `Reading ${name}…`,
    reached: (games: number, color: Color, score: string | null) =>
      `This position comes in ${counted(games, "game")}${score ? `, and ${colors[color]} scores ${score}` : ""}.`,
    otherBoard: (board: string) => `Your files are for another game: ${board}.`,
    switch: "Switch",
    noMoves: "Your files have no move here.",
    move: "Move",
    book: "Book",
    games: "Games",
    score: "Score",
    players: "Played by",
    transposed: "games that came there by another order of moves",
    moreMoves: "More moves",
    moreGames: "More games",
    gamesHere: "The games",
    player: "One player's games",
    playing: "Playing",
    eitherColor: "Either colour",
    nobody: "No player has that name.",
    named: (names: string[], more: number) => names.join(", ") + (more > 0 ? ` and ${more} more` : ""),
  },
  repertoire: {
    color: "Your colour",
    colors: { black: "As Black", white: "As White" },
    about:
      "Play a line on the board and add it. Your own moves in it are kept, to drill and to check your games against.",
    size: (rule: string, cards: number, due: number) => `${rule}: ${counted(cards, "position")}, ${due} due.`,
    unreadable: "A stored repertoire could not be read. It was left as it is.",
    addLine: "Add this line",
    added: (count: number) => (count > 0 ? `${counted(count, "move")} added.` : "There was no new move to add."),
    remove: (at: Point) => `Remove ${at}`,
    confirmRemove: (at: Point) => `Take ${at} out of your repertoire, with the lines that only it leads to?`,
    removed: (count: number) => `${counted(count, "move")} removed.`,
    drill: "Drill",
    drillAll: "Drill anyway",
    followed: (number: number) => `This line keeps to your repertoire up to move ${number}.`,
    youLeft: (number: number, played: Point, expected: Point[]) =>
      `You left your repertoire at move ${number}, with ${played} in place of ${expected.join(" or ")}.`,
    theyLeft: (number: number, played: Point) =>
      `Your opponent left your repertoire at move ${number}, with ${played}.`,
    show: "Show",
    more: "Add many moves, save or open",
    sourcesNote: "These add your moves from the position on the board on. Books and games come from the Explorer.",
    fromTree: "From this analysis",
    fromBook: "From the book",
    fromGames: "From these games",
    save: "Save repertoire",
    open: "Add from a file",
    taken: (board: string) => `Added to your repertoire for ${board}.`,
  },
  drill: {
    title: (left: number) => `Drill: ${counted(left, "position")} left`,
    about: "A right answer comes back after ever longer waits, and a miss comes back soon.",
    ask: (color: Color) => `What do you play as ${colors[color]}?`,
    right: (at: Point) => `${at} was right.`,
    expected: (moves: Point[]) => `Your move here is ${moves.join(" or ")}`,
    comesAgain: "It will be asked again.",
    giveUp: "Show the move",
    next: "Go on",
    over: "The drill is done",
    missed: (count: number) => (count > 0 ? `You missed ${counted(count, "position")}.` : "You knew every move."),
  },
};
