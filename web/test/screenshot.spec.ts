import type { Page } from "@playwright/test";
import { crc32 } from "node:zlib";
import { expect, firstBoard, firstCount, test } from "./fixtures";
import { drawGame, drawn, sendImage } from "./pictures";

const draw = (page: Page, rows: string) => page.evaluate(drawGame, { ...drawn, rows });
const toBytes = (address: string) => Buffer.from(address.split(",")[1] ?? "", "base64");
const pick = (page: Page, buffer: Buffer) =>
  page.getByLabel(/A screenshot|Open a file/).setInputFiles({ name: "game.png", mimeType: "image/png", buffer });

test("a picked screenshot is read, solved on the picture, and outlives a reload", async ({ visitor: player, page }) => {
  await pick(page, toBytes(await draw(page, firstBoard)));
  await player.expectBoard(firstBoard);
  await page.reload();
  const picture = await page.getByRole("img", { name: "Your screenshot" }).boundingBox();
  const cell = await player.cell(2, 3).boundingBox();
  if (!picture || !cell) throw new Error("the board is not drawn over the picture");
  const scale = picture.width / drawn.width;
  expect((cell.x - picture.x) / scale / drawn.pitch).toBeCloseTo(drawn.left / drawn.pitch + 2, 0.6);
  expect((cell.y - picture.y) / scale / drawn.pitch).toBeCloseTo(drawn.top / drawn.pitch + 1, 0.6);
  await player.followSolution(firstCount);
  await expect(page.getByRole("img", { name: "Your screenshot" })).toBeVisible();
});

test("a pasted or dropped screenshot is corrected by hand", async ({ player, page }) => {
  await page.evaluate(sendImage, { address: await draw(page, "10010/01100/00111"), way: "drop" as const });
  await player.expectBoard("10010/01100/00111");
  await page.evaluate(sendImage, { address: await draw(page, "11001/00100/10000/01010"), way: "paste" as const });
  await player.expectBoard("11001/00100/10000/01010");
  await player.cell(1, 3).click();
  await player.button("Exchange on and off").click();
  await player.expectBoard("00010/11011/01111/10101");

  // One corner moves on its own, and the cell that was corrected stays so.
  const [moved, other] = [player.button("Bottom right corner"), player.button("Top right corner")];
  const [before, otherBefore] = [await moved.boundingBox(), await other.boundingBox()];
  await moved.hover();
  await page.mouse.down();
  await page.mouse.move((before?.x ?? 0) + 12, (before?.y ?? 0) + 12, { steps: 3 });
  await page.mouse.up();
  await player.cell(4, 5).click();
  await player.expectBoard("00010/11011/01111/10100");
  expect(await moved.boundingBox()).not.toEqual(before);
  expect((await other.boundingBox())?.y).toBeCloseTo(otherBefore?.y ?? 0, -1.5);
});

test("the order of three colours is asked for", async ({ visitor: player, page }) => {
  await pick(page, toBytes(await draw(page, "12001/00210/10200/01012")));
  await expect(page.getByRole("spinbutton", { name: "States" })).toHaveValue("3");
  await expect(page.getByText("Tap a cell that is off")).toBeVisible();
  await player.cell(1, 3).click();
  await player.cell(1, 1).click();
  await player.expectBoard("12001/00210/10200/01012");
});

test("an image with no board is shown, to place the grid on", async ({ player, page }) => {
  await pick(page, toBytes(await draw(page, "")));
  await expect(player.alert).toContainText("No board was found");
  await expect(player.button("Top left corner")).toBeVisible();
});

test("a damaged or huge image is refused, and the board stays", async ({ player, page }) => {
  await pick(page, Buffer.from("not a picture"));
  await expect(player.alert).toContainText("damaged");
  // The header claims 10,000 x 10,000 pixels.
  const huge = toBytes(await draw(page, firstBoard));
  huge.writeUInt32BE(10_000, 16);
  huge.writeUInt32BE(10_000, 20);
  huge.writeUInt32BE(crc32(huge.subarray(12, 29)), 29);
  await pick(page, huge);
  await expect(player.alert).toContainText("more than 50 million pixels");
  await player.expectBoard(firstBoard);
});
