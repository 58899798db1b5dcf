// The faults and losses of game files, in Hungarian. A test holds the tables to the enums in `records/src`.

export interface ReadersError {
  place: { kind: string; at: number } | null;
  cause: { kind: string } & Partial<Record<string, string | number>>;
}

type Table = Partial<Record<string, string>>;

export const PLACES: Table = { line: "{at}. sor", gameOnLine: "játszma, kezdete: {at}. sor", byte: "{at}. bájt" };

const NOT_A_MOVE = "{number}. lépés: betű és szám (például h8) helyett ez áll itt: {found}";

/** A name in braces is one of the cause's fields. */
export const CAUSES: Table = {
  empty: "a fájl üres",
  noGame: "a fájlban nincs játszma",
  tooLarge: "nagyobb, mint {mib} MiB",
  tooManyGames: "több mint {limit} játszma van benne",
  cannotUnpack: "nem lehet kicsomagolni, mert sérült vagy csonka",
  foreign: "{what}",
  cutShort: "a fájl csonka",
  expected: "{what} helyett ez áll itt: {found}",
  badSize: "a tábla oldala 1 és {most} közötti szám lehet",
  unknownEncoding: "ismeretlen kódolás: {name}",
  otherGame: "ez go vagy más játék, a lépései amőbában szabálytalanok",
  offAnyBoard: "{number}. lépés: kívül esik a táblán",
  offBoard: "{number}. lépés: {point} kívül esik a táblán ({size})",
  onStone: "{number}. lépés: {point} már foglalt ({earlier}. lépés)",
  onSetupStone: "{number}. lépés: {point} helyén felrakott kő áll",
  outOfTurn: "{number}. lépés: {side} lép, pedig nem ő következik",
  setupOffBoard: "egy felrakott kő kívül esik a táblán ({size})",
  bothColours: "{point} feketeként és fehérként is fel van rakva",
  notAMove: NOT_A_MOVE,
  wrongNumber: "{number}. lépés: lépés (például h8) vagy a saját sorszáma helyett ez áll itt: {found}",
  listCutShort: `a lista csonka. ${NOT_A_MOVE}`,
  followsResult: "az eredmény után még ez áll: {found}",
  inBrackets:
    "{number}. lépés: {found} zárójelben áll, így változat vagy ajánlat is lehet. Ha megjegyzés, tedd kapcsos zárójelbe, ha lépés, hagyd el a zárójelet",
  doubtfulDash: "{number}. lépés: a „--” passz is lehet, de üres hely is. Írd helyette, hogy „pass”, vagy hagyd ki",
  damagedLink: "a link sérült",
  linkCutShort: "a link vége hiányzik",
  unknownRule: "ismeretlen szabály: {found}",
  badTurn: "a turn értéke black vagy white lehet",
  linkWithoutMoves:
    "a link nem tartalmazza a lépéseket, az Amőba pedig nem tölt le semmit. Nyisd meg a böngészőben, és onnan mentsd vagy másold ki a játszmát",
  unevenRow: "a táblának ebben a sorában {cells} mező van, az elsőben pedig {width}",
  rowMissing: "a tábla egyik sora hiányzik, rossz a száma, vagy ismeretlen jel van benne",
  noSgfGame: "a fájlban nincs SGF-játszma, amely így kezdődne: „(;”",
  outsideGame: "egy adat a játszmákon kívül áll",
  unclosedGame: "hiányzik a játszma záró zárójele",
  unclosedValue: "ennek az értéknek hiányzik a záró ] jele: {found}",
  twoValues: "ennek az adatnak két értéke van: {property}",
  noLibrary: "nem úgy kezdődik, mint egy RenLib-fájl",
  newerLibrary: "a RenLib egy újabb változatával készült ({major}.{minor})",
  noCell: "a RenLib-fájl sérült, nem létező pont szerepel benne",
  moreFollows: "a RenLib-fájl sérült, az utolsó lépése után is folytatódik",
  noRenjuNetGame: "ez XML vagy weboldal, és nincs benne RenjuNet-játszma",
  damagedXml: "az XML sérült",
  longName: "az egyik név hosszabb, mint {bytes} bájt",
  wrongCount: "{announced} lépést ígér, de {numbers} szám követi",
  endsAfter: "{announced} lépést ígér, de {number} lépés után véget ér",
  unknownFormat: "{name}: a név vége .sgf, .lib, .psq, .pos vagy .txt legyen",
  oneGameOnly: "egy .psq fájlba csak egy játszma fér",
  notInTurn: "felváltva lépve nem állhat {black} fekete és {white} fehér kő a táblán úgy, hogy {toMove} következzen",
  pass: "{number}. lépés: a passz nem menthető így",
  librarySize: "a .lib csak 15x15-ös táblához való, ez pedig {size}",
  offLibrary: "{point} kívül esik a 15x15-ös táblán",
  librarySetup: "a .lib nem tud játszma közben felrakott vagy levett köveket tárolni",
};

/** The values of `what`, `side` and `toMove`. */
export const TERMS: Table = {
  black: "Fekete",
  white: "Fehér",
  database: "ez Yixin- vagy Rapfi-adatbázis. Könyvként akkor nyílik meg, ha a neve .db-re végződik",
  zip: "ez ZIP-archívum, előbb csomagold ki",
  rar: "ez RAR-archívum, előbb csomagold ki",
  sevenZip: "ez 7-Zip-archívum, előbb csomagold ki",
  pdf: "ez PDF-dokumentum, nem játszma",
  richText: "ez formázott szöveg, mentsd el egyszerű szövegként",
  picture: "ez kép, nem játszma",
  binary: "ez ismeretlen fajtájú bináris fájl",
  property: "B[hh] alakú adat",
  twoLetters: "két betű (például hh)",
  psqHeader: "„Piskvorky 15x15” alakú fejléc",
  psqMove: "x,y,ms alakú lépés",
  names: "két név, majd a lépések",
  numbers: "számok",
  savHeader: "a tábla magassága, szélessége és a lépések száma",
};

export function readersCause({ place, cause }: ReadersError): string {
  const words = (CAUSES[cause.kind] ?? "a fájl hibás").replace(/\{(\w+)\}/g, (_, field: string) => {
    const value = String(cause[field]);
    return (["what", "side", "toMove"].includes(field) ? TERMS[value] : undefined) ?? value;
  });
  return place ? `${PLACES[place.kind]?.replace("{at}", String(place.at)) ?? place.at}: ${words}` : words;
}

/** By the names that the file writers give them. */
export const LOSSES: Partial<Record<string, string>> = {
  games: "a játszmák különválasztása",
  variations: "a változatok",
  comments: "a megjegyzések",
  labels: "a pontok feliratai",
  shapes: "a rajzolt jelek",
  setup: "hogy mely kövek voltak előre felrakva",
  passes: "a passzok",
  offers: "a felajánlott ötödik lépések",
  imposed: "hogy mely kövek tartoztak a megnyitáshoz",
  size: "a tábla mérete",
  rule: "a szabály",
  players: "a játékosok neve",
  outcome: "az eredmény",
  details: "a verseny adatai",
  times: "a gondolkodási idők",
  bookmarks: "a könyvjelzők",
  other: "az egyéb SGF-adatok",
};
