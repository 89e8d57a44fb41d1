import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

export default defineConfig({
  // Relative addresses, so that the page works from any folder of any static host.
  base: "./",
  plugins: [
    VitePWA({
      // Browsers look for a new release at the address of the worker that they have, so this name must stay.
      filename: "offline.js",
      manifest: false,
      injectRegister: false,
      workbox: {
        globPatterns: ["index.html", "icon.svg", "assets/*"],
        maximumFileSizeToCacheInBytes: 10_000_000,
        ignoreURLParametersMatching: [/./],
        navigateFallback: null,
        inlineWorkboxRuntime: true,
        skipWaiting: true,
        clientsClaim: true,
      },
    }),
  ],
  build: { outDir: "../dist/web", emptyOutDir: true, license: { fileName: "LICENSES.md" } },
  // The solver is one file, so that the page can hold a copy of it (see src/solver/client.ts).
  worker: { format: "es", rolldownOptions: { output: { codeSplitting: false } } },
  server: { host: "127.0.0.1" },
  preview: { host: "127.0.0.1" },
});
