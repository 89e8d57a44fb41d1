// The game on the board, and the way back and forth through its earlier positions.
import { computed, signal } from "@preact/signals";
import { firstGrid, type Game } from "../model/game";

interface Position {
  game: Game;
  /** The game before any of the presses made. */
  start: Game;
  pressesMade: number;
}

/** Lights kept over all positions, so that a long game on a large board does not fill the memory. */
const maxKeptLights = 10_000_000;

const fresh = (game: Game): Position => ({ game, start: game, pressesMade: 0 });
const timeline = signal({ past: [] as Position[], present: fresh(firstGrid), future: [] as Position[] });

export const game = computed(() => timeline.value.present.game);
export const pressesMade = computed(() => timeline.value.present.pressesMade);
export const canUndo = computed(() => timeline.value.past.length > 0);
export const canRedo = computed(() => timeline.value.future.length > 0);

function advance(next: Position) {
  const { past, present } = timeline.value;
  const kept = Math.ceil(maxKeptLights / next.game.lights.length);
  timeline.value = { past: [...past, present].slice(-kept), present: next, future: [] };
}

export function recordGame(next: Game) {
  if (next !== game.value) advance(fresh(next));
}

export function recordPress(lights: Game["lights"]) {
  const { present } = timeline.value;
  advance({ ...present, game: { ...present.game, lights }, pressesMade: present.pressesMade + 1 });
}

export function restart() {
  recordGame(timeline.value.present.start);
}

export function undo() {
  const { past, present, future } = timeline.value;
  const previous = past.at(-1);
  if (previous) timeline.value = { past: past.slice(0, -1), present: previous, future: [present, ...future] };
}

export function redo() {
  const { past, present, future } = timeline.value;
  const [next, ...later] = future;
  if (next) timeline.value = { past: [...past, present], present: next, future: later };
}
