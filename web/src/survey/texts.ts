import { computed } from "@preact/signals";
import { language } from "../i18n";
import { byKey } from "../i18n/en";
import { FACTS } from "../rules";

const en = {
  about:
    "Amoba reviews your finished games or a file's, some seconds each. It sums up the results and the mistakes that recur, and makes puzzles of them.",
  open: "Open a collection",
  noGames: "You have no finished game yet.",
  pasted: "Pasted games",
  progress: (done: number, all: number) => `${done} of ${all} reviewed.`,
  reviewing: "Reviewing",
  stop: "Stop",
  goOn: "Go on",
  leftOut: (count: number) => `${count} ${count === 1 ? "game is" : "games are"} left out. The list below says why.`,
  isLeftOut: "Left out:",
  rule: "Rule for the games that state none",
  waiting: "Not yet reviewed",
  color: "Colour",
  opening: "Opening",
  games: "Games",
  results: "Results",
  accuracy: "Accuracy",
  aboutAccuracy: `Accuracy is the share of moves that gave away under ${FACTS.inaccuratePoints} points of winning chance, by estimate.`,
  moreOpenings: (count: number) => `${count} more`,
  mistake: "Mistake",
  times: "Times",
  kinds: byKey(FACTS.mistakes),
  won: "won",
  lost: "lost",
  drew: "drew",
  solve: (count: number) => (count === 1 ? "Solve it as a puzzle" : `Solve ${count} of them as puzzles`),
  aboutPuzzles:
    "A puzzle is the win that was missed, the only defence, or the win that a mistake allowed. It needs a proof, 15×15, and a rule other than caro.",
  puzzles: "Mistakes",
  back: "Back to the summary",
  forget: "Delete the reviews",
  confirmForget: "Delete all the reviews made on this page? The games stay where they came from.",
};

const hu: typeof en = {
  about:
    "A gép kiértékeli a befejezett játszmáidat vagy egy fájl játszmáit, egyenként néhány másodperc alatt. Összesíti az eredményeket és a visszatérő hibákat, és feladványokat készít belőlük.",
  open: "Gyűjtemény megnyitása",
  noGames: "Még nincs befejezett játszmád.",
  pasted: "Beillesztett játszmák",
  progress: (done, all) => `${all} játszmából ${done} kész.`,
  reviewing: "Kiértékelés",
  stop: "Leállítás",
  goOn: "Folytatás",
  leftOut: (count) => `${count} játszma kimaradt. Az okát a lenti lista mutatja.`,
  isLeftOut: "Kimaradt:",
  rule: "Szabály, ahol a játszma nem adja meg",
  waiting: "Még nincs kiértékelve",
  color: "Szín",
  opening: "Megnyitás",
  games: "Játszmák",
  results: "Eredmény",
  accuracy: "Pontosság",
  aboutAccuracy: `A pontosság azoknak a lépéseknek az aránya, amelyek a becslés szerint ${FACTS.inaccuratePoints} százalékpontnál kevesebbet rontottak a nyerési esélyen.`,
  moreOpenings: (count) => `Még ${count}`,
  mistake: "Hiba",
  times: "Db",
  kinds: {
    "missed-win": "Kihagyott nyerés",
    "missed-quick-win": "Kihagyott gyors nyerés",
    estimate: "Becsült esélyvesztés",
    foul: "Tiltott lépés",
    four: "Ki nem védett négyes",
    "open-three": "Ki nem védett nyílt hármas",
    fours: "Vesztés négyesek sorával",
    threats: "Vesztés hármasokkal és négyesekkel",
    force: "Mélyebb kényszerített vesztés",
  },
  won: "nyert",
  lost: "vesztett",
  drew: "döntetlen",
  solve: (count) => `Megoldás feladványként (${count})`,
  aboutPuzzles:
    "A feladvány a kihagyott nyerés, az egyetlen védés, vagy az a nyerés, amelyet a hiba megengedett. Bizonyítás és 15×15-ös tábla kell hozzá; caróból nem készül.",
  puzzles: "Hibák",
  back: "Vissza az összesítéshez",
  forget: "A kiértékelések törlése",
  confirmForget: "Törlöd az itt készült összes kiértékelést? A játszmák megmaradnak az eredeti helyükön.",
};

export const texts = computed(() => ({ en, hu })[language.current.value]);
