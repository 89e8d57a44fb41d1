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
  await player.cell(1, 1).click();
  await player.expectBoard("110/000");
});

test("keeps the board when a size is out of range", async ({ player }) => {
  await player.enter("Rows", 100000);
  await expect(player.alert).toContainText("from 1 to 500");
  await player.expectBoard(firstBoard);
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
  await player.button("Button 1 moves light 2 ×2").click();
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
