// Stored text may hold anything.

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** The fields of a JSON object of this version. */
export function unwrap(text: string, version: number): Record<string, unknown> {
  const value: unknown = JSON.parse(text);
  if (!isRecord(value) || typeof value.version !== "number") throw new Error("it has no version");
  if (value.version !== version) {
    throw new Error(`it has format version ${value.version}, and this page reads version ${version}`);
  }
  return value;
}

/** For a caller to whom the cause makes no difference. */
export function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
