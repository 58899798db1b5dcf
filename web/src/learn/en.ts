export const en = {
  title: "How to play",
  lead: "Two players take turns to put a stone on an empty point. Black starts, and stones never move. Whoever first has five in a row wins. If the board fills up, the game is a draw.",
  practice: "A chain of threats leaves the opponent no time for their own. Practise finding one:",
  course: "Learn by playing: short lessons",
  rulesTitle: "Other rules",
  rulesLead:
    "Under the usual rule, five or more, a longer row wins too, and Black has a large advantage. These rules make it harder.",
  openingsTitle: "Opening rules",
  openingsLead:
    "Tournaments let one player lay the first stones and the other choose a colour, so it pays to lay a fair start. Swap2 is usually played with exactly five, and the others with renju.",
  usingTitle: "Using this page",
  using: [
    "On a touch screen, the first tap aims and a second on the same point places the stone.",
    "With a keyboard, Tab leads to the board, the arrows move and Enter places a stone. Outside the board, the left and right arrows step through an analysis.",
    "To put Amoba on your home screen, choose Install or Add to Home Screen in the browser's menu. In Safari that is under Share.",
    "Everything runs in your browser, offline too, and nothing is sent anywhere. Your games stay in this browser, under My games, where you can back them up.",
  ],
  lessons: {
    five: {
      title: "Five in a row",
      text: "The row may run across, down or along a diagonal, but it may have no gap.",
      picture: "Five black stones on a diagonal",
    },
    four: {
      title: "A four",
      text: "One more stone would make five. White must block at once, on the marked point.",
      picture: "Four black stones in a row, with a white stone at one end and a marked point at the other",
    },
    openFour: {
      title: "An open four",
      text: "Both ends are free, and White can block only one. Black wins, unless White can make five at once.",
      picture: "Four black stones in a row, with a marked point at each end",
    },
    three: {
      title: "An open three",
      text: "It threatens to become an open four, even if it has a gap. Block it on a marked point, or answer with a four of your own.",
      picture: "Three black stones in a row, and three with a gap. The ends and the gap are marked",
    },
    fourThree: {
      title: "Four and three",
      text: "The marked point makes two threats. White has to block the four, and the three becomes an open four.",
      picture: "A blocked row of three black stones and an open column of two meet at a marked point",
    },
    threeThree: {
      title: "Two threes",
      text: "The marked point makes two open threes, and one stone cannot stop both. Only fours can save White.",
      picture: "A row and a column, each of two black stones, meet at a marked point",
    },
    overline: {
      title: "Exactly five",
      text: "Six or more in a row win for neither side, and the game goes on.",
      picture: "Six black stones in a row",
    },
    renju: {
      title: "Renju",
      text: "Black may not make two open threes, two fours or six in a row with one stone, unless it also makes exactly five. The board crosses those points out. White may do anything.",
      picture: "A row and a column, each of two black stones, meet at a crossed-out point",
    },
    caro: {
      title: "Caro",
      text: "A five does not win if the opponent's stones close both of its ends.",
      picture: "Five black stones in a row, with a white stone at each end",
    },
  },
};
