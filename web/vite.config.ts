import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses, so that the page works from any folder of any static host.
  base: "./",
  build: { outDir: "../dist/web", emptyOutDir: true },
  worker: { format: "es" },
  server: { host: "127.0.0.1" },
  preview: { host: "127.0.0.1" },
});
