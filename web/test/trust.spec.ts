// The page changes no rule unasked, keeps what the player did, and takes taps in order.
import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { expect, firstBoard, firstCount, phone, test } from "./fixtures";
import { drawGame, drawn, sendImage } from "./pictures";

const drop = async (page: Page, rows: string) =>
  page.evaluate(sendImage, { address: await page.evaluate(drawGame, { ...drawn, rows }), way: "drop" as const });

/** Clicks in one go, so that the worker can answer none of them before the last. */
const clickAtOnce = (page: Page, selectors: string[]) =>
  page.evaluate((all) => {
    for (const selector of all) document.querySelector<HTMLElement>(selector)?.click();
  }, selectors);

for (const [name, earlier] of [
  ["three states", '{"board": ["012", "120"], "states": 3}'],
  ["a wiring", '{"board": ["10", "01"], "buttons": [[0], [1], [2], [3]]}'],
] as const) {
  test(`a screenshot does not inherit ${name}`, async ({ player, page }) => {
    await player.paste(earlier);
    await drop(page, firstBoard);
    await player.expectBoard(firstBoard);
    await player.expectFewest(firstCount);
    await expect(player.alert).toContainText("The rules changed");
  });
}

test("a model keeps the board that was copied in, and outlives a picture with no board", async ({ player, page }) => {
  await player.paste("10000/00000/00100/00000/00001");
  await player.choose("Preset", "XL-25 (knight moves)");
  await expect(page.getByLabel("Pattern", { exact: true })).toHaveValue("knight");
  await player.expectBoard("10000/00000/00100/00000/00001");
  await drop(page, "");
  await expect(player.alert).toContainText("No board was found");
  await expect(page.getByLabel("Preset", { exact: true })).toHaveValue("xl25");
});

test("a wiring grows with its board, and is cut only after a yes", async ({ player }) => {
  await player.paste('{"board": ["11", "11"], "buttons": [[0, 1, 2, 3], [1], [2], [3]]}');
  await player.enter("Rows", 3);
  await player.expectBoard("11/11/00");
  await expect(player.verdict).toContainText("2 buttons to learn");
  await player.enter("Columns", 1);
  await expect(player.alert).toContainText("removes the wires");
  await player.expectBoard("11/11/00");
  await player.button("Go on").click();
  await player.expectBoard("1/1/0");
});

test("a goal that is set in a pack holds for the next level", async ({ player, page }) => {
  await player.paste("110\n100\n000\n\n101\n000\n111\n");
  await player.choose("Goal", "All on");
  await player.button("Next puzzle").click();
  await player.expectBoard("101/000/111");
  await expect(page.getByLabel("Goal", { exact: true }).locator(":checked")).toHaveText("All on");
});

test("a rule that is refused does not stay selected", async ({ player, page }) => {
  await player.paste('{"lights": [1, 0], "buttons": [[0], [1], [0, 1]]}');
  await page.getByText("End stops, locks, costs and more").click();
  await player.choose("May be pressed", "Only lit cells");
  await expect(player.alert).toContainText("The rules were not changed");
  await expect(page.getByLabel("May be pressed")).toHaveValue("any");
});

test("rules that the page lacks are refused by name", async ({ player }) => {
  await player.paste('{"board": ["11", "00"], "pattern": "lines"}');
  await expect(player.alert).toContainText("“lines”");
  await player.expectBoard(firstBoard);
});

test("there is no answer until every button is learned, through Undo and a reload", async ({ player, page }) => {
  await player.start("Unknown wiring");
  await player.light(1).click();
  await player.pick("Learn buttons");
  const status = page.getByRole("status").first();
  const all = parseInt(await status.innerText());
  await player.light(2).click();
  await player.button("It matches").click();
  await expect(status).toContainText(`${String(all - 1)} buttons to learn`);
  await page.reload();
  await expect(page.getByText(/^Button 2: press it once/)).toBeVisible();
  await player.button("Undo").click();
  await expect(status).toContainText(`${String(all)} buttons to learn`);
});

test("a plate that slid left is learned the right way round", async ({ visitor: player, page }) => {
  await player.button(/^A lock of plates/).click();
  for (const plate of [1, 2]) await player.button(`Plate ${String(plate)}: state 4`).click();
  await player.pick("Learn buttons");
  await player.button("Plate 1: state 3").click();
  await player.button("Plate 2: state 5").click();
  await player.button("It matches").click();
  await player.pick("Play");
  await player.button(/^Slide plate 1 left/).click();
  await expect(page.getByRole("group", { name: "Plate 1: state 2" })).toBeVisible();
  await expect(page.getByRole("group", { name: "Plate 2: state 6" })).toBeVisible();
});

test("a plate's arrow moves that plate alone while lights are painted", async ({ visitor: player, page }) => {
  await player.button(/^A lock of plates/).click();
  await player.button("Button 1 moves light 2").click();
  for (const plate of [1, 2]) await player.button(`Plate ${String(plate)}: state 4`).click();
  await player.button(/^Slide plate 1 right/).click();
  await expect(page.getByRole("group", { name: "Plate 1: state 5" })).toBeVisible();
  await expect(page.getByRole("group", { name: "Plate 2: state 4" })).toBeVisible();
  await expect(page.getByRole("radio", { name: "Paint lights" })).toBeChecked();
});

test("on a hexagon, a hint names the cell as one would count to it", async ({ visitor: player, page }) => {
  await player.button(/^Arrows on hexagons/).click();
  await player.pick("Play");
  const topRow = page.getByRole("row").first().getByRole("gridcell", { disabled: false });
  await topRow.nth(1).click();
  await player.button("Hint").click();
  await expect(player.due).toHaveCount(1);
  const [row, column] = await player.due.evaluate((due) => {
    const rows = Array.from(due.closest('[role="grid"]')?.children ?? []);
    const seen = Array.from(due.parentElement?.querySelectorAll(":scope > :not(.hole)") ?? []);
    return [rows.findIndex((line) => line.contains(due)) + 1, seen.indexOf(due) + 1];
  });
  await expect(player.verdict).toContainText(`Hint: Row ${String(row)}, column ${String(column)}:`);
});

test("the goal's thumbnail follows the holes", async ({ player, page }) => {
  await player.choose("Goal", "A picture");
  const thumbnail = () => page.locator(".goal canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const before = await thumbnail();
  await player.pick("Paint holes");
  await player.cell(1, 1).click();
  await expect.poll(thumbnail).not.toBe(before);
});

test("a game that release 1.1 stored opens whole", async ({ visitor: player, page }) => {
  const stored = readFileSync(new URL("game_of_1_1.txt", import.meta.url), "utf8");
  await page.goto(`${player.address}icon.svg`);
  await page.evaluate((game) => {
    localStorage.setItem("lightsout.game", game);
  }, stored);
  await page.goto(player.address);
  await player.expectBoard("010/110/001");
  await player.expectFewest(2);
  await expect(player.button("Next puzzle")).toBeEnabled();
  for (const board of ["100/010/001", "110/010/001", firstBoard]) {
    await player.button("Undo").click();
    await player.expectBoard(board);
  }
});

test("the next level has the par that was asked for, which a reload keeps", async ({ player, page }) => {
  await page.getByLabel("Par (fewest presses)").fill("2");
  await player.button("New level").click();
  await player.expectFewest(2);
  await player.followSolution(2);
  await page.reload();
  await expect(player.verdict).toContainText("That is par");
  await player.button("Next level").click();
  await player.expectFewest(2);
});

test("a shared link opens at its start, with the answer hidden", async ({ player, page }) => {
  await player.button("Share").click();
  const link = await page.getByLabel("Link to this puzzle").inputValue();
  await player.followSolution(firstCount);
  await page.goto(link);
  await player.expectBoard(firstBoard);
  await expect(player.due).toHaveCount(0);
});

test("a tap just after choosing a picture as the goal paints it", async ({ player, page }) => {
  await page.getByLabel("Goal", { exact: true }).evaluate((goal: HTMLSelectElement) => {
    goal.value = "picture";
    goal.dispatchEvent(new Event("change", { bubbles: true }));
    document.querySelector<HTMLElement>('[role="gridcell"]')?.click();
  });
  await expect(page.getByRole("radio", { name: "Paint goal" })).toBeChecked();
  await player.pick("Play");
  await player.expectBoard(firstBoard);
});

test("a double tap on Done plays two steps, and not one twice", async ({ player, page }) => {
  await player.paste('{"lights": [1, 1, 1], "buttons": [[0], [1], [2], [0]]}');
  await player.button("Show presses").click();
  await player.expectFewest(3);
  await player.button("Done").evaluate((done) => (done.id = "done"));
  await clickAtOnce(page, ["#done", "#done"]);
  await player.expectFewest(1);
});

test("the second half of a double tap does not land on the next screen", async ({ visitor, page }) => {
  await visitor.button(/^A grid/).dblclick();
  await expect(visitor.cells.first()).toBeVisible();
  expect(await visitor.board()).not.toContain("1");
  await page.goBack();
  await expect(page.getByText("What does your puzzle look like?")).toBeVisible();
});

test("quick taps on Rows all count, while a picture is read again", async ({ player, page }) => {
  await drop(page, "11001/00100/10000/01010");
  await player.expectBoard("11001/00100/10000/01010");
  await clickAtOnce(page, Array<string>(3).fill('[aria-label="Rows: one more"]'));
  await expect(page.getByRole("row")).toHaveCount(7);
});

test("a copy to the clipboard starts within the tap", async ({ player }) => {
  const isWithinTap = await player.button("Share").evaluate((share: HTMLElement) => {
    let isCalled = false;
    navigator.clipboard.write = () => Promise.resolve(void (isCalled = true));
    share.click();
    return isCalled;
  });
  expect(isWithinTap).toBe(true);
});

test("a damaged PBM that is dropped is named", async ({ player, page }) => {
  await page.evaluate(() => {
    const data = new DataTransfer();
    data.items.add(new File(["P4\n9 9\nx"], "board.pbm", { type: "image/x-portable-bitmap" }));
    document.body.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer: data }));
  });
  await expect(player.alert).toContainText("PBM");
});

test.describe("on a phone", () => {
  test.use(phone);

  test("the camera is offered, and a board that scrolls says so", async ({ visitor, page }) => {
    await expect(page.locator("input[capture]")).toHaveCount(1);
    await visitor.button(/^Text or a file/).click();
    await visitor.paste(`${"0".repeat(40)}\n`.repeat(38) + `${"0".repeat(39)}1\n${"0".repeat(38)}11\n`);
    await expect(page.getByText("Scroll for the rest")).toBeVisible();
    await visitor.button("Show presses").click();
    await expect(visitor.due).toBeInViewport();
  });

  test("a long notice can be read to its end", async ({ player }) => {
    await player.paste(`Dawn\n11\n10\n\n${"A level with a long name and a short row\n110\n01\n\n".repeat(30)}`);
    const sentences = player.alert.locator("p");
    for (const sentence of [sentences.last(), sentences.first()]) {
      await sentence.scrollIntoViewIfNeeded();
      await expect(sentence).toBeInViewport({ ratio: 0.99 });
    }
  });

  test("on its side, the whole board and its answer are in view together", async ({ player, page }) => {
    await page.setViewportSize({ width: 740, height: 360 });
    await player.button("Show presses").tap();
    for (const part of [page.locator(".board"), player.verdict, player.button("Hint")])
      await expect(part).toBeInViewport({ ratio: 0.99 });
    expect((await player.cell(1, 1).boundingBox())?.width).toBeGreaterThanOrEqual(36);
  });

  test("with more than eight states, an arrow leaves its number clear", async ({ visitor: player }) => {
    await player.button(/^Cubes in a row/).tap();
    await player.enter("States", 12);
    const number = player.light(1).locator(".face b");
    await number.scrollIntoViewIfNeeded();
    const isOnTop = await number.evaluate((shown) => {
      const { x, y, width, height } = shown.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2) === shown;
    });
    expect(isOnTop).toBe(true);
    await expect(number).not.toHaveCSS("background-color", "rgba(0, 0, 0, 0)");
  });
});
