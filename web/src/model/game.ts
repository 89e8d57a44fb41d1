// The puzzle as the page holds it, with flat lists, and its translation to and from the solver's JSON.
import type { Direction, ParsedPuzzle, Preset, PuzzleObject, Shaped, Wrap } from "lightsout-solver";

/** A light's state; null is a hole. */
export type Light = number | null;

export interface Game {
  name?: string | undefined;
  par?: number | undefined;
  /** The handheld game that these rules came from, until one of them is changed. */
  preset?: Preset | undefined;
  /** False for a list of lights that is no grid. */
  isGrid: boolean;
  columns: number;
  lights: Light[];
  states: number;
  direction: Direction;
  wrap: Wrap;
  pattern: string;
  /** A wiring, in place of `pattern` and `wrap`. */
  buttons?: number[][] | undefined;
  goal: number | "uniform" | Light[];
}

const longestName = 200;

export const rowCount = (game: Game) => game.lights.length / game.columns;

/** Whether the lights themselves are pressed, as opposed to a separate row of buttons. */
export const lightsAreButtons = (game: Game) =>
  game.isGrid && (game.buttons === undefined || game.buttons.length === game.lights.length);

export const flatten = <T extends Light>(shaped: T[] | T[][]) => shaped.flat() as T[];

function shapeLights<T extends Light>(game: Game, flat: T[]): T[] | T[][] {
  if (!game.isGrid) return flat;
  return Array.from({ length: rowCount(game) }, (_, row) => flat.slice(row * game.columns, (row + 1) * game.columns));
}

/** The presses that push one button once. */
export function onePress(game: Game, button: number): Shaped {
  const presses = new Array<number>((game.buttons ?? game.lights).length).fill(0);
  presses[button] = 1;
  return lightsAreButtons(game) ? shapeLights(game, presses) : presses;
}

export function toPuzzle(game: Game): PuzzleObject {
  const { name, par, states, direction, buttons, pattern, wrap, goal, lights } = game;
  const shapedGoal = Array.isArray(goal)
    ? shapeLights(
        game,
        lights.map((light, index) => (light === null ? null : (goal[index] ?? 0))),
      )
    : goal;
  return {
    name,
    par,
    [game.isGrid ? "board" : "lights"]: shapeLights(game, lights),
    states,
    direction,
    goal: shapedGoal,
    ...(buttons ? { buttons } : { pattern, wrap }),
  };
}

export function fromPuzzle(puzzle: ParsedPuzzle): Game {
  const { name, par, board, buttons, pattern = "plus", goal = 0 } = puzzle;
  const lights = flatten(board ?? puzzle.lights ?? []);
  return {
    name: name?.slice(0, longestName),
    par,
    isGrid: board !== undefined,
    columns: board?.[0]?.length ?? lights.length,
    lights,
    states: puzzle.states ?? 2,
    direction: puzzle.direction ?? "up",
    wrap: puzzle.wrap ?? "none",
    pattern: typeof pattern === "string" ? pattern : pattern.map((row) => row.join("")).join("/"),
    buttons,
    goal: Array.isArray(goal) ? flatten(goal) : goal === "on" ? 1 : goal,
  };
}

export const firstGrid: Game = {
  ...fromPuzzle({
    board: [
      [1, 1, 0, 1, 1],
      [1, 0, 1, 0, 1],
      [0, 1, 1, 1, 0],
      [1, 0, 1, 0, 1],
      [1, 1, 0, 1, 1],
    ],
  }),
  preset: "classic",
};

export const firstWiring: Game = fromPuzzle({
  lights: [1, 0, 0, 1],
  buttons: [[0, 1], [0, 1, 2], [1, 2, 3], [3]],
});
