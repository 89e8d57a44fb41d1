import type { Fault, Shaped } from "./results.js";

/** A light's state, from 0 to `states` - 1. `null` is a hole. */
export type Cell = number | boolean | null;

/** Rows of cells, rows of symbols (`["100", "010"]`), or one string of rows (`"100/010"`). */
export type Board = string | readonly string[] | readonly (readonly Cell[])[];

export type Direction = "up" | "down" | "both";
export type Ends = "wrap" | "stop";
export type Press = "any" | "lit" | "unlit" | "alternate";
export type Wrap = "none" | "horizontal" | "vertical" | "both";
export type Preset = "classic" | "mini" | "2000" | "merlin" | "xl25" | "cube" | "deluxe";

/** A number for each button: rows for a grid, a flat list otherwise, or as text, such as `"010/000"`. */
export type PerButton = Board | readonly Cell[];

/** An image as a canvas gives it: red, green, blue and alpha, a byte each, row by row from the top. */
export interface Pixels {
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
}

/** The keys that a puzzle shares with the options. An option that contradicts the puzzle's key is an error. */
export interface Rules {
  board?: Board;
  /** The cells that are on: numbers from 0 row by row, `[row, column]` pairs, or the names of lights. */
  lit?: string | readonly (number | string | readonly [row: number, column: number])[];
  /** 2 (the default) to 36, or a number for each light. A list, or `ends: "stop"`, allows up to 1,000,000. */
  states?: number | readonly number[] | string;
  /** Whether a press adds 1 (the default), subtracts 1, or may do either. With `both`, presses are signed. */
  direction?: Direction;
  /** `"off"` (the default), `"on"`, `"uniform"`, a state, or the wanted board, with `null` or `?` for any state. */
  goal?: number | Board | readonly Cell[];
  wrap?: Wrap;
  /** `"plus"` (the default), `"x"`, `"king"`, `"knight"`, `"row-col"`, `"hex"`, `"lines"`, or a picture. */
  pattern?: Board;
  /** In place of `pattern`: a button wherever this shape fits whole, such as `"2x2"` or `"11/10"`. */
  block?: Board;
  /** With `buttons`, a button that is used counts once, however far it turns. The total is in `cost`. */
  measure?: "presses" | "buttons";
  /** For each button, the lights that it moves, numbered from 0. */
  buttons?: string | readonly (readonly number[])[];
  /** In place of `buttons`: for each button, what one press adds to each light. With `board`, it may be a picture. */
  steps?: string | readonly (readonly number[] | Board)[];
  /** 1 for each button that cannot be pressed. */
  locked?: PerButton;
  /** What one press of each button costs, from 1 to 1,000,000. The cheapest solution is then sought. */
  costs?: PerButton;
  /** With `stop`, no press may take a light below 0 or past its last state. */
  ends?: Ends;
  /** Which cells may be pressed: `any` (the default), only those `lit` or `unlit`, or a lit one and an unlit one in turn. */
  press?: Press;
  /** The names of the states from 0, in which text boards are read. They imply the number of states. */
  symbols?: string | readonly string[];
  preset?: Preset;
}

export interface PuzzleObject extends Rules {
  name?: string;
  /** The fewest presses, as a level claims them. */
  par?: number;
  /** In place of `board`, for a puzzle that is no grid. */
  lights?: readonly Cell[];
  /** In place of `buttons`: a graph in which a press moves a light and its neighbours. */
  edges?: readonly (readonly (number | string)[])[];
  /** The names of the lights. Those in `edges` need not be listed here. */
  nodes?: readonly string[];
  /** With `lit`, in place of `board`. */
  rows?: number;
  columns?: number;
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
  steps?: number[][];
  states?: number | number[];
  locked?: Shaped;
  costs?: Shaped;
  symbols?: string[];
  /** From `generate` with no `seed`: the one that it drew. */
  seed?: number;
  /** Never set, since input that may not be what was meant is refused. */
  warnings?: string[];
  /** For a screenshot: where the board was found, in the form of the option `crop`. */
  "x-crop"?: number[];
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
  format?: "text" | "json" | "flip" | "bitmask" | "pbm" | "graph6";
  /** The number of the first light in `buttons` or `lit` given as an option, and in `edges` that leave out light 0. */
  number_from?: 0 | 1;
  /** Where the board lies in a picture: x, y, width and height, or x and y of each corner, clockwise from the top left. */
  crop?: string | readonly number[];
  /** In a picture, the look of each state from 0, such as `"grey,red,green"` or `["#203040", "#ffe080", "hole=white"]`. */
  colours?: string | readonly string[];
  /** Exchanges on and off in a screenshot or a PBM. */
  invert?: boolean;
  /** Bytes, or a size such as `"512M"`; 1 GB by default. */
  max_memory?: number | string;
}

export interface Progress {
  /** The fewest presses found so far, or with `costs` the least cost, once there is a solution. */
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
  /** Where the goal is out of reach, leave the fewest lights wrong, in the fewest presses. Adds `wrong`. */
  closest?: boolean;
  /** Adds `listed`, the solutions that tie for fewest or all of them, and `fewest_solutions`. */
  list?: "fewest" | "all";
  /** With `list`: the most to list; 1,000 by default. */
  number?: number;
  /** For a small classic board, adds the working as a person would do it. */
  explain?: boolean;
}

export interface VerifyOptions extends WorkOptions {
  /** Also proves again, by code that shares nothing with the solver, that no solution has fewer presses. */
  fewest?: boolean;
}

type OptionalFault = "not-unique" | "mirrored";

export interface CheckOptions extends WorkOptions {
  /** Accepted for symmetry with the program, where it sets the exit status. Every fault is reported. */
  allow?: Fault | readonly Fault[];
  /** Faults that are looked for only on request. */
  forbid?: OptionalFault | readonly OptionalFault[];
}

export interface AnalyzeOptions extends WorkOptions {
  quiet_patterns?: boolean;
  distribution?: boolean;
  /** Searches for the hardest board until the bounds meet or time is up. */
  worst_case?: boolean;
}

export interface GenerateOptions extends WorkOptions {
  /** How many puzzles; 1 by default. */
  number?: number;
  /** A seed gives the same puzzles on every platform, and the same as the program. */
  seed?: number | bigint | string;
  /** The exact fewest presses of each puzzle. A range such as `"3..7"` makes `number` puzzles for each par in turn. */
  par?: number | `${number}..${number}`;
  /** Only boards with exactly one fewest solution. */
  unique?: boolean;
  /** No level that is an earlier one turned or mirrored. */
  forbid?: "mirrored";
  /** Only boards that are the same left to right, after half a turn, or under every symmetry of the rules. */
  symmetry?: "mirror" | "turn" | "full";
}
