import { effect } from "@preact/signals";
import { AnalysePage } from "../analyse/AnalysePage";
import { GamePicker } from "../analyse/GamePicker";
import { collection } from "../analyse/files";
import "../analyse/receive";
import { Paints } from "../board/Picture";
import { language, t } from "../i18n";
import { LearnPage } from "../learn/LearnPage";
import { PlayPage } from "../play/PlayPage";
import { theme } from "../store/settings";
import { TrainPage } from "../train/TrainPage";
import { QuestionDialog } from "../ui/Dialog";
import { NoticeList } from "../ui/NoticeList";
import { question } from "../ui/dialogs";
import { BenchPage } from "./BenchPage";
import { Header } from "./Header";
import { page } from "./route";

const PAGES = { play: PlayPage, train: TrainPage, analyse: AnalysePage, learn: LearnPage, bench: BenchPage };

effect(() => {
  document.documentElement.lang = language.current.value;
  document.documentElement.dataset.theme = theme.current.value;
  document.title = `${t.value.app.pages[page.value]} · ${t.value.app.name}`;
});

export function App() {
  const Page = PAGES[page.value];
  return (
    <>
      <Paints />
      <Header />
      <main>
        <Page />
        {collection.value && <GamePicker file={collection.value} />}
        {question.value && <QuestionDialog {...question.value} />}
        <NoticeList />
      </main>
    </>
  );
}
