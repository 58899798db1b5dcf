// Proves the position on the board, and answers the user's defences from that proof.

import { batch, computed, signal } from "@preact/signals";
import { think } from "../engine/client";
import { t } from "../i18n";
import { Defence, type Position, ownMoves } from "../rules";
import { showBoard } from "../ui/Workspace";
import { type Activity, activity, change, endActivity, view } from "./study";

const keyOf = (position: Position): string => JSON.stringify(position);

/** Those of this visit, by position, so that none is lost by looking elsewhere. */
const made = signal(new Map<string, Uint8Array<ArrayBuffer>>());
export const proofHere = computed(() => made.value.get(keyOf(view.value.board.position)));

export function startProving(): void {
  const proof = proofHere.value;
  if (!proof) activity.value = { kind: "prove" };
  else
    batch(() =>
      change((study) => {
        const sitting = Defence.start(study);
        activity.value = { kind: "defend", winner: view.value.board.position.toMove, proof, sitting };
      }),
    );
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
    onRefused: endActivity,
  });
}

export function answer({ proof, winner, sitting }: Activity & { kind: "defend" }): () => void {
  return think({ kind: "follow", position: view.value.board.position }, "actions", {
    file: proof,
    onFound: ({ actions: [point = ""], plies }) => {
      const note = t.value.prove.comment(winner, ownMoves(plies ?? 0));
      change((study) => sitting.answer(study, point, plies ?? 0, note));
    },
    onRefused: endActivity,
  });
}
