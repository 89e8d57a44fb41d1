// Changes that a person makes by hand. Each gives a new game; none presses a button, which is the solver's job.
import { rowCount, type Game, type Light } from "./game";

/** A changed puzzle is no longer the named level, and its par no longer holds. */
const edited = (game: Game, change: Partial<Game>): Game => ({ ...game, name: undefined, par: undefined, ...change });

export const withRules = (game: Game, rules: Partial<Game>) => edited(game, { ...rules, preset: undefined });

/** Applies one change of layout or states to the lights and to a pictured goal alike. */
function mapBoards(game: Game, change: (lights: Light[]) => Light[]): Pick<Game, "lights" | "goal"> {
  return { lights: change(game.lights), goal: Array.isArray(game.goal) ? change(game.goal) : game.goal };
}

export function withSize(game: Game, rows: number, columns: number): Game {
  const resize = (lights: Light[]) =>
    Array.from({ length: rows * columns }, (_, index) => {
      const [row, column] = [Math.floor(index / columns), index % columns];
      const kept = row < rowCount(game) && column < game.columns;
      return kept ? (lights[row * game.columns + column] ?? null) : 0;
    });
  // A wiring numbers the cells, so it cannot outlive their layout.
  return withRules(game, { ...mapBoards(game, resize), columns, buttons: undefined });
}

export function withStates(game: Game, states: number): Game {
  const clamp = (state: number) => Math.min(state, states - 1);
  const { lights, goal } = mapBoards(game, (board) => board.map((light) => light && clamp(light)));
  return withRules(game, { states, lights, goal: typeof goal === "number" ? clamp(goal) : goal });
}

export function withLightCount(game: Game, count: number): Game {
  const resize = (lights: Light[]) => Array.from({ length: count }, (_, index) => lights[index] ?? 0);
  const buttons = game.buttons?.map((lights) => lights.filter((light) => light < count));
  return withRules(game, { ...mapBoards(game, resize), columns: count, buttons });
}

export function withButtonCount(game: Game, count: number): Game {
  return withRules(game, { buttons: Array.from({ length: count }, (_, button) => game.buttons?.[button] ?? []) });
}

/** How often `button` moves each light. */
export function wireCounts(game: Game, button: number): number[] {
  const counts = game.lights.map(() => 0);
  for (const light of game.buttons?.[button] ?? []) counts[light] = (counts[light] ?? 0) + 1;
  return counts;
}

/** Adds one more wire from `button` to `light`, or takes them all away once they would add up to no change. */
export function cycleWire(game: Game, button: number, light: number): Game {
  const wires = game.buttons?.[button] ?? [];
  const next =
    (wireCounts(game, button)[light] ?? 0) + 1 < game.states
      ? [...wires, light].sort((a, b) => a - b)
      : wires.filter((wired) => wired !== light);
  return withRules(game, { buttons: game.buttons?.with(button, next) });
}

const nextState = (game: Game, light: Light | undefined) => ((light ?? 0) + 1) % game.states;

export const paintLight = (game: Game, index: number) =>
  edited(game, { lights: game.lights.with(index, nextState(game, game.lights[index])) });

export const paintHole = (game: Game, index: number) =>
  withRules(game, { lights: game.lights.with(index, game.lights[index] === null ? 0 : null) });

export const paintAll = (game: Game, state: number) =>
  edited(game, { lights: game.lights.map((light) => (light === null ? null : state)) });

export function paintGoal(game: Game, index: number): Game {
  if (!Array.isArray(game.goal)) return game;
  return withRules(game, { goal: game.goal.with(index, nextState(game, game.goal[index])) });
}
