// Releases follow one another on a host that then fails. Both browsers are driven by the same steps.
import { expect, test } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { launch, type Page } from "puppeteer-core";
import { chromiumPath, firefoxPath } from "./browsers";
import { firstCount, pageFolder } from "./fixtures";

const types: Record<string, string> = {
  html: "text/html",
  js: "text/javascript",
  css: "text/css",
  svg: "image/svg+xml",
};

/** A release is the built page with a mark in it and its own names for its files, as a new build would have. */
async function fileOf(release: string, path: string): Promise<string> {
  if (release === "1.1") {
    return path === "offline.js"
      ? readFile(new URL("worker_of_1_1.txt", import.meta.url), "utf8")
      : '<html data-release="1.1"><script>navigator.serviceWorker.register("offline.js")</script>';
  }
  if (path.startsWith("assets") && !path.startsWith(`assets${release}/`)) throw new Error("a file of another release");
  const text = await readFile(`${pageFolder}/${path.replace(`assets${release}/`, "assets/")}`, "utf8");
  return text
    .replaceAll("assets/", `assets${release}/`)
    .replaceAll('revision:"', `revision:"${release}`)
    .replace("<html", `<html data-release="${release}"`);
}

async function startHost(release: string) {
  const host = { release, health: "well" };
  const server = createServer((request, response) => {
    const path = (request.url ?? "").replace(/^\/|\?.*/g, "") || "index.html";
    if (host.health === "gone") request.socket.destroy();
    if (host.health === "503") response.writeHead(503).end();
    if (host.health !== "well") return;
    fileOf(host.release, path).then(
      (text) => response.setHeader("content-type", types[path.split(".").at(-1) ?? ""] ?? "").end(text),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { host, server, address: `http://127.0.0.1:${String((server.address() as AddressInfo).port)}/` };
}

/** The page may reload itself at any moment, which fails a question that is under way. */
const ask = <Value>(page: Page, question: () => Value) =>
  expect.poll(() => page.evaluate(question).catch(() => undefined));
const expectRelease = (page: Page, release: string) =>
  ask(page, () => document.documentElement.dataset.release).toBe(release);
const expectKept = (page: Page) => ask(page, () => navigator.serviceWorker.controller !== null).toBe(true);

for (const [browser, executablePath] of [
  ["chrome", chromiumPath],
  ["firefox", firefoxPath],
] as const) {
  for (const first of ["A", "1.1"]) {
    test(`in ${browser}, release B follows ${first}, and is played when the host fails`, async () => {
      test.skip(executablePath === undefined, "the browser is not installed");
      const { host, server, address } = await startHost(first);
      const args = browser === "chrome" ? ["--no-sandbox", "--disable-gpu"] : [];
      const opened = await launch({
        browser,
        executablePath,
        args,
        extraPrefsFirefox: { "intl.accept_languages": "en" },
      });
      try {
        const page = await opened.newPage();
        await page.goto(address);
        await expectKept(page);
        host.release = "B";
        await page.goto(`${address}?again`).catch(() => undefined);
        // A browser looks for a new worker a moment after a visit. This asks for it at once.
        await page.evaluate(async () => void (await navigator.serviceWorker.ready).update()).catch(() => undefined);
        await expectRelease(page, "B");
        const isWhole = async () => (await caches.keys()).every((name) => name.startsWith("workbox"));
        await ask(page, isWhole).toBe(true);
        for (const [played, health] of ["503", "stalled", "gone"].entries()) {
          host.health = health;
          await expect(() => page.reload()).toPass();
          await expectRelease(page, "B");
          if (played === 0) {
            await page.locator('::-p-xpath(//button[contains(., "Just play a level")])').click();
            await page.locator('::-p-xpath(//button[contains(., "Show presses")])').click();
          }
          await page.locator(".cell:has(.press)").click();
          await ask(page, () => document.querySelector('[role="status"]')?.textContent).toContain(
            `${String(firstCount - played - 1)} presses left`,
          );
        }
      } finally {
        await opened.close();
        server.closeAllConnections();
        server.close();
      }
    });
  }
}
