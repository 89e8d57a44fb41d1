// Keeps the solver's answer current with the board.
import { batch, computed, effect, signal } from "@preact/signals";
import type { Progress } from "lightsout-solver";
import { better, isSolution, type Answer } from "../model/answer";
import { buttonCount, isSameQuestion, type Game } from "../model/game";
import { isComplete, needsUnlitPress } from "../model/position";
import { Abandoned, SolverWorker } from "../solver/client";
import { answerTo, remember } from "./answers";
import { voice } from "./settings";
import { game, position } from "./timeline";

/** Most boards are proven in this time. For the others it gives an answer to show while the search goes on. */
const firstLookSeconds = 0.3;
/** How long a newer board waits for a first look that overruns. */
const patienceMs = 1000;

const worker = new SolverWorker(voice);

/** The answer for the board as it is now, once there is one. */
export const answer = computed(() => (isComplete(position.value) ? answerTo(game.value) : undefined));
export const solution = computed(() => (isSolution(answer.value) ? answer.value : undefined));
export const isAwaitingAnswer = computed(
  () => answer.value === undefined && isComplete(position.value) && !needsUnlitPress(position.value),
);

const previous = signal<{ game: Game; answer: Answer | Error } | undefined>(undefined);
/** The answer to show. The last one stays up for the moment after a change, so that the page does not flicker. */
export const lastAnswer = computed(() => {
  if (answer.value) return { game: game.value, answer: answer.value };
  const shape = (of: Game) => [of.columns, of.lights.length, buttonCount(of), of.states].join();
  const stale = isAwaitingAnswer.value ? previous.value : undefined;
  return stale && shape(stale.game) === shape(game.value) ? stale : undefined;
});

/** The bounds of a long search, while one runs. */
export const progress = signal<Progress | undefined>(undefined);

/** The board that a first look is running on, and the one that a long search is. */
let lookingAt: Game | undefined;
let searching: Game | undefined;

const asAnswer = (error: unknown): Answer | Error =>
  error instanceof Abandoned ? { status: "unknown" } : (error as Error);

/** Searches without a time limit, and never ends on a worse answer than it started from. */
export async function searchOn() {
  const held = answer.peek();
  if (!held || held instanceof Error || needsUnlitPress(position.peek())) return;
  const searched = (searching = { ...game.peek() });
  const show = (bounds: Progress) => {
    const known = held.status === "feasible" ? held : { cost: Infinity, lowerBound: 0 };
    const count = Math.min(bounds.count ?? Infinity, known.cost);
    const lower_bound = Math.max(bounds.lower_bound, known.lowerBound);
    progress.value = { ...bounds, lower_bound, count: Number.isFinite(count) ? count : undefined };
  };
  show({ lower_bound: 0, seconds: 0 });
  const found = await worker.run("solve", { game: searched, seconds: 0 }, show).catch(asAnswer);
  if (searching !== searched) return;
  searching = undefined;
  batch(() => {
    remember(searched, better(held, found));
    progress.value = undefined;
  });
}

export function stopSearch() {
  worker.stop();
}

// A first look is short, so it runs to its end: restarting the worker on every quick press would cost more.
async function lookAtBoard() {
  if (searching && isSameQuestion(searching, game.peek()) && isComplete(position.peek())) return;
  let goesOn = searching !== undefined;
  if (searching) worker.abandon();
  searching = undefined;
  progress.value = undefined;
  if (lookingAt) {
    const outdated = lookingAt;
    setTimeout(() => {
      if (lookingAt === outdated && !isSameQuestion(game.peek(), outdated)) worker.abandon();
    }, patienceMs);
    return;
  }
  while (isAwaitingAnswer.peek()) {
    const searched = (lookingAt = game.peek());
    const found = await worker.run("solve", { game: searched, seconds: firstLookSeconds }).catch(asAnswer);
    const isCutShort = !(found instanceof Error) && found.status === "unknown";
    if (!isCutShort || isSameQuestion(searched, game.peek())) remember(searched, found);
    goesOn = true;
  }
  lookingAt = undefined;
  const held = answer.peek();
  const isUnfinished = !(held instanceof Error) && (held?.status === "feasible" || held?.status === "unknown");
  if (goesOn && isUnfinished) await searchOn();
}

export function keepAnswerCurrent() {
  effect(() => {
    if (answer.value) previous.value = { game: game.value, answer: answer.value };
  });
  position.subscribe(() => void lookAtBoard());
}
