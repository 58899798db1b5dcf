// The browser's database: text by key. It may be full or switched off.

import { type DBSchema, type IDBPDatabase, type IDBPObjectStore, openDB } from "idb";
import { complain } from "../ui/notices";

interface Schema extends DBSchema {
  values: { key: string; value: string };
}

export type Store<Mode extends IDBTransactionMode> = IDBPObjectStore<Schema, ["values"], "values", Mode>;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

function disconnect(): void {
  void connection?.then(
    (database) => database.close(),
    () => undefined,
  );
  connection = undefined;
}

/** All of the work is done, or none. It may wait for nothing but the store. */
export async function transact<Mode extends IDBTransactionMode, T>(
  mode: Mode,
  work: (store: Store<Mode>) => Promise<T>,
): Promise<T> {
  try {
    connection ??= openDB<Schema>("amoba", 1, {
      upgrade: (database) => void database.createObjectStore("values"),
      blocking: disconnect,
      terminated: disconnect,
    });
    const transaction = (await connection).transaction("values", mode);
    const working = work(transaction.store);
    working.catch(() => transaction.abort()).catch(() => undefined);
    return (await Promise.all([working, transaction.done]))[0];
  } catch (error) {
    // Safari loses the connection of a tab that has slept.
    disconnect();
    throw error;
  }
}

export function complainOfStorage(error: unknown): undefined {
  complain("storage", error, "storage");
}

export function putAll(values: [key: string, text: string][]): Promise<unknown> {
  return transact("readwrite", (store) => {
    const requests = values.map(([key, text]) => store.put(text, key));
    // They then outlast a page that closes at once.
    store.transaction.commit();
    return Promise.all(requests);
  });
}

export const put = (key: string, text: string): void => void putAll([[key, text]]).catch(complainOfStorage);

/** Every value whose key starts so. */
export async function under(store: Store<IDBTransactionMode>, start: string): Promise<Map<string, string>> {
  const range = IDBKeyRange.bound(start, `${start}\uffff`);
  const [keys, texts] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
  return new Map(keys.map((key, index) => [key, texts[index] ?? ""]));
}

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Only a page on HTTPS or localhost has it. */
const manager = (navigator as Partial<Navigator>).storage;
let request: Promise<boolean> | undefined;

/** Asks the browser never to clear the database by itself. Firefox asks the user, so there must be something in it. */
export function askToPersist(): void {
  request ??= manager?.persist().catch(() => false);
}

export const isPersistent = async (): Promise<boolean> => (await manager?.persisted()) ?? false;
