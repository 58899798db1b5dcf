import type { Texts } from "../i18n/en";
import type { Ending } from "../rules";
import { opposite } from "./geometry";

/** How a game has ended, in words. */
export function endingText({ endings }: Texts, { reason, winner, line }: Ending): string {
  if (reason === "five") return endings.row(line.length);
  if (reason === "foul" || reason === "fullBoard") return endings[reason];
  return endings[reason](opposite(winner ?? "black"));
}
