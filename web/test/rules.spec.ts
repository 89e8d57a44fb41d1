import { expect, firstBoard, test, type Player } from "./fixtures";

async function darkBoard(player: Player, rows: number, columns: number) {
  await player.enter("Rows", rows);
  await player.enter("Columns", columns);
  await player.pick("Paint lights");
  await player.button("All off").click();
  await player.pick("Play");
}

test("presses follow the size, pattern, wrapping, states and direction", async ({ player }) => {
  await darkBoard(player, 3, 4);
  await player.choose("Pattern", "Diagonals");
  await player.choose("Wrapping", "Left and right");
  await player.enter("States", 3);
  await player.choose("A press", "Subtracts 1");
  await player.cell(1, 1).click();
  await player.expectBoard("2000/0202/0000");
  await expect(player.cell(1, 1)).toHaveText("2");
});

test("takes a pictured pattern, and refuses a faulty one", async ({ player }) => {
  const picture = "Picture, row by row, centred on the press";
  await darkBoard(player, 2, 3);
  await player.choose("Pattern", "My own picture");
  await player.enter(picture, "000/011/000");
  await player.enter(picture, "11/11");
  await expect(player.alert).toContainText("odd");
  await expect(player.alert).not.toContainText("line 1");
  await player.cell(1, 1).click();
  await player.expectBoard("110/000");
});

test("keeps the board when a size is out of range", async ({ player }) => {
  await player.enter("Rows", 100000);
  await expect(player.alert).toContainText("from 1 to 500");
  await player.expectBoard(firstBoard);
  await player.enter("Columns", 4);
  await expect(player.alert).toHaveCount(0);
});

test("paints lights, holes and a goal", async ({ player }) => {
  await darkBoard(player, 2, 3);
  await player.pick("Paint holes");
  await player.cell(1, 2).click();
  await player.pick("Paint lights");
  await player.cell(1, 1).click();
  await player.expectBoard("1_0/000");

  await player.choose("Goal", "A picture");
  await player.expectBoard("0_0/000");
  await player.cell(2, 1).click();
  await player.pick("Play");
  await player.followSolution(1);
  await player.expectBoard("0_0/100");
});

for (const [preset, cells, solved] of [
  ["Mini (4×4, wrapped)", 16, /^[0/]+$/],
  ["2000 (three states)", 25, /^[0/]+$/],
  ["Deluxe (6×6)", 36, /^[0/]+$/],
  ["Merlin (3×3)", 9, /^111\/101\/111$/],
  ["XL-25 (knight moves)", 25, /^[1/]+$/],
  ["Cube (six faces)", 108, /^[0_/]+$/],
] as const) {
  test(`plays the preset ${preset} to its goal`, async ({ player }) => {
    await player.choose("Preset", preset);
    await expect.poll(() => player.board()).not.toBe(firstBoard);
    await expect(player.cells).toHaveCount(cells);
    await player.enter("Par (fewest presses)", 2);
    await expect(player.page.getByText("Par 2 ")).toBeVisible();
    await player.followSolution(2);
    expect(await player.board()).toMatch(solved);
  });
}

test("wires up a puzzle that is no grid", async ({ player }) => {
  await player.pick("Any wiring");
  await player.enter("Lights", 3);
  await player.enter("Buttons", 2);
  await player.enter("States", 3);
  await player.button("Button 1 moves light 2").click();
  await expect(player.button("Button 1 moves light 2")).toHaveAttribute("aria-pressed", "false");
  await player.button("Button 2 moves 1, 2, 3").click();
  await player.expectBoard("211");
  await player.followSolution(4);
  await player.expectBoard("000");

  await player.enter("Par (fewest presses)", 3);
  await player.expectFewest(3);
  await expect(player.cells).toHaveCount(3);
});

test("draws only the part of a large board that is in view", async ({ player, page }) => {
  await player.enter("Rows", 500);
  await player.enter("Columns", 500);
  await expect(page.getByRole("grid")).toHaveAttribute("aria-colcount", "500");
  expect(await player.cells.count()).toBeLessThan(4000);
  await player.cell(1, 1).focus();
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await expect(player.cell(1, 499)).toHaveAccessibleName(/: on/);
  await expect(player.cell(1, 500)).toBeInViewport();
});

test("a locked button is not pressed, and the answer goes round it", async ({ player, page }) => {
  await player.paste("1100/1000/0000/0000");
  await player.expectFewest(1);
  await page.getByText("End stops, locks").click();
  await page.getByLabel("Some buttons are locked").check();
  await player.cell(1, 1).click();
  await expect(player.cell(1, 1)).toHaveAccessibleName(/locked/);
  await player.pick("Play");
  await player.cell(1, 1).click();
  await expect(player.alert).toContainText("locked");
  await player.followSolution(7);
});

test("costs decide which answer is best", async ({ player, page }) => {
  await player.paste('{"lights": [1, 1], "buttons": [[0, 1], [0], [1]]}');
  await player.expectFewest(1);
  await page.getByText("End stops, locks").click();
  await page.getByLabel("Presses have costs").check();
  await player.enter("Cost to paint", 5);
  await player.button(/^Button 1 moves 1, 2/).click();
  await expect(player.verdict).toContainText("2 presses leftProven cheapest at a cost of 2");
  await player.followSteps();
  await expect(player.verdict).toContainText("In 2 presses. They cost 2.");
});

test("a light of the goal may end in any state", async ({ player }) => {
  await player.paste("10");
  await expect(player.verdict).toContainText("No solution");
  await player.choose("Goal", "A picture");
  await player.button("? Any state").click();
  await player.cell(1, 2).click();
  await player.expectBoard("0?");
  await player.followSolution(1);
  await player.expectBoard("01");
});

test("each light may have its own states, shown in the player's symbols or typed", async ({ player, page }) => {
  await player.paste('{"lights": [0, 0], "buttons": [[0, 1]], "states": 3}');
  await player.choose("States shown as", "My own symbols");
  await player.enter("Symbols, in the order of the states", "A R M");
  await player.button(/^Button 1 moves 1, 2/).click();
  await player.expectBoard("RR");
  await page.getByText("End stops, locks").click();
  await player.enter("States of each light, if they differ", "7, 100");
  await player.pick("Paint lights");
  await player.enter("Light 2", 58);
  // 342 is 6 more than a multiple of 7, and 42 more than a multiple of 100.
  await player.expectFewest(342);
  await player.followSteps();
});

test("only lit cells may be pressed, in the order shown", async ({ player, page }) => {
  await player.paste("100/000/000");
  await page.getByText("End stops, locks").click();
  await player.choose("May be pressed", "Only lit cells");
  await player.expectFewest(9);
  await player.cell(2, 2).click();
  await expect(player.alert).toContainText("The rules do not allow that press");
  await player.followSolution(9);
});

test("lit and unlit cells are pressed in turn", async ({ player }) => {
  await player.paste('{"lights": [1, 0, 1], "buttons": [[0], [2], [1, 2]], "press": "alternate"}');
  await player.expectFewest(2);
  await player.light(3).click();
  await expect(player.verdict).toContainText("Press an unlit cell next");
  await player.light(1).click();
  await expect(player.alert).toContainText("The rules do not allow that press");
  await player.button("Undo").click();
  await player.followSolution(2);
});

test("numbers the rows and columns of a large board, and names the cube's faces", async ({ player, page }) => {
  await player.enter("Rows", 12);
  await expect(page.locator(".ruler.rows span")).toHaveCount(12);
  await expect(page.locator(".ruler.columns span")).toHaveText(["1", "2", "3", "4", "5"]);
  await player.choose("Preset", "Cube (six faces)");
  await player.button("Go on").click();
  await expect(page.locator(".cube-face")).toHaveCount(6);
  await expect(page.getByText("Bottom", { exact: true })).toBeVisible();
});
