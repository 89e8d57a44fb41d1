import { expect, firstBoard, test } from "./fixtures";

for (const [kind, text, board, fewest] of [
  ["text with a size line", "3 3\r\n#..\r\n.#.\r\n..#", "100/010/001", 3],
  ["JSON", '{"board": [[2, null], [2, 0]], "states": 3}', "2_/20", 1],
  ["a graph", '{"lights": [1, 1, 1], "edges": [[0, 1], [1, 2]]}', "111", 1],
  ["a Flip game ID", "3x3:d074191345d1644c17058,798", "011/110/011", 3],
] as const) {
  test(`reads ${kind}`, async ({ player }) => {
    await player.paste(text);
    await player.expectBoard(board);
    await player.followSolution(fewest);
  });
}

test("a bad paste gets the cause, and loses neither the board nor the text", async ({ player, page }) => {
  await player.paste("101\n01\n110");
  await expect(player.alert).toContainText("line 2");
  await player.expectBoard(firstBoard);
  await expect(page.getByLabel("Text, JSON or a Flip game ID")).toHaveValue("101\n01\n110");
});

test("a message that names an option can be acted on", async ({ player, page }) => {
  await player.paste("bw\nww");
  await expect(player.alert).toContainText("--on");
  await page.getByText("Symbols, size and format").click();
  await player.enter("On --on", "b");
  await player.expectBoard("10/00");
});

test("a plain board can take the rules that are set", async ({ player, page }) => {
  await player.enter("States", 3);
  await page.getByLabel("Use the rules set above").check();
  await player.paste("22\n20");
  await player.expectBoard("22/20");
  await player.expectFewest(1);
});

test("steps through a pack, whose names stay text", async ({ player, page }) => {
  const name = '<img src="x" onerror="document.title = 1"> & <b>two</b>';
  await player.paste(JSON.stringify([{ board: ["11", "10"] }, { name, board: ["111", "111"] }]));
  await player.expectBoard("11/10");
  await player.button("Next puzzle").click();
  await player.expectBoard("111/111");
  await expect(page.getByText(name)).toBeVisible();
  await expect(page.locator("main img, main b")).toHaveCount(0);
});

test("opens a UTF-16 file", async ({ player, page }) => {
  const buffer = Buffer.from("\ufeff■□\r\n□□\r\n", "utf16le");
  await page.getByLabel("Open a file").setInputFiles({ name: "board.txt", mimeType: "text/plain", buffer });
  await player.expectBoard("10/00");
});

test("takes a long paste without laying it out, and refuses one that is too large", async ({
  player,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const field = page.getByLabel("Text, JSON or a Flip game ID");
  const pasteDarkBoard = async (side: number) => {
    await page.evaluate((cells) => navigator.clipboard.writeText(`${"0".repeat(cells)}\n`.repeat(cells)), side);
    await field.press("Control+v");
  };
  for (const side of [600, 2100]) {
    await pasteDarkBoard(side);
    await expect(player.alert).toContainText("too large for this page");
    await player.button("Dismiss").click();
  }
  await player.expectBoard(firstBoard);

  await pasteDarkBoard(300);
  await expect(page.getByRole("grid")).toHaveAttribute("aria-rowcount", "300");
  await expect(field).toHaveValue("");
  await expect(field).toHaveAttribute("placeholder", "90,300 characters pasted");
});
