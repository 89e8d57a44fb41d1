// Changes that a person makes by hand. Each gives a new game; none presses a button, which is the solver's job.
import { buttonCount, filled, goalOf, hasButtonForEachLight, isGrid, rowCount, statesOf } from "./game";
import type { Game, Light, Wire } from "./game";

/** A changed puzzle keeps its name, but its par no longer holds. */
export const edited = (game: Game, change: Partial<Game>): Game => ({ ...game, par: undefined, ...change });

export const withRules = (game: Game, rules: Partial<Game>) => edited(game, { ...rules, preset: undefined });

/** Lays a list out anew, with `blank` in the places that it did not have. */
export type Relayout = <T>(list: T[], blank: T) => T[];

export const cutTo =
  (count: number): Relayout =>
  (list, blank) =>
    Array.from({ length: count }, (_, index) => (index < list.length ? (list[index] as typeof blank) : blank));

export const relayLights = ({ lights, goal, lightStates, states }: Game, relay: Relayout): Partial<Game> => ({
  lights: relay(lights, 0),
  goal: Array.isArray(goal) ? relay(goal, 0) : goal,
  lightStates: lightStates && relay(lightStates, states),
});

export const relayButtons = ({ locked, costs }: Game, relay: Relayout): Partial<Game> => ({
  locked: locked && relay(locked, 0),
  costs: costs && relay(costs, 1),
});

/** A pattern has one button a cell, so the locks and costs of any other number of buttons go with their wiring. */
export function withPattern(game: Game, pattern: string): Game {
  const dropped = buttonCount(game) === game.lights.length ? {} : { locked: undefined, costs: undefined };
  return withRules(game, { ...dropped, wiring: undefined, unlearned: undefined, pattern });
}

/** A wiring keeps the wires between the cells that stay. The buttons of new cells are still to be learned. */
export function withSize(game: Game, rows: number, columns: number): Game {
  const relay: Relayout = (list, blank) =>
    Array.from({ length: rows * columns }, (_, index) => {
      const [row, column] = [Math.floor(index / columns), index % columns];
      const isKept = row < rowCount(game) && column < game.columns;
      return isKept ? (list[row * game.columns + column] as typeof blank) : blank;
    });
  const relayButton: Relayout = hasButtonForEachLight(game) ? relay : (list) => list;
  const places = new Map(
    relay(
      game.lights.map((_, light) => light),
      -1,
    ).map((old, light) => [old, light]),
  );
  const rewire = (wires: Wire[]) =>
    wires.flatMap(([light, step]): Wire[] => (places.has(light) ? [[places.get(light) ?? 0, step]] : []));
  const isKnown =
    game.wiring &&
    relayButton(
      game.wiring.map((_, button) => !game.unlearned?.includes(button)),
      false,
    );
  return withRules(game, {
    ...relayLights(game, relay),
    ...relayButtons(game, relayButton),
    columns,
    wiring: game.wiring && relayButton(game.wiring.map(rewire), []),
    unlearned: isKnown?.flatMap((known, button) => (known ? [] : [button])),
  });
}

/** Rows that each lie half a cell right of the one above make a rhombus. Holes cut it to a hexagon. */
export function withHexagon(game: Game, side: number): Game {
  const width = 2 * side - 1;
  const sized = withSize(withPattern(game, "hex"), width, width);
  const isInside = (cell: number) => Math.abs(Math.floor(cell / width) + (cell % width) - (width - 1)) < side;
  const lights = sized.lights.map((light, cell) => (isInside(cell) ? (light ?? 0) : null));
  return withRules(sized, { lights, pattern: "hex" });
}

/** Brings every state back into range after the number of states has changed. */
function withinStates(game: Game): Game {
  const clamp = (board: Light[]) => board.map((state, light) => state && Math.min(state, statesOf(game, light) - 1));
  const { goal, symbols, states, lightStates } = game;
  const fewest = Math.min(...(lightStates ?? [states]));
  const keepsSymbols = symbols?.length === states;
  return {
    ...game,
    lights: clamp(game.lights),
    goal: Array.isArray(goal) ? clamp(goal) : goal === "uniform" ? goal : Math.min(goal, fewest - 1),
    symbols: keepsSymbols ? symbols : undefined,
    face: game.face === "symbols" && !keepsSymbols ? "plain" : game.face,
  };
}

export const withStates = (game: Game, states: number) =>
  withinStates(withRules(game, { states, lightStates: undefined }));

export const withLightStates = (game: Game, lightStates: number[]) =>
  withinStates(withRules(game, { states: Math.max(...lightStates), lightStates }));

/** The symbols say how many states there are. */
export const withSymbols = (game: Game, symbols: string[]): Game => ({
  ...(symbols.length === game.states ? game : withStates(game, symbols.length)),
  face: "symbols",
  symbols,
});

/** The goal, spelled out light by light. */
export const goalPicture = (game: Game) =>
  Array.isArray(game.goal) ? game.goal : game.lights.map((_, light) => goalOf(game, light) ?? 0);

/** What painting puts down: one state, the state after the one that is there, or in a goal null for any. */
export type Brush = Light | "next";

function painted(game: Game, board: Light[], light: number, brush: Brush): Light[] {
  const states = statesOf(game, light);
  const state = brush === "next" ? ((board[light] ?? -1) + 1) % states : brush && Math.min(brush, states - 1);
  return board.with(light, state);
}

export const paintLight = (game: Game, light: number, brush: Brush) =>
  edited(game, { lights: painted(game, game.lights, light, brush ?? "next") });

export const paintGoal = (game: Game, light: number, brush: Brush) =>
  withRules(game, { goal: painted(game, goalPicture(game), light, brush) });

export function paintHole(game: Game, cell: number): Game {
  const { lights, goal } = game;
  const isFilled = lights[cell] === null;
  // A goal holds null at a hole, which at a light would mean that any state will do.
  const newGoal = isFilled && Array.isArray(goal) ? goal.with(cell, goal[cell] ?? 0) : goal;
  return withRules(game, { lights: lights.with(cell, isFilled ? 0 : null), goal: newGoal });
}

const mapStates = (game: Game, change: (state: number, light: number) => number) =>
  edited(game, { lights: game.lights.map((state, light) => (state === null ? null : change(state, light))) });

export const paintAll = (game: Game, state: number) =>
  mapStates(game, (_, light) => Math.min(state, statesOf(game, light) - 1));

export const exchanged = (lights: Light[], one: number, other: number) =>
  lights.map((state) => (state === one ? other : state === other ? one : state));

/** The player's lights on a handheld model, as far as they fit it. */
export function onModel(model: Game, own: Game): Game {
  const { lights } = withSize(own, rowCount(model), model.columns);
  return { ...mapStates(model, (_, light) => Math.min(lights[light] ?? 0, model.states - 1)), name: own.name };
}

export const paintLock = (game: Game, button: number) =>
  withRules(game, { locked: game.locked?.with(button, game.locked[button] ? 0 : 1) });

export const paintCost = (game: Game, button: number, cost: number) =>
  withRules(game, { costs: game.costs?.with(button, game.costs[button] === cost ? 1 : cost) });

export const withLocks = (game: Game, isOn: boolean) =>
  withRules(game, { locked: isOn ? filled(buttonCount(game), 0) : undefined });

export const withCosts = (game: Game, isOn: boolean) =>
  withRules(game, { costs: isOn ? filled(buttonCount(game), 1) : undefined });

/** `board` under the rules of `game`, or undefined if some of those rules fit only the shape that it has now. */
export function withBoard(game: Game, board: Game): Game | undefined {
  const { name, par, columns, lights } = board;
  game = { ...game, hasOwnGoal: false };
  const isLine = columns === 1 || rowCount(board) === 1;
  if (lights.length === game.lights.length && (isGrid(game) ? columns === game.columns : isLine))
    return { ...game, name, par, lights };
  const isTied = game.wiring ?? game.locked ?? game.costs ?? game.lightStates ?? Array.isArray(game.goal);
  return isTied ? undefined : { ...game, name, par, lights, columns, preset: undefined };
}
