// One file with all that the browser keeps.

import { download } from "../ui/download";
import { tell } from "../ui/notices";
import { transact, under } from "./database";
import { flushDesks } from "./desk";
import { takeIn } from "./intake";
import { isRecord, orNothing, unwrap } from "./json";
import { recall, remember } from "./tab";

const VERSION = 1;
const FORMAT = "amoba-backup";

export async function backUp(): Promise<void> {
  const unsaved = await flushDesks();
  const stored = await transact("readonly", (store) => under(store, ""));
  const values = Object.fromEntries([...stored, ...unsaved]);
  download(FORMAT, "json", JSON.stringify({ format: FORMAT, version: VERSION, values }, null, 1));
}

/** By its start, so that one which was renamed or cut short is known too. */
export const isBackup = async (file: File): Promise<boolean> =>
  new RegExp(String.raw`^\s*\{\s*"format":\s*"${FORMAT}"`).test(await file.slice(0, 100).text());

/** Adds the file's contents to what is here, and starts the page again with them. */
export async function restore(file: File): Promise<void> {
  const text = await file.text();
  const whole = orNothing((): unknown => JSON.parse(text));
  if (!isRecord(whole) || whole.format !== FORMAT) {
    throw new Error((await isBackup(file)) ? "the backup is damaged or cut short" : "it is not a backup of Amoba's");
  }
  const { values } = unwrap(text, VERSION);
  const isSound = isRecord(values) && Object.values(values).every((value) => typeof value === "string");
  if (!isSound) throw new Error("the backup is damaged or cut short");
  await takeIn(new Map(Object.entries(values as Record<string, string>)));
  remember("restored", true);
  location.reload();
}

if (recall("restored")) tell((t) => t.library.restored, "news");
remember("restored", undefined);
