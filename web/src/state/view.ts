// How the board is being looked at and worked on. None of it is part of the puzzle or of undo.
import { computed, signal } from "@preact/signals";
import type { Game } from "../model/game";
import { game } from "./history";
import { isAnswerStale, lastAnswer } from "./search";

export type Tool = "play" | "lights" | "holes" | "goal";

export const tools = computed(() => {
  const { isGrid, buttons, goal } = game.value;
  const offered: Tool[] = ["play", "lights"];
  if (isGrid && !buttons) offered.push("holes");
  if (Array.isArray(goal)) offered.push("goal");
  return offered;
});
export const chosenTool = signal<Tool>("play");
export const tool = computed(() => (tools.value.includes(chosenTool.value) ? chosenTool.value : "play"));

export const showsSolution = signal(false);
/** The position that a hint was asked for. Any change to the board ends the hint. */
export const hintFor = signal<Game | undefined>(undefined);

const answer = computed(() => {
  const found = lastAnswer.value?.answer;
  return found instanceof Error ? undefined : found;
});
const presses = computed(() => (answer.value && "presses" in answer.value ? answer.value.presses : undefined));

export const hintedButton = computed(() => {
  const isAsked = hintFor.value === game.value && !isAnswerStale.value;
  const button = isAsked ? presses.value?.findIndex((times) => times > 0) : undefined;
  return button === -1 ? undefined : button;
});

/** How often to press each button, as far as the player has asked to be told. */
export const shownPresses = computed(() => {
  const hinted = hintedButton.value;
  if (showsSolution.value) return presses.value;
  return hinted === undefined ? undefined : presses.value?.map((times, button) => (button === hinted ? times : 0));
});

/** Under the goal "all alike" there is a witness for each state. */
export const chosenWitness = signal(0);
export const witness = computed(() => {
  if (answer.value?.status !== "unsolvable") return undefined;
  const { witnesses } = answer.value;
  const index = Math.min(chosenWitness.value, witnesses.length - 1);
  return { index, of: witnesses.length, weights: witnesses[index] ?? [] };
});

/** The separate button under the pointer or the focus, whose lights are outlined. */
export const pointedButton = signal<number | undefined>(undefined);
