// Proves the position on the board, and answers the user's defences from that proof.

import { batch, computed, signal } from "@preact/signals";
import { think } from "../engine/client";
import { t } from "../i18n";
import { type Position, defenceAfter, ownMoves } from "../rules";
import { showBoard } from "../ui/Workspace";
import { type Activity, activity, change, view } from "./study";

export type Defence = Activity & { kind: "defend" };

const keyOf = (position: Position): string => JSON.stringify(position);

/** Those of this visit, by position, so that none is lost by looking elsewhere. */
const made = signal(new Map<string, Uint8Array<ArrayBuffer>>());
export const proofHere = computed(() => made.value.get(keyOf(view.value.board.position)));

export function startProving(): void {
  const { ply, position } = view.value.board;
  const proof = proofHere.value;
  activity.value = proof ? { kind: "defend", from: ply, winner: position.toMove, proof, plies: [] } : { kind: "prove" };
  showBoard();
}

export function prove(): () => void {
  const { position } = view.value.board;
  return think({ kind: "prove", position }, ["proving", "proof", "noProof"], {
    onFound: (finding) => {
      if (finding.kind === "proving") activity.value = { kind: "prove", news: finding };
      else if (finding.kind === "noProof") activity.value = { kind: "prove", isHopeless: true };
      else {
        made.value = new Map(made.value).set(keyOf(position), new Uint8Array(finding.bytes));
        startProving();
      }
    },
    onRefused: () => (activity.value = null),
  });
}

export function answer(now: Defence): () => void {
  return think({ kind: "follow", position: view.value.board.position }, "actions", {
    file: now.proof,
    onFound: ({ actions: [point = ""], plies }) =>
      batch(() => {
        const note = t.value.prove.comment(now.winner, ownMoves(plies ?? 0));
        activity.value = { ...now, plies: [...now.plies, plies ?? 0] };
        change((study) => (now.plies.length === 0 ? study.addVariation(point, note) : study.play(point)));
      }),
    onRefused: () => (activity.value = null),
  });
}

export const standing = ({ from, plies }: Defence) => defenceAfter(view.value.board.ply - from, new Uint32Array(plies));

export function takeBack(now: Defence): void {
  const { before } = standing(now);
  if (!before) return;
  const [kept, played] = before;
  batch(() => {
    activity.value = { ...now, plies: now.plies.slice(0, kept) };
    change((study) => study.goTo(now.from + played));
  });
}
