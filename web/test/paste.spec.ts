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

test("a bad paste gets the cause, and loses neither the board nor the text", async ({ player }) => {
  await player.paste("101\n01\n110");
  await expect(player.alert).toContainText("line 2");
  await player.expectBoard(firstBoard);
  await expect(player.pasteBox).toHaveValue("101\n01\n110");
});

test("symbols can be named by hand, for that one paste", async ({ player, page }) => {
  await player.paste("bw\nww");
  await expect(player.alert).toContainText("Which did you mean?");
  await page.getByText("Symbols, size and format").click();
  await player.enter("On", "b");
  await player.expectBoard("10/00");
  await player.paste("11\n01");
  await player.expectBoard("11/01");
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
  await expect(page.getByText(name, { exact: true })).toBeVisible();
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
  const field = player.pasteBox;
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

test("a bare board takes Merlin's wiring and its pictured goal", async ({ player, page }) => {
  await player.choose("Preset", "Merlin (3×3)");
  await expect(player.cells).toHaveCount(9);
  await player.paste("100/010/001");
  await player.expectBoard("100/010/001");
  await player.expectFewest(7);
  await expect(page.getByRole("img", { name: "A picture" })).toBeInViewport();
});

test("rules change only where the player is told", async ({ player, page }) => {
  await player.choose("Goal", "All alike");
  await player.paste("011/111");
  await player.expectBoard("011/111");
  await expect(page.getByLabel("Goal", { exact: true })).toHaveValue("uniform");
  await player.paste("001/011/111");
  await expect(player.verdict).toContainText(/1 press left.*It ends on: All on/);
  await expect(player.alert).toHaveCount(0);

  await page.getByLabel("Use the rules set above").uncheck();
  await player.paste("110/100");
  await expect(player.alert).toHaveText("The rules changed. Goal: All off.");
  await expect(player.alert).toBeInViewport();
});

test("a pack opens without its mistyped levels, and names them", async ({ player, page }) => {
  await player.paste("Dawn\n11\n10\n\nNoon\n110\n01\n\nDusk\n01\n11\n\nNight\n10\n011\n");
  await expect(player.alert).toContainText(/Puzzle 2 “Noon” was left out.*line 7.*Puzzle 4 “Night” was left out/);
  await player.expectBoard("11/10");
  await expect(page.getByLabel("Go to puzzle").getByRole("option")).toHaveText([/Dawn/, /Dusk/]);
});

test("asks which symbol is on, and names no flag", async ({ player }) => {
  await player.paste("*##\n#*#");
  await expect(player.alert).toContainText("Which did you mean?");
  await expect(player.alert).not.toContainText("--");
  await player.button("# is on").click();
  await player.expectBoard("011/101");
});

test("under any wiring, takes positions, a Flip ID and a share link", async ({ player, page }) => {
  await player.start("Cubes in a row");
  await player.paste("0 3 1 2 0");
  await player.expectBoard("↑←→↓↑");
  await expect(player.button("Button 1 moves light 2")).toBeVisible();
  await player.paste("↓↓↑↑↑");
  await player.expectFewest(2);
  await player.button("Share").click();
  const link = await page.getByLabel("Link to this puzzle").inputValue();
  await player.paste("3x3:d074191345d1644c17058,798");
  await player.expectBoard("011/110/011");
  await player.paste(link);
  await player.expectBoard("↓↓↑↑↑");
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN" });

  test("gives reasons in Chinese, and reads the board under a title in GBK", async ({ player, page }) => {
    for (const text of ["101\n01\n110", "*#\n##", '{"board": ["12"]}']) {
      await page.getByLabel("文本、JSON").fill(text);
      await player.button("载入").click();
      await expect(player.alert).toContainText("无法读取");
      await expect(player.alert).not.toContainText(/--|[a-z]{2,} [a-z]{2,}/);
    }
    const buffer = Buffer.concat([Buffer.from("b5dad2bbb9d8", "hex"), Buffer.from("\r\n11\r\n10\r\n")]);
    await page.getByLabel("打开文件").setInputFiles({ name: "pack.txt", mimeType: "text/plain", buffer });
    await player.expectBoard("亮亮/亮灭");
  });
});
