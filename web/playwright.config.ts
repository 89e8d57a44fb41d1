import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find(existsSync);

export default defineConfig({
  testDir: "test",
  outputDir: "../build-wasm/test-results",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  // These only end a test that hangs, on however slow a machine.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    locale: "en-US",
    reducedMotion: "reduce",
    viewport: { width: 1280, height: 860 },
    launchOptions: { executablePath: process.env.CHROMIUM ?? onPath, args: ["--disable-gpu", "--disable-quic"] },
  },
});
