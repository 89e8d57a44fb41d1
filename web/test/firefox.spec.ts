// The main flows in Firefox. Playwright drives only its own build of that, so these go through WebDriver BiDi.
import { expect, test } from "@playwright/test";
import { launch, type Browser, type Page } from "puppeteer-core";
import { firefoxPath as executablePath } from "./browsers";
import { allOn, firstBoard, firstCount, servePage } from "./fixtures";
import { drawGame, drawn, sendImage } from "./pictures";

test.skip(executablePath === undefined, "no Firefox is on PATH, and FIREFOX names none");
test.describe.configure({ mode: "serial" });

let server: Awaited<ReturnType<typeof servePage>>;
let browser: Browser;
let page: Page;
const faults: unknown[] = [];

test.beforeAll(async () => {
  server = await servePage();
  browser = await launch({ browser: "firefox", executablePath, extraPrefsFirefox: { "intl.accept_languages": "en" } });
  page = await browser.newPage();
  page.on("pageerror", (error) => faults.push(error));
  await page.setViewport({ width: 1280, height: 860 });
  await page.goto(server.address);
});
test.afterEach(() => {
  expect(faults).toEqual([]);
});
test.afterAll(async () => {
  await browser.close();
  await server.close();
});

const click = (name: string) => page.locator(`::-p-xpath(//button[contains(., "${name}")])`).click();
const status = () => page.evaluate(() => document.querySelector('[role="status"]')?.textContent ?? "");
const expectStatus = (wanted: RegExp) => expect.poll(status).toMatch(wanted);

async function paste(text: string) {
  await page.$eval(
    "textarea",
    (field, value) => {
      field.value = value;
      field.dispatchEvent(new Event("input"));
    },
    text,
  );
  await click("Load");
}

async function pressRings(from: number, to: number) {
  for (let left = from; left > to; left--) {
    await expectStatus(new RegExp(`^${String(left)} press`));
    await page.locator(".cell:has(.press)").click();
  }
  await expectStatus(to === 0 ? /^Solved!/ : new RegExp(`^${String(to)} press`));
}

test("in Firefox, plays a level across a reload", async () => {
  await click("Just play a level");
  await click("Show presses");
  await pressRings(firstCount, 3);
  await page.reload();
  await pressRings(3, 0);
  expect(await status()).toContain(`In ${String(firstCount)} presses`);
});

test("in Firefox, Stop keeps the search's best answer, and the worker lives on", async () => {
  await paste(allOn(159));
  await expectStatus(/to [\d,]+ presses leftSearching for the fewest: [1-9]/);
  // The page ends a worker that does not heed Stop, and would then show the answer of its first look.
  await page.evaluate(() => {
    Worker.prototype.terminate = () => (document.title = "the worker was ended");
  });
  await click("Stop");
  await expectStatus(/presses leftNot proven fewest/);
  expect(await page.title()).toBe("Lights Out solver");
});

test("in Firefox, reads a screenshot and opens a link", async () => {
  await page.reload();
  await page.evaluate(sendImage, {
    address: await page.evaluate(drawGame, { ...drawn, rows: firstBoard }),
    way: "drop" as const,
  });
  await expectStatus(new RegExp(`^${String(firstCount)} presses leftProven`));
  await click("Share");
  const link = await page
    .locator(".shared input")
    .map((field) => field.value)
    .wait();
  await paste("110/100");
  await expectStatus(/^1 press left/);
  await page.goto("about:blank");
  await page.goto(link);
  await click("Show presses");
  await pressRings(firstCount, 0);
});
