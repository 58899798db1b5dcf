/** vite.config.ts puts it at the top of the service worker. */
declare const BUILD: { id: string; files: string[] };
