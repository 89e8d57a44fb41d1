import type { AnalyzeOptions, Board, GenerateOptions, ParsedPuzzle, Puzzle, PuzzleObject } from "./inputs.js";
import type { CheckOptions, PuzzleOptions, SolveOptions } from "./inputs.js";
import type { Analysis, Audit, Shaped, SolveResult, Verdict } from "./results.js";
export type * from "./inputs.js";
export type * from "./results.js";
interface SizeRange {
    size: `${number}..${number}`;
}
/** The puzzles in any text or file that the program reads: boards, JSON, Flip IDs and saves, bitmasks or PBM. */
export declare function parse(text: string | Uint8Array, options?: PuzzleOptions): Promise<ParsedPuzzle[]>;
/** The fewest presses, or the proof that there are none. `puzzle` is null where the options give the board. */
export declare function solve(puzzles: readonly PuzzleObject[], options?: SolveOptions): Promise<SolveResult[]>;
export declare function solve(puzzle: null, options: SolveOptions & SizeRange): Promise<SolveResult[]>;
export declare function solve(puzzle: Puzzle | null, options?: SolveOptions): Promise<SolveResult>;
/** Replays presses, or checks a result of `solve`, by code that shares no logic with the solver. */
export declare function verify(puzzle: Puzzle, answer: Shaped | Board | SolveResult, options?: PuzzleOptions): Promise<Verdict>;
/** The true par and the faults of each level of a pack. */
export declare function check(levels: readonly Puzzle[] | Puzzle, options?: CheckOptions): Promise<Audit[]>;
/** Facts about a set of rules: those of a puzzle, or those that options such as `size` and `preset` give. */
export declare function analyze(rules: AnalyzeOptions & SizeRange): Promise<Analysis[]>;
export declare function analyze(rules: Puzzle | AnalyzeOptions | null, options?: AnalyzeOptions): Promise<Analysis>;
/** New solvable puzzles, each with its rules and its par. */
export declare function generate(options: GenerateOptions): Promise<ParsedPuzzle[]>;
