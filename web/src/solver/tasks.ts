// Everything that the page asks of the solver. These run in a worker, and take and give only plain data.
import { generate, parse, solve, verify } from "lightsout-solver";
import type { GenerateOptions, Preset, Progress, PuzzleOptions } from "lightsout-solver";
import { flatten, fromPuzzle, onePress, toPuzzle, type Game } from "../model/game";
import { fitsPage, limits, Refusal } from "../model/limits";

export type Answer =
  | { status: "optimal" | "feasible"; count: number; lowerBound: number; presses: number[]; solutions: string }
  | { status: "unsolvable"; witnesses: number[][] }
  | { status: "unknown" };

/** A few digits of a bitmask can stand for a huge board. This is ample for all that the page can show. */
const readingMemory = "128M";
/** Without a par the time goes only into proving one, which the level can do without. */
const levelSeconds = (par: number | undefined) => (par === undefined ? 5 : 20);

async function newLevel(options: GenerateOptions): Promise<Game> {
  const [level] = await generate({ ...options, time_limit: levelSeconds(options.par) });
  if (!level) throw new Refusal("solverFailed");
  return fromPuzzle(level);
}

export const createTasks = (onProgress: (progress: Progress) => unknown) => ({
  async read({ text, options }: { text: string | Uint8Array; options: PuzzleOptions }): Promise<Game[]> {
    const puzzles = await parse(text, { ...options, max_memory: readingMemory });
    if (puzzles.length > limits.pack) throw new Refusal("tooLarge");
    const games = puzzles.map(fromPuzzle);
    if (!games.every(fitsPage)) throw new Refusal("tooLarge");
    return games;
  },

  async press({ game, button }: { game: Game; button: number }): Promise<Game["lights"]> {
    const replay = await verify(toPuzzle(game), onePress(game, button));
    return flatten(replay.board ?? []);
  },

  async solve({ game, seconds }: { game: Game; seconds: number }): Promise<Answer> {
    const result = await solve(toPuzzle(game), { time_limit: seconds, on_progress: onProgress });
    if (result.status === "unknown") return { status: "unknown" };
    if (result.status === "unsolvable") return { status: "unsolvable", witnesses: result.witnesses.map(flatten) };
    const { status, count, lower_bound: lowerBound, solutions } = result;
    return { status, count, lowerBound, solutions, presses: flatten(result.presses) };
  },

  async level({ game, par }: { game: Game; par: number | undefined }): Promise<Game> {
    // Options have no `lights`, so a list of them goes as a board of one row.
    const rules = toPuzzle({ ...game, name: undefined, isGrid: true });
    const level = await newLevel({ ...rules, par });
    return { ...game, name: undefined, par: level.par, lights: level.lights };
  },

  async preset(preset: Preset): Promise<Game> {
    return { ...(await newLevel({ preset })), preset };
  },
});

export type Tasks = ReturnType<typeof createTasks>;
