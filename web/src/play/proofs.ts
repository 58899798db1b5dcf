// The shipped proofs. Each is fetched when Oracle first needs it, and then kept for use offline.

import { computed, effect, signal } from "@preact/signals";
import freestyle15 from "../../../books/freestyle15.proof?url";
import standard15 from "../../../books/standard15.proof?url";
import { page } from "../app/route";
import type { ShippedProof } from "../rules";
import { view } from "./game";
import { bytesOf, discard } from "./shipped";

const URLS = { freestyle15, standard15 };

export const proofs = signal<Partial<Record<ShippedProof, Uint8Array | "loading" | "failed">>>({});

/** What Amoba's move needs beside the engine. It is `null` until that has come. */
export const proof = computed(() => {
  const state = view.value.wantedProof && proofs.value[view.value.wantedProof];
  return state instanceof Uint8Array ? state : view.value.wantedProof ? null : undefined;
});

const note = (name: ShippedProof, state: Uint8Array | "loading" | "failed"): void =>
  void (proofs.value = { ...proofs.peek(), [name]: state });

export function fetchProof(name: ShippedProof): void {
  note(name, "loading");
  bytesOf(URLS[name]).then(
    (bytes) => note(name, bytes),
    () => note(name, "failed"),
  );
}

/** For what has come in place of a proof, such as a hotel's login page. */
export function discardProof(name: ShippedProof): void {
  void discard(URLS[name]).then(() => note(name, "failed"));
}

effect(() => {
  const name = view.value.wantedProof;
  if (page.value === "play" && name && !proofs.value[name]) fetchProof(name);
});

addEventListener("online", () => {
  const name = view.value.wantedProof;
  if (name && proofs.value[name] === "failed") fetchProof(name);
});
