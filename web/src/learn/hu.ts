import type { en } from "./en";

export const hu: typeof en = {
  title: "Így kell amőbázni",
  lead: "Két játékos felváltva tesz egy-egy követ a tábla üres pontjaira. Fekete kezd, és a letett kő a helyén marad. Az nyer, akinek előbb lesz öt köve egy vonalban. Ha a tábla betelik, a játszma döntetlen.",
  practice: "Ha egymást érik a fenyegetéseid, az ellenfélnek nem marad ideje a sajátjaira. Itt gyakorolhatod:",
  course: "Tanulj játszva: rövid leckék",
  rulesTitle: "További szabályok",
  rulesLead:
    "A szokásos szabály az „öt vagy több”: a hosszabb sor is nyer, és Fekete nagy előnyben van. Az alábbi szabályokkal nehezebb nyerni.",
  openingsTitle: "Megnyitási szabályok",
  openingsLead:
    "Versenyeken az egyik játékos rakja le az első köveket, a másik pedig színt választ, ezért kiegyenlített állást érdemes felrakni. A swap2-t többnyire a „pontosan öt” szabállyal játsszák, a többit rendzsuval.",
  usingTitle: "Az oldal használata",
  using: [
    "Érintőképernyőn az első koppintás céloz, a második ugyanott leteszi a követ.",
    "Billentyűzettel a Tab visz a táblára, a nyilakkal mozoghatsz, az Enter pedig leteszi a követ. A táblán kívül a bal és a jobb nyíl az elemzés lépései között léptet.",
    "Az Amőbát a böngésző menüjéből teheted a kezdőképernyőre (Telepítés vagy Hozzáadás a kezdőképernyőhöz). Safariban ezt a Megosztás alatt találod.",
    "Minden a böngésződben fut, internet nélkül is, és semmit sem küldünk sehová. A játszmáid ebben a böngészőben maradnak, a Játszmáim alatt. Ott biztonsági mentést is készíthetsz róluk.",
  ],
  lessons: {
    five: {
      title: "Öt egy vonalban",
      text: "A sor lehet vízszintes, függőleges vagy átlós, de nem lehet benne lyuk.",
      picture: "Öt fekete kő egy átlón",
    },
    four: {
      title: "Négyes",
      text: "Még egy kő, és megvan az öt. Fehérnek azonnal zárnia kell a megjelölt ponton.",
      picture: "Négy fekete kő egy sorban, egyik végén fehér kő, a másikon megjelölt pont",
    },
    openFour: {
      title: "Nyílt négyes",
      text: "Mindkét vége szabad, és Fehér csak az egyiket zárhatja le. Fekete nyer, hacsak Fehér nem tud rögtön ötöt kirakni.",
      picture: "Négy fekete kő egy sorban, mindkét végén megjelölt pont",
    },
    three: {
      title: "Nyílt hármas",
      text: "Nyílt négyessel fenyeget, akkor is, ha lyukas. Zárd le egy megjelölt ponton, vagy válaszolj saját négyessel.",
      picture: "Két fekete hármas: az egyik összefüggő, a másik lyukas. A végeken és a lyukban megjelölt pontok",
    },
    fourThree: {
      title: "Négyes és hármas",
      text: "A megjelölt pont kettős fenyegetés. Fehérnek a négyest kell zárnia, a hármasból pedig nyílt négyes lesz.",
      picture: "Egy lezárt fekete hármas és egy nyílt kettes egy megjelölt pontban találkozik",
    },
    threeThree: {
      title: "Dupla hármas",
      text: "A megjelölt pont két nyílt hármast hoz létre, és egy kő nem állíthatja meg mindkettőt. Fehéren már csak a négyesei segíthetnek.",
      picture: "Két-két fekete kő egy sorban és egy oszlopban, a találkozásuknál megjelölt pont",
    },
    overline: {
      title: "Pontosan öt",
      text: "Hat vagy több kő egy vonalban egyik félnek sem nyer, a játék folytatódik.",
      picture: "Hat fekete kő egy sorban",
    },
    renju: {
      title: "Rendzsu",
      text: "Fekete nem hozhat létre egy kővel két nyílt hármast, két négyest vagy hatos sort, kivéve, ha ugyanaz a kő pontosan ötöt is kirak. A tábla áthúzza ezeket a pontokat. Fehérnek mindent szabad.",
      picture: "Két-két fekete kő egy sorban és egy oszlopban, a találkozásuknál áthúzott pont",
    },
    caro: {
      title: "Caro",
      text: "Az ötös nem nyer, ha mindkét végét az ellenfél köve zárja le.",
      picture: "Öt fekete kő egy sorban, mindkét végén fehér kő",
    },
  },
};
