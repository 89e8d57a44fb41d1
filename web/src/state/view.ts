// How the board is being looked at and worked on. None of it is part of the puzzle or of undo.
import { computed, signal } from "@preact/signals";
import { isSolution } from "../model/answer";
import { goalPicture, type Brush } from "../model/edits";
import { buttonCount, isGrid, orderMatters, type Game, type Move } from "../model/game";
import { isWiringEditable } from "../model/wiring";
import { lastAnswer, solution } from "./search";
import { game, position } from "./timeline";

export type Screen = "start" | "handhelds" | "text" | "board";
export const screen = signal<Screen>("start");

export type Tool = "play" | "lights" | "holes" | "goal" | "learn" | "locks" | "costs";

export const tools = computed(() => {
  const current = game.value;
  const isOffered: Record<Tool, boolean> = {
    play: true,
    lights: true,
    holes: isGrid(current) && !current.wiring,
    goal: Array.isArray(current.goal) || (!isGrid(current) && current.goal !== "uniform"),
    learn: current.wiring !== undefined && isWiringEditable(current),
    locks: current.locked !== undefined,
    costs: current.costs !== undefined,
  };
  return (Object.keys(isOffered) as Tool[]).filter((offered) => isOffered[offered]);
});
export const chosenTool = signal<Tool>("play");
export const tool = computed(() => (tools.value.includes(chosenTool.value) ? chosenTool.value : "play"));

export const chosenBrush = signal<Brush>("next");
export const brush = computed(() => {
  const chosen = chosenBrush.value;
  const isOffered = chosen === null ? tool.value === "goal" : game.value.states > Math.max(2, Number(chosen));
  return isOffered ? chosen : "next";
});
export const costBrush = signal(2);
/** Which way a tap presses, where a press may go either way. */
export const chosenSign = signal<1 | -1>(1);
export const sign = computed(() => (game.value.direction === "both" ? chosenSign.value : 1));

/** The button whose effect is being copied in. */
export const learner = computed(() =>
  Math.min(position.value.learner ?? game.value.unlearned?.[0] ?? 0, buttonCount(game.value) - 1),
);
/** The lights after that button's press, as far as they have been copied. */
export const copiedLights = computed(() => position.value.copied ?? game.value.lights);

/** The lights, or under the tools that paint another board, that one. */
export function shownLights() {
  if (tool.value === "goal") return goalPicture(game.value);
  return tool.value === "learn" ? copiedLights.value : game.value.lights;
}

export function resetTools() {
  chosenBrush.value = "next";
  chosenSign.value = 1;
}

export const showsShot = signal(true);
export const showsWholeShot = signal(false);

export const showsSolution = signal(false);
/** The game that a hint was asked for. Any change to the board ends the hint. */
export const hintFor = signal<Game | undefined>(undefined);

// Marks are drawn only in Play, where a tap on one does what it says.
const playedAnswer = computed(() => (tool.value === "play" ? lastAnswer.value?.answer : undefined));

export const hint = computed(() =>
  tool.value === "play" && hintFor.value === game.value ? solution.value?.moves[0] : undefined,
);

/** The moves that the player has asked to be told. */
export const shownMoves = computed((): Move[] => {
  if (showsSolution.value) return isSolution(playedAnswer.value) ? playedAnswer.value.moves : [];
  return hint.value ? [hint.value] : [];
});

/** How often to press each button that may be pressed now. */
export const duePresses = computed(
  () => new Map(orderMatters(game.value) ? shownMoves.value.slice(0, 1) : shownMoves.value),
);

/** Under the goal "all alike" there is a witness for each state. */
export const chosenWitness = signal(0);
export const witness = computed(() => {
  const found = playedAnswer.value;
  if (found instanceof Error || found?.status !== "unsolvable" || found.witnesses.length === 0) return undefined;
  const { witnesses, modulus } = found;
  const index = Math.min(chosenWitness.value, witnesses.length - 1);
  return { index, of: witnesses.length, modulus, weights: witnesses[index] ?? [] };
});

/** The button under the pointer or the focus, whose lights are outlined. */
export const pointedButton = signal<number | undefined>(undefined);
