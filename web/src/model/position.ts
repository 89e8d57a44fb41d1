// One moment of the player's work. Undo, Redo, Back and a reload all bring back a whole position, never a part of one.
import { edited } from "./edits";
import { isHex, type Game, type Light, type Move } from "./game";
import type { Shot } from "./shot";

export interface Pack {
  levels: Game[];
  index: number;
  /** The goal that the player set, for the levels that have none of their own. */
  goal?: Game["goal"] | undefined;
}

export interface Position {
  id: number;
  game: Game;
  /** The lights before the first of `moves`. */
  start: Light[];
  moves: Move[];
  pack?: Pack | undefined;
  shot?: Shot | undefined;
  /** The par that this level was made for, which the next one is made for too. */
  askedPar?: number | undefined;
  /** Under Learn buttons: the button that was pressed in the game, and the lights after it, as far as they are copied. */
  learner?: number | undefined;
  copied?: Light[] | undefined;
}

/** Where a new game came from. */
export type Origin = Pick<Position, "pack" | "shot" | "askedPar" | "learner">;

// Ids must differ across reloads and tabs, which a counter would not.
export const opened = (game: Game, origin: Origin = {}): Position => ({
  id: Math.random(),
  game,
  start: game.lights,
  moves: [],
  pack: origin.pack,
  shot: origin.shot,
  askedPar: origin.askedPar,
  learner: origin.learner,
});

/** The same game and presses, as a new step of the timeline. */
export const amended = (position: Position, change: Partial<Position>): Position => ({
  ...position,
  ...change,
  id: Math.random(),
});

export function fromPack(pack: Pack, index: number): Position | undefined {
  const [level, { goal }] = [pack.levels[index], pack];
  if (!level) return undefined;
  const keepsOwn = (level.hasOwnGoal ?? level.goal !== 0) || goal === undefined || goal === level.goal;
  const isState = (state: Light | "uniform") => typeof state !== "number" || state < level.states;
  const hasShape =
    level.columns === pack.levels[pack.index]?.columns && level.lights.length === (goal as Light[] | undefined)?.length;
  const fits = !keepsOwn && (Array.isArray(goal) ? hasShape && goal.every(isState) : isState(goal));
  return opened(fits ? edited(level, { goal }) : level, { pack: { ...pack, index } });
}

export const startOf = ({ game, start }: Position): Game => ({ ...game, lights: start });

export const afterPress = (position: Position, move: Move, lights: Light[]): Position => ({
  ...position,
  id: Math.random(),
  game: { ...position.game, lights },
  moves: [...position.moves, move],
  copied: undefined,
});

/** A screenshot stays behind the board for as long as the two have one shape. */
export function afterEdit(position: Position, game: Game): Position {
  const { game: old, shot } = position;
  const pack = position.pack && game.goal !== old.goal ? { ...position.pack, goal: game.goal } : position.pack;
  // Answers are kept by the identity of the lights, and the one for these began with an unlit cell.
  const lights = needsUnlitPress(position) ? [...game.lights] : game.lights;
  const keepsShape = game.columns === old.columns && game.lights.length === old.lights.length && !isHex(game);
  return opened({ ...game, lights }, { ...position, pack, shot: keepsShape ? shot : undefined });
}

/** Whether the rules and the board are all known. Until then any answer would be to some other puzzle. */
export const isComplete = ({ game, shot }: Position) => !game.unlearned?.length && !shot?.asking;

/** Under "lit and unlit in turn" the solver starts with a lit cell, so it cannot take over after an odd press. */
export const needsUnlitPress = ({ game, moves }: Position) => game.press === "alternate" && moves.length % 2 === 1;
