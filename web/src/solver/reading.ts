// Turns pasted text into games. A bare board is given the rules that are set, if it fits them.
import { parse, type ParsedPuzzle, type PuzzleOptions } from "lightsout-solver";
import { withBoard } from "../model/edits";
import { bringsRules } from "../model/files";
import { isHex, stateText, type Game } from "../model/game";
import { fitsPage, limits, Refusal } from "../model/limits";
import { fromPuzzle, withLookOf } from "../model/puzzle";
import type { Fault } from "./protocol";

export interface Reading {
  source: string | Uint8Array;
  options: PuzzleOptions;
  /** The game whose rules a bare board takes. */
  rules?: Game | undefined;
}

export interface Read {
  /** At least one. */
  games: Game[];
  /** The levels of a pack that could not be read. */
  skipped: { index: number; name: string | undefined; cause: string }[];
}

interface Failed extends Omit<Fault, "message"> {
  index: number;
  name?: string;
  error: string;
}

/** A few digits of a bitmask can stand for a huge board. This is ample for all that the page can show. */
const readingMemory = "128M";

async function readAll(source: Reading["source"], options: PuzzleOptions): Promise<Read> {
  const keepGoing: object = { keep_going: true };
  const entries: (ParsedPuzzle | Failed)[] = await parse(source, {
    ...options,
    ...keepGoing,
    max_memory: readingMemory,
  });
  const failures = entries.filter((entry) => "error" in entry);
  const puzzles = entries.filter((entry): entry is ParsedPuzzle => !("error" in entry));
  if (puzzles.length === 0 && failures[0]) throw Object.assign(new Error(failures[0].error), failures[0]);
  if (puzzles.length > limits.pack) throw new Refusal("tooLarge");
  const games = puzzles.map(fromPuzzle);
  if (!games.every(fitsPage)) throw new Refusal("tooLarge");
  return {
    games: games.map((game) => (games.length === 1 && typeof source === "string" ? withLookOf(game, source) : game)),
    skipped: failures.map(({ index, name, error }) => ({ index, name, cause: error })),
  };
}

/** The ways in which a board may be written under `game`, the likeliest first: as the page shows it, or in digits. */
function spellings(game: Game): PuzzleOptions[] {
  const { states, lightStates, ends, face, goal } = game;
  const digits: PuzzleOptions = {
    states: lightStates ?? states,
    ...(states > limits.states && { ends }),
    ...(isHex(game) && { pattern: "hex" }),
    ...(goal === "uniform" && { goal }),
  };
  if (face === "plain" || states > limits.states) return [digits];
  const symbols = Array.from({ length: states }, (_, state) => stateText(game, state));
  return [{ ...digits, symbols }, digits];
}

export async function readText({ source, options, rules }: Reading, spoken: object): Promise<Read> {
  // Symbols or states that were typed beside the text say that it is not written as the game is.
  const isOwnSpelling = options.states !== undefined && Number(options.states) !== rules?.states;
  if (!rules || isOwnSpelling || bringsRules(source)) return readAll(source, { ...spoken, ...options });
  let firstError: unknown;
  for (const spelling of spellings(rules)) {
    try {
      const read = await readAll(source, { ...spoken, ...spelling, ...options });
      const games = read.games.map((board) => withBoard(rules, board));
      if (games.every((game) => game !== undefined)) return { ...read, games };
    } catch (error) {
      // Other rules might hide a doubt, and would not settle it.
      if (error instanceof Refusal || (error as Fault).readings?.some(({ options }) => !options.on && !options.off))
        throw error;
      firstError ??= error;
    }
  }
  // It is some other puzzle. If it is none at all, the complaint under the player's own rules is the useful one.
  return readAll(source, { ...spoken, ...options }).catch((error: unknown) => {
    throw firstError ?? error;
  });
}
