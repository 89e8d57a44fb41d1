// Keeps the solver's answer current with the board.
import { batch, computed, signal } from "@preact/signals";
import type { Progress } from "lightsout-solver";
import type { Game } from "../model/game";
import { Abandoned, SolverWorker } from "../solver/client";
import type { Answer } from "../solver/tasks";
import { game } from "./history";

/** Most boards are proven in this time. For the others it gives an answer to show while the search goes on. */
const firstLookSeconds = 0.3;

const worker = new SolverWorker();
const latest = signal<{ game: Game; answer: Answer | Error } | undefined>(undefined);

/** The last answer with its board. It stays up for the moment after a change, so that the page does not flicker. */
export const lastAnswer = computed(() => {
  const layout = ({ columns, lights, buttons }: Game) => [columns, lights.length, buttons?.length].join();
  return latest.value && layout(latest.value.game) === layout(game.value) ? latest.value : undefined;
});
/** The answer for the board as it is now, once there is one. */
export const answer = computed(() => {
  const found = latest.value;
  return found?.game === game.value && !(found.answer instanceof Error) ? found.answer : undefined;
});
export const isAnswerStale = computed(() => latest.value?.game !== game.value);
/** The bounds of a long search, while one runs. */
export const progress = signal<Progress | undefined>(undefined);

let isLooking = false;
let currentSearch: symbol | undefined;

function better(held: Answer, found: Answer): Answer {
  if (held.status !== "feasible") return found;
  if (found.status === "unknown") return held;
  if (found.status !== "feasible") return found;
  return { ...(found.count <= held.count ? found : held), lowerBound: Math.max(held.lowerBound, found.lowerBound) };
}

/** Searches without a time limit, and never ends on a worse answer than it started from. */
export async function searchOn() {
  const [searched, held] = [game.value, answer.value];
  if (!held) return;
  const search = (currentSearch = Symbol());
  const show = (bounds: Progress) => {
    const known = held.status === "feasible" ? held : { count: undefined, lowerBound: 0 };
    const count = Math.min(bounds.count ?? Infinity, known.count ?? Infinity);
    const lower_bound = Math.max(bounds.lower_bound, known.lowerBound);
    progress.value = { ...bounds, lower_bound, count: Number.isFinite(count) ? count : undefined };
  };
  show({ lower_bound: 0, seconds: 0 });
  // A search that was cut off or ran out of memory leaves the first answer standing.
  const found = await worker.run("solve", { game: searched, seconds: 0 }, show).catch(() => held);
  if (currentSearch !== search) return;
  batch(() => {
    latest.value = { game: searched, answer: better(held, found) };
    progress.value = undefined;
  });
}

export function stopSearch() {
  worker.stop();
}

// A first look is short, so it runs to its end: restarting the worker on every quick press would cost more.
async function lookAtBoard() {
  currentSearch = undefined;
  progress.value = undefined;
  if (isLooking) return;
  isLooking = true;
  while (isAnswerStale.value) {
    const searched = game.value;
    const found = await worker
      .run("solve", { game: searched, seconds: firstLookSeconds })
      .catch((error: unknown) => (error instanceof Abandoned ? ({ status: "unknown" } as const) : (error as Error)));
    latest.value = { game: searched, answer: found };
  }
  isLooking = false;
  if (answer.value?.status === "feasible" || answer.value?.status === "unknown") await searchOn();
}

export function keepAnswerCurrent() {
  game.subscribe(() => void lookAtBoard());
}
