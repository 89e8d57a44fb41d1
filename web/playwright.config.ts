import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./test/browsers";

export default defineConfig({
  testDir: "test",
  outputDir: "../build-wasm/test-results",
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // These only end a test that hangs, on however slow a machine.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    locale: "en-US",
    // Copying the page for use offline would slow every test. The one that needs it allows it.
    serviceWorkers: "block",
    reducedMotion: "reduce",
    viewport: { width: 1280, height: 860 },
    launchOptions: { executablePath: chromiumPath, args: ["--disable-gpu", "--disable-quic"] },
  },
});
