import { translated } from "../i18n";

const en = {
  about:
    "Make a move and send its link by any messenger. Your friend opens it, moves, and sends a link back. Amoba gives no advice until the game ends.",
  first: "Make the first move, then send its link to your friend.",
  yourMove: "Move, then send the new link back.",
  sendTitle: "Send the link to your friend",
  sendNote: "Then open the link that comes back, or paste it here.",
  sendLast: "Send the link, so that your friend sees it too.",
  send: "Send the link",
  link: "Link for your friend",
  friend: "Friend",
  friendWins: "Your friend wins",
  games: "Games with friends",
  waiting: "Your friend's move",
  over: "Over",
};

const hu: typeof en = {
  about:
    "Lépj, és küldd el a lépés linkjét bármilyen üzenetben. A barátod megnyitja, lép, és visszaküld egy linket. A gép a játszma végéig nem ad tanácsot.",
  first: "Lépd meg az elsőt, aztán küldd el a linkjét a barátodnak.",
  yourMove: "Lépj, aztán küldd vissza az új linket.",
  sendTitle: "Küldd el a linket a barátodnak",
  sendNote: "Utána nyisd meg a válaszul kapott linket, vagy illeszd be ide.",
  sendLast: "Küldd el a linket, hogy a barátod is lássa.",
  send: "Link küldése",
  link: "Link a barátodnak",
  friend: "A barátod",
  friendWins: "A barátod nyert",
  games: "Játszmák barátokkal",
  waiting: "A barátod jön",
  over: "Vége",
};

export const texts = translated({ en, hu });
