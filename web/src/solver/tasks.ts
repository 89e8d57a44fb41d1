// Everything that the page asks of the solver. These run in a worker, and take and give only plain data.
import { generate, solve, verify } from "lightsout-solver";
import type { GenerateOptions, Preset, Progress } from "lightsout-solver";
import { toAnswer } from "../model/answer";
import { filled, isGrid, orderMatters, type Game, type Move, type Wire } from "../model/game";
import { Refusal } from "../model/limits";
import { startOf, type Position } from "../model/position";
import { flatten, fromPuzzle, toPresses, toPuzzle, toWires } from "../model/puzzle";
import type { Voice } from "./protocol";
import { readText, type Reading } from "./reading";
import { readScreenshot, type ShotRequest } from "./screenshot";

/** Without a par the time goes only into proving one, which the level can do without. */
const levelSeconds = (par: GenerateOptions["par"]) => (par === undefined ? 5 : 20);

export function createTasks(voice: Voice, onProgress: (progress: Progress) => unknown) {
  // The package keeps this option out of its types: only the page needs it.
  const spoken: object = { voice };

  async function newLevel(options: GenerateOptions): Promise<Game> {
    const [level] = await generate({ ...spoken, ...options, time_limit: levelSeconds(options.par) });
    if (!level) throw new Refusal("solverFailed");
    return fromPuzzle(level);
  }

  return {
    read: (reading: Reading) => readText(reading, spoken),

    screenshot: (request: ShotRequest) => readScreenshot(request, spoken),

    /** Throws if the solver would not take these rules. */
    async check(game: Game) {
      await verify(toPuzzle(game), orderMatters(game) ? { sequence: [] } : toPresses(game, [0, 0]), spoken);
    },

    /** The lights after a move, or undefined if the rules forbid it. An order is replayed from its start. */
    async press({ position, move }: { position: Position; move: Move }) {
      const { game, moves } = position;
      const replay = orderMatters(game)
        ? await verify(toPuzzle(startOf(position)), { sequence: [...moves, move] }, spoken)
        : await verify(toPuzzle(game), toPresses(game, move), spoken);
      return replay.board && { lights: flatten(replay.board), isAtGoal: replay.reached_goal === true };
    },

    /** A grid's pattern as a wiring, found by pressing each cell of a dark board. */
    async spellOut({ layout, columns, lights, pattern, wrap }: Game): Promise<Wire[][]> {
      const dark = { ...fromPuzzle({}), layout, columns, pattern, wrap, lights: lights.map((light) => light && 0) };
      const wiring = filled<Wire[]>(lights.length, []);
      for (const [cell, light] of lights.entries()) {
        if (light === null) continue;
        const { board = [] } = await verify(toPuzzle(dark), toPresses(dark, [cell, 1]), spoken);
        wiring[cell] = toWires(flatten(board).map(Number));
      }
      return wiring;
    },

    async solve({ game, seconds }: { game: Game; seconds: number }) {
      return toAnswer(game, await solve(toPuzzle(game), { ...spoken, time_limit: seconds, on_progress: onProgress }));
    },

    async level({ game, par }: { game: Game; par: number | undefined }): Promise<Game> {
      // Options have no `lights`, so a list of them goes as a board of one row.
      const rules = toPuzzle(isGrid(game) ? game : { ...game, layout: "grid" });
      const level = await newLevel({ ...rules, par });
      return { ...game, name: undefined, par: level.par, lights: level.lights };
    },

    async preset(preset: Preset): Promise<Game> {
      return { ...(await newLevel({ preset })), preset };
    },
  };
}

export type Tasks = ReturnType<typeof createTasks>;
