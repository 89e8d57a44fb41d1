import type { Fault } from "./results.js";

/** A light's state, from 0 to `states` - 1. `null` is a hole. */
export type Cell = number | boolean | null;

/** Rows of cells, rows of symbols (`["100", "010"]`), or one string of rows (`"100/010"`). */
export type Board = string | readonly string[] | readonly (readonly Cell[])[];

export type Direction = "up" | "down";
export type Wrap = "none" | "horizontal" | "vertical" | "both";
export type Preset = "classic" | "mini" | "2000" | "merlin" | "xl25" | "cube";

/** The keys that a puzzle shares with the options. An option that contradicts the puzzle's key is an error. */
export interface Rules {
  board?: Board;
  /** 2 (the default) to 36. */
  states?: number;
  /** Whether a press adds 1 (the default) or subtracts 1. */
  direction?: Direction;
  /** `"off"` (the default), `"on"`, `"uniform"`, a state, or the wanted board in the puzzle's shape. */
  goal?: number | Board | readonly Cell[];
  wrap?: Wrap;
  /** `"plus"` (the default), `"x"`, `"king"`, `"knight"`, `"row-col"`, or a picture such as `"010/101/010"`. */
  pattern?: Board;
  /** For each button, the lights that it moves, numbered from 0. */
  buttons?: string | readonly (readonly number[])[];
  preset?: Preset;
}

export interface PuzzleObject extends Rules {
  name?: string;
  /** The fewest presses, as a level claims them. */
  par?: number;
  /** In place of `board`, for a puzzle that is no grid. */
  lights?: readonly Cell[];
  /** In place of `buttons`: a graph in which a press moves a light and its neighbours. */
  edges?: readonly (readonly number[])[];
}

/** A puzzle object, a bare board, or any text that holds one puzzle. */
export type Puzzle = PuzzleObject | Board;

/** A puzzle as `parse` and `generate` give it: presets and graphs are spelled out, and defaults left out. */
export interface ParsedPuzzle extends PuzzleObject {
  board?: (number | null)[][];
  lights?: (number | null)[];
  goal?: number | "on" | "uniform" | (number | null)[][] | (number | null)[];
  pattern?: string | number[][];
  buttons?: number[][];
}

/** The program's options that describe a puzzle, with `_` for `-`. */
export interface PuzzleOptions extends Rules {
  /** `"5x6"` (rows x columns), or one number for a square. */
  size?: string | number;
  /** With `size`: the state that every light starts in. */
  fill?: "on" | "off" | number;
  on?: string;
  off?: string;
  hole?: string;
  format?: "text" | "json" | "flip" | "bitmask" | "pbm";
  /** Bytes, or a size such as `"512M"`; 1 GB by default. */
  max_memory?: number | string;
}

export interface Progress {
  /** The fewest presses found so far, once there is a solution. */
  count?: number;
  lower_bound: number;
  seconds: number;
  /** An estimate, where the running step can give one. */
  seconds_left?: number;
}

export interface WorkOptions extends PuzzleOptions {
  /** Seconds a puzzle; 60 by default, 0 for no limit. */
  time_limit?: number;
  /** Accepted for symmetry with the program: WebAssembly always uses one thread. */
  threads?: number;
  /** Called about ten times a second during long work. Return `"stop"` to end it as the time limit would. */
  on_progress?: (progress: Progress) => unknown;
}

export interface SolveOptions extends WorkOptions {
  /** Take any solution, with no search for the fewest presses. */
  any?: boolean;
}

export interface CheckOptions extends WorkOptions {
  /** Accepted for symmetry with the program, where it sets the exit status. Every fault is reported. */
  allow?: Fault | readonly Fault[];
}

export interface AnalyzeOptions extends WorkOptions {
  quiet_patterns?: boolean;
  distribution?: boolean;
}

export interface GenerateOptions extends WorkOptions {
  /** How many puzzles; 1 by default. */
  number?: number;
  /** A seed gives the same puzzles on every platform, and the same as the program. */
  seed?: number | bigint | string;
  /** The exact fewest presses of each puzzle. */
  par?: number;
}
