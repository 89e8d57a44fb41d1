// Keeps the solver's answer current with the board.
import { batch, computed, signal } from "@preact/signals";
import type { Progress } from "lightsout-solver";
import type { Game } from "../model/game";
import { Abandoned, SolverWorker } from "../solver/client";
import type { Answer } from "../solver/tasks";
import { game } from "./history";

/** Most boards are proven in this time. For the others it gives an answer to show while the search goes on. */
const firstLookSeconds = 0.3;
/** How long a newer board waits for a first look that overruns. */
const patienceMs = 1000;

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

/** The board that a first look is running on. */
let lookingAt: Game | undefined;
let currentSearch: symbol | undefined;

const asAnswer = (error: unknown): Answer | Error =>
  error instanceof Abandoned ? { status: "unknown" } : (error as Error);

function better(held: Answer, found: Answer | Error): Answer | Error {
  if (held.status !== "feasible") return found;
  if (found instanceof Error || found.status === "unknown") return held;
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
  const found = await worker.run("solve", { game: searched, seconds: 0 }, show).catch(asAnswer);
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
  if (lookingAt) {
    const outdated = lookingAt;
    setTimeout(() => {
      if (lookingAt === outdated && game.value !== outdated) worker.abandon();
    }, patienceMs);
    return;
  }
  while (isAnswerStale.value) {
    const searched = (lookingAt = game.value);
    const found = await worker.run("solve", { game: searched, seconds: firstLookSeconds }).catch(asAnswer);
    latest.value = { game: searched, answer: found };
  }
  lookingAt = undefined;
  if (answer.value?.status === "feasible" || answer.value?.status === "unknown") await searchOn();
}

export function keepAnswerCurrent() {
  game.subscribe(() => void lookAtBoard());
}
