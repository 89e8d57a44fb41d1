import type { Page } from "@playwright/test";
import axe from "axe-core";
import { expect, firstCount, test } from "./fixtures";

async function accessibilityFaults(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => (window as unknown as { axe: typeof axe }).axe.run());
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}

const background = (page: Page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

test("follows the system's theme until another is picked, and is accessible in both", async ({ player, page }) => {
  await player.button("Show presses").click();
  await player.expectFewest(firstCount);
  const light = await background(page);
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => background(page)).not.toBe(light);
  await player.pick("Any wiring");
  await player.paste("12\n3");
  await expect(player.alert).toBeVisible();
  expect(await accessibilityFaults(page)).toEqual([]);

  await player.button("Switch to the light theme").click();
  await page.reload();
  await expect.poll(() => background(page)).toBe(light);
});

test("tells on from off by more than colour", async ({ player }) => {
  const glyph = (cell: Element) => getComputedStyle(cell, "::before").content;
  expect(await player.cell(1, 1).evaluate(glyph)).not.toBe("none");
  expect(await player.cell(1, 3).evaluate(glyph)).toBe("none");
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("speaks Chinese, and remembers a switch to English", async ({ player, page }) => {
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
    await expect(player.verdict).toContainText(`${String(firstCount)} 步已证明步数最少`);
    await player.button("English").click();
    await page.reload();
    await expect(page).toHaveTitle("Lights Out solver");
    await player.expectFewest(firstCount);
  });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("fits the width, and is played by touch", async ({ player, page }) => {
    await player.button("Hint").tap();
    await expect(player.verdict).toBeInViewport({ ratio: 1 });
    expect((await player.due.boundingBox())?.width).toBeGreaterThanOrEqual(44);
    await player.due.tap();
    await player.expectFewest(firstCount - 1);

    await player.paste(JSON.stringify({ name: "long".repeat(99), board: ["1".repeat(90), "0".repeat(90)] }));
    await expect(page.getByRole("grid")).toHaveAttribute("aria-colcount", "90");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
