// Fetches a shipped proof or book once, and keeps it for use offline.

/** Other sites may share the origin. Unlike the service worker's cache, it outlasts a build. */
const CACHE = `amoba-proofs ${new URL("./", location.href).pathname}`;

/** Play goes on without a cache, which a browser may lack or refuse. */
async function inCache<T>(work: (cache: Cache) => Promise<T>): Promise<T | undefined> {
  try {
    return await work(await caches.open(CACHE));
  } catch {
    return undefined;
  }
}

export async function bytesOf(url: string): Promise<Uint8Array> {
  const kept = await inCache((cache) => cache.match(url));
  const response = kept ?? (await fetch(url, { cache: "no-cache" }));
  if (!response.ok) throw new Error(response.statusText);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (!kept) await inCache((cache) => cache.put(url, new Response(bytes)));
  return bytes;
}

export const discard = (url: string): Promise<unknown> => inCache((cache) => cache.delete(url));
