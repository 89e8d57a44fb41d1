// The puzzle as the page holds it: flat lists, and how it is drawn. A game is never changed, only replaced.
import type { Direction, Ends, Preset, Press, Wrap } from "lightsout-solver";

/** A light's state. On the board null is a hole, and in a goal it is a light that may end in any state. */
export type Light = number | null;
/** What one press adds to one light. */
export type Wire = [light: number, step: number];
/** A button and how often it is pressed: negative for presses the other way. */
export type Move = [button: number, times: number];

/** All but `grid` draw a plain list of lights. */
export const layouts = ["grid", "row", "ring", "dials", "plates"] as const;
export type Layout = (typeof layouts)[number];
/** How a state is shown. `plain` is on and off, or with more states a number from 0. */
export const faces = ["plain", "fromOne", "arrows", "symbols"] as const;
export type Face = (typeof faces)[number];

/** All that the answer depends on. */
export interface Question {
  columns: number;
  lights: Light[];
  goal: number | "uniform" | Light[];
  /** With `lightStates`, the largest of them. */
  states: number;
  lightStates?: number[] | undefined;
  direction: Direction;
  wrap: Wrap;
  pattern: string;
  /** Each button's wires, in place of `pattern` and `wrap`. */
  wiring?: Wire[][] | undefined;
  /** 1 for each button that cannot be pressed. */
  locked?: number[] | undefined;
  costs?: number[] | undefined;
  ends: Ends;
  press: Press;
}

export interface Game extends Question {
  name?: string | undefined;
  par?: number | undefined;
  /** The handheld game that these rules came from, until one of them is changed. */
  preset?: Preset | undefined;
  /** Of a level in a pack: its file gave it a goal. */
  hasOwnGoal?: boolean | undefined;
  /** The buttons whose effect the player has yet to copy in. */
  unlearned?: number[] | undefined;
  layout: Layout;
  face: Face;
  /** The states' names, for the face `symbols`. */
  symbols?: string[] | undefined;
}

// As a record, so that a new rule breaks the build until it is listed here.
const questionKeys: Record<keyof Question, true> = {
  columns: true,
  lights: true,
  goal: true,
  states: true,
  lightStates: true,
  direction: true,
  wrap: true,
  pattern: true,
  wiring: true,
  locked: true,
  costs: true,
  ends: true,
  press: true,
};

/** Lists are compared by identity: an edit replaces only those that it changes. */
export const isSameQuestion = (one: Question, other: Question) =>
  (Object.keys(questionKeys) as (keyof Question)[]).every((key) => one[key] === other[key]);

export const isGrid = (game: Game) => game.layout === "grid";
export const isHex = (game: Game) => isGrid(game) && !game.wiring && game.pattern === "hex";
export const rowCount = (game: Game) => game.lights.length / game.columns;
export const buttonCount = (game: Game) => (game.wiring ?? game.lights).length;
export const statesOf = (game: Game, light: number) => game.lightStates?.[light] ?? game.states;
export const orderMatters = (game: Game) => game.ends === "stop" || game.press !== "any";
export const hasButtonForEachLight = (game: Game) => buttonCount(game) === game.lights.length;

/** Whether the lights themselves are pressed, as opposed to a separate pad of buttons. */
export const lightsAreButtons = (game: Game) => hasButtonForEachLight(game) && game.layout !== "dials";

/** The state that a light must reach: null for any, and undefined under "all alike". */
export const goalOf = ({ goal }: Game, light: number) =>
  Array.isArray(goal) ? goal[light] : goal === "uniform" ? undefined : goal;

const compass = "↑↗→↘↓↙←↖";

/** A state as a person would type it. Only arrows at eighths of a turn have a character. */
export function stateText({ face, symbols, states }: Game, state: number): string {
  if (face === "arrows" && 8 % states === 0) return compass.charAt((8 * state) / states);
  return symbols?.[state] ?? String(face === "fromOne" ? state + 1 : state);
}

export const filled = <T>(count: number, value: T) => new Array<T>(count).fill(value);

/** The cube's net: a band of four faces, with the top and the bottom attached to the second. */
export const isCubeNet = ({ wiring, columns, lights }: Game) =>
  wiring !== undefined &&
  columns === 12 &&
  lights.length === 108 &&
  lights.every(
    (light, cell) => (light !== null) === (Math.floor(cell / 36) === 1 || Math.floor((cell % 12) / 3) === 1),
  );

/** A plate shows a notch for each state, and more than these do not fit a phone. */
export const showsPlates = (game: Game) => game.layout === "plates" && game.states <= 11 && game.lights.length <= 24;
