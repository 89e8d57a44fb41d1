// Serves the built page from a subfolder, as a static host might, and drives it by what a person sees.
import { test as base, expect, type Page } from "@playwright/test";
import { fileURLToPath } from "node:url";
import { preview } from "vite";

export class Player {
  constructor(
    readonly page: Page,
    readonly address: string,
  ) {}

  get verdict() {
    return this.page.locator('[role="status"][aria-busy="false"]');
  }
  get cells() {
    return this.page.getByRole("gridcell");
  }
  get alert() {
    return this.page.getByRole("alert");
  }
  get pasteBox() {
    return this.page.getByLabel("Text, JSON, a Flip game ID or a link");
  }
  light(number: number) {
    return this.page.getByRole("gridcell", { name: `Light ${String(number)}:` });
  }
  /** The cells or buttons that are marked to be pressed. */
  get due() {
    return this.page.getByLabel(/press (once|\d+ times)/);
  }
  cell(row: number, column: number) {
    return this.page.getByRole("gridcell", { name: `Row ${String(row)}, column ${String(column)}:` });
  }
  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }
  async pick(name: string) {
    await this.page.getByRole("radio", { name }).click();
  }
  async choose(label: string, option: string) {
    await this.page.getByLabel(label, { exact: true }).selectOption({ label: option });
  }
  async enter(label: string, value: string | number) {
    const field = this.page.getByLabel(label, { exact: true }).and(this.page.locator("input:visible"));
    await field.fill(String(value));
    await field.press("Enter");
  }
  async paste(text: string) {
    await this.pasteBox.fill(text);
    await this.button("Load").click();
    await expect(this.page.locator(".waiting")).toHaveCount(0);
  }
  /** Picks a picture of the first screen. */
  async start(tile: string) {
    await this.button("New").click();
    await this.button(new RegExp(`^${tile}`)).click();
  }
  /** Ticks off each listed step until the puzzle is solved. */
  async followSteps() {
    await this.button("Show presses").click();
    await expect(async () => {
      const made = await this.page.getByText(/press(es)? made/).innerText();
      await this.button("Done").click({ timeout: 500 });
      await expect(this.page.getByText(/press(es)? made/)).not.toHaveText(made);
      await expect(this.verdict).toContainText("Solved!", { timeout: 1 });
    }).toPass({ intervals: [0], timeout: 60_000 });
  }
  async expectFewest(count: number) {
    await expect(this.verdict).toContainText(new RegExp(`^${String(count)} press(es)? leftProven fewest`));
  }
  /** Rows joined by `/`, with `_` for a hole. */
  async board(): Promise<string> {
    return this.page.getByRole("row").evaluateAll((rows) => {
      const symbols: Record<string, string> = { on: "1", off: "0", hole: "_", any: "?" };
      const read = (cell: Element) => {
        const state = /: (?:state )?([^,\s]+)/.exec(cell.ariaLabel ?? "")?.[1] ?? "?";
        return symbols[state] ?? state;
      };
      return rows.map((row) => Array.from(row.children, read).join("")).join("/");
    });
  }
  async expectBoard(rows: string) {
    await expect.poll(() => this.board()).toBe(rows);
  }
  /** Presses whatever is marked, checking that the count falls by one each time. */
  async followSolution(count: number) {
    await this.button("Show presses").click();
    for (let left = count; left > 0; left--) {
      await this.expectFewest(left);
      await this.due.first().click();
    }
    await expect(this.verdict).toContainText("Solved!");
  }
}

export const firstBoard = "11011/10101/01110/10101/11011";
export const firstCount = 5;

export const allOn = (side: number) => `${"1".repeat(side)}\n`.repeat(side);
export const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const pageFolder = process.env.PAGE_FOLDER ?? fileURLToPath(new URL("../../dist/web", import.meta.url));

export async function servePage() {
  const server = await preview({
    configFile: false,
    base: "/some/folder/",
    build: { outDir: pageFolder },
    preview: { host: "127.0.0.1", port: 0 },
  });
  return { address: server.resolvedUrls?.local[0] ?? "", close: () => server.close() };
}

/** A `visitor` is on the first screen, and a `player` has gone on to the sample level. */
export const test = base.extend<{ visitor: Player; player: Player }, { address: string }>({
  address: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from this pattern
    async ({}, use) => {
      const server = await servePage();
      await use(server.address);
      await server.close();
    },
    { scope: "worker" },
  ],
  visitor: async ({ page, context, address }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    context.on("request", (request) => {
      if (!request.url().startsWith(address) && !/^(blob|data):/.test(request.url())) faults.push(request.url());
    });
    await page.goto(address);
    await use(new Player(page, address));
    expect(faults, "uncaught errors and outside requests").toEqual([]);
  },
  player: async ({ visitor }, use) => {
    await visitor.button(/Just play a level|先玩一关/).click();
    await use(visitor);
  },
});

export { expect };
