// A first visit waits only for Play and Analyse. The other pages are loaded when asked for.

import type { ComponentType } from "preact";
import { AnalysePage } from "../analyse/AnalysePage";
import { PlayPage } from "../play/PlayPage";
import { Lazy } from "../ui/Lazy";
import { BenchPage } from "./BenchPage";
import type { Page } from "./route";

function lazily(load: () => Promise<ComponentType>): ComponentType {
  return () => <Lazy load={load} show={(Loaded) => <Loaded />} />;
}

export const loadTrain = async (): Promise<ComponentType> => (await import("../train/TrainPage")).TrainPage;

export const PAGES: Record<Page, ComponentType> = {
  play: PlayPage,
  analyse: AnalysePage,
  bench: BenchPage,
  train: lazily(loadTrain),
  learn: lazily(async () => (await import("../learn/LearnPage")).LearnPage),
  progress: lazily(async () => (await import("../progress/ProgressPage")).ProgressPage),
  course: lazily(async () => (await import("../course/CoursePage")).CoursePage),
  games: lazily(async () => (await import("../survey/SurveyPage")).SurveyPage),
  friend: lazily(async () => (await import("../friend/FriendPage")).FriendPage),
};
