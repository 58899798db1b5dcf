import { go } from "../app/route";
import { Board } from "../board/Board";
import { LookChoice } from "../board/LookChoice";
import { Dot } from "../board/MoveList";
import { opposite } from "../board/geometry";
import { sceneOf } from "../board/scene";
import { language, t } from "../i18n";
import { hintMarks, hintText } from "../teach/hint";
import { Button } from "../ui/Button";
import { type Message, Status } from "../ui/Status";
import { Workspace, showBoard } from "../ui/Workspace";
import { LESSONS, type LessonName, goOn, openLesson, play, restart, showHint, view, wrong } from "./course";
import "./course.css";
import { en } from "./en";
import { hu } from "./hu";

function messageOf(texts: typeof en): Message {
  const { board, isDone, hint, name } = view.value;
  const [title, task, moral] = texts.exercises[name as keyof typeof en.exercises];
  if (isDone) return { title: texts.right, detail: moral, tone: "good" };
  const last = board.steps.at(-1);
  const detail = last?.at && last.color ? `${t.value.train.answers(last.color, last.at)} ${texts.goOn}` : task;
  if (wrong.value) return { title: texts.wrong(wrong.value), detail, tone: "bad" };
  return { title, detail: hint ? hintText(hint) : detail };
}

export function CoursePage() {
  const texts = { en, hu }[language.current.value];
  const { board, side, isDone, hint, lesson, number, count, hasNext, finished } = view.value;
  const marks = hintMarks(hint);
  if (wrong.value) marks.push({ at: wrong.value, kind: "wrong", text: "?" });
  const onward = hasNext ? (
    <Button look="primary" label={number < count ? texts.next : texts.nextLesson} onClick={goOn} />
  ) : (
    <Button look="primary" label={texts.toPuzzles} onClick={() => go("train")} />
  );
  return (
    <Workspace
      top={
        <div class="card-head">
          <h2>
            {texts.lessons[lesson as LessonName]} <span class="muted">{`${number}/${count}`}</span>
          </h2>
          <span class="own-side">
            {t.value.play.you}: <Dot color={side} /> {t.value.colors[opposite(side)]}: <Dot color={opposite(side)} />
          </span>
        </div>
      }
      board={<Board scene={sceneOf(board, null, marks)} next={isDone ? null : side} onPoint={play} />}
      dock={
        <>
          <Status message={messageOf(texts)}>{isDone && <div class="row">{onward}</div>}</Status>
          <div class="tools">
            <Button look="tool" icon="undo" label={texts.restart} disabled={board.ply === 0} onClick={restart} />
            <Button look="tool" icon="hint" label={t.value.play.hint} disabled={isDone} onClick={showHint} />
          </div>
        </>
      }
    >
      <section class="card">
        <h2>{texts.title}</h2>
        <ol class="course">
          {LESSONS.map((name, index) => (
            <li key={name}>
              <button
                type="button"
                aria-current={name === lesson}
                onClick={() => {
                  openLesson(name);
                  showBoard();
                }}
              >
                {index + 1}. {texts.lessons[name]}
                {finished.includes(name) && (
                  <span role="img" aria-label={texts.finished}>
                    ✓
                  </span>
                )}
              </button>
            </li>
          ))}
        </ol>
      </section>
      <LookChoice />
    </Workspace>
  );
}
