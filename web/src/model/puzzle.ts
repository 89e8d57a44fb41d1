// The translation between a game and the solver's JSON.
import type { ParsedPuzzle, PuzzleObject, Shaped } from "lightsout-solver";
import { buttonCount, faces, filled, hasButtonForEachLight, isGrid, layouts, rowCount } from "./game";
import type { Game, Light, Move, Wire } from "./game";
import { limits, Refusal } from "./limits";

/** A step up to this can be written as a light listed that many times, which stays short on a large board. */
const mostRepeats = 3;

export const flatten = <T extends Light>(shaped: T[] | T[][]) => shaped.flat() as T[];

function shapeLights<T extends Light>(game: Game, flat: T[]): T[] | T[][] {
  if (!isGrid(game)) return flat;
  return Array.from({ length: rowCount(game) }, (_, row) => flat.slice(row * game.columns, (row + 1) * game.columns));
}

const shapeButtons = (game: Game, flat: number[]): Shaped =>
  hasButtonForEachLight(game) ? shapeLights(game, flat) : flat;

export const toPresses = (game: Game, [button, times]: Move) =>
  shapeButtons(game, filled(buttonCount(game), 0).with(button, times));

/** What `wires` add to each of `count` lights. */
export function toSteps(wires: Wire[], count: number): number[] {
  const steps = filled(count, 0);
  for (const [light, step] of wires) steps[light] = step;
  return steps;
}

export const toWires = (steps: number[]) => steps.flatMap((step, light): Wire[] => (step ? [[light, step]] : []));

function countRepeats(lights: number[]): Wire[] {
  const steps = new Map<number, number>();
  for (const light of lights) steps.set(light, (steps.get(light) ?? 0) + 1);
  return [...steps].sort(([one], [other]) => one - other);
}

function writeWiring({ wiring, lights, pattern, wrap }: Game): PuzzleObject {
  if (!wiring) return { pattern, wrap };
  // Lists that are all as long as the lights are many could be taken for a matrix.
  const areFull = wiring.every((wires) => wires.reduce((sum, [, step]) => sum + step, 0) === lights.length);
  if (!areFull && wiring.every((wires) => wires.every(([, step]) => step > 0 && step <= mostRepeats)))
    return { buttons: wiring.map((wires) => wires.flatMap(([light, step]) => filled(step, light))) };
  return { steps: wiring.map((wires) => toSteps(wires, lights.length)) };
}

/** The question alone, which is all that the solver needs. */
export function toPuzzle(game: Game): PuzzleObject {
  const { lights, goal, direction, locked, costs, ends, press } = game;
  const goalAt = (light: Light, index: number) => (light === null ? null : ((goal as Light[])[index] ?? null));
  return {
    [isGrid(game) ? "board" : "lights"]: shapeLights(game, lights),
    states: game.lightStates ?? game.states,
    direction,
    goal: Array.isArray(goal) ? shapeLights(game, lights.map(goalAt)) : goal,
    ...writeWiring(game),
    ...(locked && { locked: shapeButtons(game, locked) }),
    ...(costs && { costs: shapeButtons(game, costs) }),
    ...(ends !== "wrap" && { ends }),
    ...(press !== "any" && { press }),
  };
}

/** The whole game as a file that the program reads too: it passes over keys that start with `x-`. */
export function toJson(game: Game): string {
  const { name, par, layout, face, symbols, unlearned } = game;
  return JSON.stringify({ name, par, ...toPuzzle(game), symbols, "x-page": { layout, face, unlearned } });
}

/** `game`, drawn as `json` asks, if that came from `toJson`. */
export function withLookOf(game: Game, json: string): Game {
  let look: { layout?: unknown; face?: unknown; unlearned?: unknown } | undefined;
  try {
    look = (JSON.parse(json) as { "x-page"?: typeof look })["x-page"];
  } catch {
    // The solver reads more than strict JSON. What it alone reads was not written here.
    return game;
  }
  const layout = layouts.find((known) => known === look?.layout && known !== "grid" && !isGrid(game));
  const face = faces.find((known) => known === look?.face && known !== "symbols" && !game.symbols);
  const listed = look?.unlearned;
  const unlearned = Array.isArray(listed)
    ? game.wiring?.flatMap((_, button) => (listed.includes(button) ? [button] : []))
    : undefined;
  return { ...game, layout: layout ?? game.layout, face: face ?? game.face, unlearned };
}

export function fromPuzzle(puzzle: ParsedPuzzle): Game {
  const { name, par, board, states = 2, pattern = "plus", goal = 0, symbols, locked, costs } = puzzle;
  if (pattern === "lines") throw new Refusal("lines");
  if (puzzle.block !== undefined) throw new Refusal("block");
  if (puzzle.measure === "buttons") throw new Refusal("measure");
  const lights = flatten(board ?? puzzle.lights ?? []);
  return {
    name: name?.slice(0, limits.name),
    par,
    hasOwnGoal: puzzle.goal !== undefined,
    layout: board ? "grid" : "row",
    face: symbols ? "symbols" : "plain",
    symbols,
    columns: board?.[0]?.length ?? lights.length,
    lights,
    goal: Array.isArray(goal) ? flatten(goal) : goal === "on" ? 1 : goal,
    ...(Array.isArray(states) ? { states: Math.max(...states), lightStates: states } : { states }),
    direction: puzzle.direction ?? "up",
    wrap: puzzle.wrap ?? "none",
    pattern: typeof pattern === "string" ? pattern : pattern.map((row) => row.join("")).join("/"),
    wiring: puzzle.steps?.map(toWires) ?? puzzle.buttons?.map(countRepeats),
    locked: locked && flatten(locked),
    costs: costs && flatten(costs),
    ends: puzzle.ends ?? "wrap",
    press: puzzle.press ?? "any",
  };
}
