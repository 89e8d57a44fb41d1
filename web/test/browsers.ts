import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of these programs that is on PATH. */
const findBrowser = (...names: string[]) =>
  names
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

// The shell draws no browser window for each test, which is most of a short test's time.
export const chromiumPath =
  process.env.CHROMIUM ?? findBrowser("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome");
export const firefoxPath = process.env.FIREFOX ?? findBrowser("firefox-esr", "firefox");
