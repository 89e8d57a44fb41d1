// Random play, with Undo, Redo and reloads. What is shown as proven must be the solver's answer to what is on the screen.
import { solve } from "lightsout-solver";
import { expect, test, vi } from "vitest";
import { paintGoal, paintHole, paintLight, withPattern, withRules, withSize, withStates } from "../model/edits";
import { toPuzzle } from "../model/puzzle";
import { sampleGrid } from "../model/starters";
import { createTasks, type Tasks } from "../solver/tasks";

const tick = () => new Promise((resolve) => setImmediate(resolve));

// The worker's tasks run here, and answer a moment later as they would from a worker.
vi.mock("../solver/client", () => ({
  Abandoned: class extends Error {},
  SolverWorker: class {
    async run(task: keyof Tasks, input: never) {
      await tick();
      return createTasks("plain", () => undefined)[task](structuredClone(input));
    }
    abandon = () => undefined;
  },
}));

/** Loads the page's state afresh, as a reload does, over what is in `stored`. */
async function openPage(stored: Map<string, string>) {
  const window = new EventTarget();
  const store = { getItem: stored.get.bind(stored), setItem: stored.set.bind(stored) };
  vi.stubGlobal("window", { localStorage: store, sessionStorage: store });
  vi.stubGlobal("document", window);
  vi.stubGlobal("addEventListener", window.addEventListener.bind(window));
  vi.stubGlobal("navigator", { language: "en" });
  vi.stubGlobal("matchMedia", () => ({ matches: false }));
  vi.resetModules();
  const page = {
    ...(await import("./actions")),
    ...(await import("./loading")),
    ...(await import("./saving")),
    ...(await import("./search")),
    ...(await import("./taps")),
    ...(await import("./timeline")),
    leave: () => window.dispatchEvent(new Event("pagehide")),
  };
  page.keepGameSaved();
  page.keepAnswerCurrent();
  return page;
}

test.each([1, 2, 3, 4, 5, 6])(
  "what is shown as proven is the solver's answer, with seed %i",
  { timeout: 120_000 },
  async (seed) => {
    const below = (count: number) => (seed = (seed * 48271) % 2147483647) % count;
    const stored = new Map<string, string>();
    let page = await openPage(stored);
    page.begin(withSize(sampleGrid, 3, 3), "play");
    const anyLight = () => below(page.game.value.lights.length);
    const edits: Parameters<typeof page.edit>[0][] = [
      (game) => paintLight(game, anyLight(), below(game.states)),
      (game) => paintGoal(game, anyLight(), below(game.states)),
      (game) => paintHole(game, 1),
      (game) => withSize(game, 2 + below(2), 2 + below(3)),
      (game) => withStates(game, 2 + below(2)),
      (game) => withPattern(game, below(2) ? "plus" : "king"),
      (game) => withRules(game, { wrap: below(2) ? "none" : "both" }),
    ];
    let proven = 0;
    for (let round = 0; round < 60; round++) {
      for (let burst = below(3); burst >= 0; burst--) {
        const change = edits[below(2 * edits.length)];
        if (change) page.edit(change);
        else
          [
            page.undo,
            page.redo,
            page.restart,
            page.playNextStep,
            page.playNextStep,
            () => {
              page.tapLight(anyLight());
            },
          ][below(6)]?.();
      }
      await page.settled();
      while (page.isAwaitingAnswer.value) await tick();
      if (below(6) === 0) {
        const [timeline, answer] = [page.timeline.value, page.answer.value];
        page.leave();
        page = await openPage(stored);
        expect(page.timeline.value).toEqual(timeline);
        if (!(answer instanceof Error)) expect(page.answer.value).toEqual(answer);
      }
      const shown = page.answer.value;
      if (!shown || shown instanceof Error) continue;
      const truth = await solve(toPuzzle(page.game.value));
      expect([shown.status, page.solution.value?.count]).toEqual([
        truth.status,
        "count" in truth ? truth.count : undefined,
      ]);
      proven += Number(shown.status === "optimal");
    }
    page.leave();
    expect(proven).toBeGreaterThan(5);
  },
);
