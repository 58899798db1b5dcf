import { preview } from "vite";

/** Serves the built site from a folder, as GitHub Pages does, on any free port. */
export default async function serve(): Promise<() => Promise<void>> {
  const server = await preview({ base: "/amoba/", preview: { port: 0 }, logLevel: "warn" });
  process.env.AMOBA_SITE = server.resolvedUrls?.local[0];
  return () => server.close();
}
