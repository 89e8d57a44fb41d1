// What a person can do to the game. Changes take effect in the order they were asked for, though some need the solver.
import { signal } from "@preact/signals";
import type { Preset, PuzzleOptions } from "lightsout-solver";
import { toPuzzle, type Game } from "../model/game";
import { limits, Refusal } from "../model/limits";
import { fromFragment, toFragment } from "../model/link";
import { Abandoned, SolverWorker } from "../solver/client";
import { game, recordGame, recordPress } from "./history";

/** What was being done, which says where on the page a failure is shown. */
export type Activity = "board" | "rules" | "level" | "paste" | "link";

export const failure = signal<{ activity: Activity; error: Error } | undefined>(undefined);
/** The slow work that is making a new game, if any. */
export const loading = signal<Activity | undefined>(undefined);
/** How many pastes and new levels have arrived. On a phone they are asked for with the board out of view. */
export const arrivals = signal(0);
/** The puzzles of the last paste that held several. */
export const pack = signal<{ games: Game[]; index: number } | undefined>(undefined);

// Presses have a worker of their own, so that they never wait for a search or a long read.
const quickWorker = new SolverWorker();
const loadingWorker = new SolverWorker();
let queue = Promise.resolve();
let latestLoad: symbol | undefined;

function report(activity: Activity, error: unknown) {
  if (!(error instanceof Abandoned)) failure.value = { activity, error: error as Error };
}

export function inTurn(change: () => void | Promise<void>, activity: Activity = "board") {
  failure.value = undefined;
  queue = queue.then(change).catch((error: unknown) => {
    report(activity, error);
  });
}

export function edit(change: (game: Game) => Game) {
  inTurn(() => {
    recordGame(change(game.value));
  });
}

/** For an edit that may be faulty, such as a typed pattern: the solver reads it before it replaces the game. */
export function editChecked(change: (game: Game) => Game) {
  inTurn(async () => {
    const changed = change(game.value);
    await quickWorker.run("read", { text: JSON.stringify(toPuzzle(changed)), options: {} });
    recordGame(changed);
  }, "rules");
}

export function press(button: number) {
  inTurn(async () => {
    recordPress(await quickWorker.run("press", { game: game.value, button }));
  });
}

/** Replaces the game with the first that `make` gives. A failure leaves everything as it was. */
async function load(activity: Activity, make: () => Promise<Game[]>) {
  const thisLoad = (latestLoad = Symbol());
  failure.value = undefined;
  loading.value = activity;
  try {
    await queue;
    const games = await make();
    if (latestLoad !== thisLoad) return;
    pack.value = games.length > 1 ? { games, index: 0 } : undefined;
    edit((current) => games[0] ?? current);
    if (activity === "paste" || activity === "level") arrivals.value++;
  } catch (error) {
    report(activity, error);
  } finally {
    if (latestLoad === thisLoad) loading.value = undefined;
  }
}

export function cancelLoading() {
  loadingWorker.abandon();
}

export function loadPreset(preset: Preset) {
  void load("rules", async () => [await loadingWorker.run("preset", preset)]);
}

export function loadLevel(par: number | undefined) {
  void load("level", async () => [await loadingWorker.run("level", { game: game.value, par })]);
}

export function loadText(source: string | File, options: PuzzleOptions) {
  void load("paste", async () => {
    if ((typeof source === "string" ? source.length : source.size) > limits.text) throw new Refusal("tooLarge");
    const text = typeof source === "string" ? source : new Uint8Array(await source.arrayBuffer());
    return loadingWorker.run("read", { text, options });
  });
}

export function loadLink(fragment: string) {
  void load("link", async () =>
    loadingWorker.run("read", { text: await fromFragment(fragment), options: { format: "json" } }),
  );
}

export function openFromPack(index: number) {
  const chosen = pack.value?.games[index];
  if (!pack.value || !chosen) return;
  pack.value = { ...pack.value, index };
  edit(() => chosen);
}

/** The address that opens the board as it is now. */
export async function currentLink(): Promise<string> {
  await queue;
  return new URL(await toFragment(JSON.stringify(toPuzzle(game.value))), location.href).href;
}
