// Each function speaks the JSON of the lightsout program, and rejects bad input with the program's message.
// The work is done on the calling thread: run long searches in a worker, or give them a `time_limit`.
import type { AnalyzeOptions, Board, GenerateOptions, ParsedPuzzle, Puzzle, PuzzleObject } from "./inputs.js";
import type { CheckOptions, Pixels, PuzzleOptions, SolveOptions, VerifyOptions } from "./inputs.js";
import type { Analysis, Audit, Move, Shaped, SolveResult, Verdict } from "./results.js";
import { Binary, fromPixels, isPixels } from "./arguments.js";
import { call } from "./runtime.js";

export type * from "./inputs.js";
export type * from "./results.js";

interface SizeRange {
  size: `${number}..${number}`;
}

/**
 * The puzzles in any text or file that the program reads: boards, JSON, Flip IDs and saves, bitmasks, graph6 or PBM.
 * Given pixels, the one board that a screenshot shows.
 */
export async function parse(
  source: string | Uint8Array | ArrayBuffer | Pixels,
  options: PuzzleOptions = {},
): Promise<ParsedPuzzle[]> {
  const isFile = source instanceof Uint8Array || source instanceof ArrayBuffer;
  const input = isFile ? new Binary(source) : isPixels(source) ? fromPixels(source) : source;
  return call("parse", input, options);
}

/** The fewest presses, or the proof that there are none. `puzzle` is null where the options give the board. */
export function solve(puzzles: readonly PuzzleObject[], options?: SolveOptions): Promise<SolveResult[]>;
export function solve(puzzle: null, options: SolveOptions & SizeRange): Promise<SolveResult[]>;
export function solve(puzzle: Puzzle | null, options?: SolveOptions): Promise<SolveResult>;
export function solve(puzzle: unknown, options: SolveOptions = {}): Promise<unknown> {
  return call("solve", puzzle, options);
}

/** Replays presses or a sequence, or checks a result of `solve`, by code that shares no logic with the solver. */
export function verify(
  puzzle: Puzzle,
  answer: Shaped | Board | SolveResult | { sequence: readonly Readonly<Move>[] },
  options: VerifyOptions = {},
): Promise<Verdict> {
  return call("verify", puzzle, options, answer);
}

/** The true par and the faults of each level of a pack. */
export function check(levels: readonly PuzzleObject[] | Puzzle, options: CheckOptions = {}): Promise<Audit[]> {
  return call("check", levels, options);
}

const holdsNoLights = (value: unknown): value is AnalyzeOptions =>
  typeof value === "object" &&
  value?.constructor === Object &&
  !["board", "lights", "edges", "rows"].some((key) => key in value);

/** Facts about a set of rules: those of a puzzle, or those that options such as `size` and `preset` give. */
export function analyze(rules: AnalyzeOptions & SizeRange): Promise<Analysis[]>;
export function analyze(rules: Puzzle | AnalyzeOptions | null, options?: AnalyzeOptions): Promise<Analysis>;
export function analyze(rules: unknown, options: AnalyzeOptions = {}): Promise<unknown> {
  const [puzzle, allOptions] = holdsNoLights(rules) ? [null, { ...rules, ...options }] : [rules, options];
  return call("analyze", puzzle, allOptions);
}

/** New solvable puzzles, each with its rules and its par. Given a puzzle first, they take its rules. */
export function generate(options?: GenerateOptions): Promise<ParsedPuzzle[]>;
export function generate(model: Puzzle, options: GenerateOptions): Promise<ParsedPuzzle[]>;
export function generate(first: unknown = {}, options?: GenerateOptions): Promise<ParsedPuzzle[]> {
  // `levels.map(generate)` passes an index second, which is no options.
  return typeof options === "object"
    ? call("generate", first, options)
    : call("generate", null, first as GenerateOptions);
}
