import { deflateSync } from "node:zlib";
import { expect, firstBoard, Player, test } from "./fixtures";

const link = (json: string) => `#v1=${deflateSync(json).toString("base64url")}`;

// People keep links. This one must open in every later release: never change it.
const pinned =
  "#v1=eJwVzDEOwyAMBdCrRH_2kNDNV0EMbkAREgVkTDtUHXqiHKvXqLK-4b1R5ZHA-H3PRWpcNNcDhC4KdoR7E41g7x3VWQq5QH6jlbYQCMPE0gDfCDFr2i23CsbsIBxNCni9JrOkl_cyBwgvlQ7GM6nlXQo-f_2vKlA";

test("opens a link of version 1", async ({ player, page }) => {
  await page.goto("about:blank");
  await page.goto(player.address + pinned);
  await player.expectBoard("2_2/101");
  await expect(page.getByText("灯 and ring")).toBeVisible();
  await expect(page.getByLabel("Wrapping")).toHaveValue("vertical");
  await expect(page.getByLabel("States", { exact: true })).toHaveValue("3");
});

test("a shared link gives someone else the same puzzle", async ({ player, page, context }) => {
  await player.paste('{"lights": [0, 0, 1, 0, 3], "buttons": [[0,2],[0,1,2],[0,2,4],[2,3,4],[2,4]], "states": 4}');
  await player.expectFewest(7);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await player.button("Share").click();
  const shared = await page.getByLabel("Link to this puzzle").inputValue();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(shared);

  const friend = new Player(await context.newPage(), shared);
  await friend.page.goto(shared);
  await friend.expectBoard("00103");
  await friend.expectFewest(7);
});

test("a reload keeps the board", async ({ player, page }) => {
  await player.paste("110/001");
  await page.waitForURL(/#v1=/);
  await page.reload();
  await player.expectBoard("110/001");
});

test("a bad link says why and loses nothing", async ({ player, page }) => {
  await player.paste("110/001");
  await page.waitForURL(/#v1=/);
  for (const [fragment, cause] of [
    [pinned.slice(0, -9), "cut off or altered"],
    [`${pinned.slice(0, 30)}A${pinned.slice(31)}`, "cut off or altered"],
    ["#v1=%%%", "cut off or altered"],
    ["#nonsense", "cut off or altered"],
    ["#v2=abc", "later version"],
    [link('{"board": ["10", "01"], "states": 99}'), "36"],
    [link(" ".repeat(100_000_000)), "too large"],
    [link(JSON.stringify({ lights: [1], buttons: Array.from({ length: 100_000 }, () => [0]) })), "too large"],
  ] as const) {
    await page.goto(player.address + fragment);
    await expect(player.alert).toContainText(cause);
    await player.expectBoard("110/001");
    await player.button("Dismiss").click();
  }
});

test("a bad link on first opening leaves a playable board", async ({ player, page }) => {
  await page.goto("about:blank");
  await page.goto(`${player.address}#v1=AAAA`);
  await expect(player.alert).toContainText("That link could not be opened");
  await player.expectBoard(firstBoard);
});
