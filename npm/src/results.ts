/** A number for each light or button: rows for a `board`, a flat list for `lights`. */
export type Shaped = number[][] | number[];

/** A button, from 0, and how often in a row it is pressed: negative for presses the other way. */
export type Move = [button: number, times: number];

/** What a function rejects with when the solver refuses its input. */
export interface SolverError extends Error {
  /** Names the cause, and stays the same from release to release. */
  code: string;
  /** The numbers and names that the message holds. */
  arguments: string[];
  /** For input that may be more than one puzzle: each of them. */
  readings?: Reading[];
}

/** To get this meaning, call again with these options added, and with `text`, if any, in place of the input. */
export interface Reading {
  meaning: string;
  options: Record<string, string>;
  text?: string;
}

/** Which puzzle a result is about. */
export interface Place {
  index: number;
  line?: number;
  name?: string;
  rows?: number;
  columns?: number;
  /** The names of the lights, where they have names. */
  nodes?: string[];
  /** Never set, since input that may not be what was meant is refused. */
  warnings?: string[];
}

export type StoppedBy = "time" | "memory" | "signal";

export interface Solved extends Place {
  /** `optimal` is proven. With `feasible` the fewest presses lie between `lower_bound` and `count`. */
  status: "optimal" | "feasible";
  count: number;
  /** With `costs`: the total, which `optimal` and `lower_bound` are then about. */
  cost?: number;
  lower_bound: number;
  /**
   * How often to press each button; signed under `direction: "both"`. Where the order matters (`ends: "stop"`, or
   * `press` other than `any`) it is absent, and so is `solutions`: read `sequence` instead.
   */
  presses: Shaped;
  sequence?: Move[];
  /** How many press sets reach the goal, in decimal. */
  solutions: string;
  /** With the option `list`: solutions by cost, and then in lexicographic order. */
  listed?: Shaped[];
  /** With the option `list`: how many solutions tie for fewest, in decimal. */
  fewest_solutions?: string;
  /** With the option `closest`: how many lights the presses leave wrong, and how many any presses must. */
  wrong?: number;
  wrong_lower_bound?: number;
  /** With the option `explain`: the working, as text. */
  working?: string;
  /** The method that closed the proof, for information. */
  method?: string;
  /** Why a `feasible` answer is not proven. */
  stopped_by?: StoppedBy;
  /** There when the number of states is prime. */
  nullity?: number;
  /** With the goal `uniform`: the state that the presses reach. */
  goal?: number;
}

export interface Unsolvable extends Place {
  status: "unsolvable";
  /**
   * A weight for each light such that no press changes the weighted sum modulo `states`, while the start's sum and
   * the goal's differ. One for the goal; under `uniform`, one a state. Where there is a `reason`, there are none.
   */
  witnesses: Shaped[];
  /** What the witnesses are taken modulo, where that is not `states`. */
  modulus?: number;
  /** Where no witness exists: what the search showed. */
  reason?: string;
  method?: string;
  working?: string;
  nullity?: number;
}

/** Stopped before any solution was found. */
export interface Unknown extends Place {
  status: "unknown";
  stopped_by?: StoppedBy;
}

export type SolveResult = Solved | Unsolvable | Unknown;

export interface Verdict extends Place {
  /** The presses reach the goal, or the witnesses prove that none can. */
  valid: boolean;
  /** These three are there unless the answer is that the puzzle is unsolvable. */
  count?: number;
  /** The lights after the presses. */
  board?: (number | null)[][] | (number | null)[];
  reached_goal?: boolean;
  cost?: number;
  /** Why the answer is not valid, where the board does not show it: a forbidden press, or a wrong `count`. */
  reason?: string;
  /** With the option `fewest`: what the second proof found, unless it was stopped. */
  fewest?: boolean;
  stopped_by?: StoppedBy;
}

export type Fault =
  "unsolvable" | "par-too-high" | "par-too-low" | "already-solved" | "duplicate" | "not-unique" | "mirrored";

export interface Audit extends Place {
  status: SolveResult["status"];
  count?: number;
  cost?: number;
  lower_bound?: number;
  stopped_by?: StoppedBy;
  /** With `forbid: "not-unique"`: how many solutions tie for fewest, in decimal. */
  fewest_solutions?: string;
  par?: number;
  faults: Fault[];
  /** The `index` of an earlier level with the same board and rules, or for `mirrored`, one turned or mirrored. */
  duplicate_of?: number;
  /** For an unsolvable level, the nearest solvable and unsolved board found. */
  repair?: (number | null)[][] | (number | null)[];
  repair_optimal?: boolean;
}

/** Numbers that may pass 2^53 are decimal strings. */
export interface Analysis extends Place {
  /** There if the work was stopped; what it had not reached is then left out. */
  status?: "unknown";
  lights: number;
  buttons: number;
  nullity?: number;
  solvable_one_in?: string;
  /** Press sets that change nothing, and that generate all such sets. */
  quiet_patterns?: Shaped[];
  /** How many boards need exactly 0, 1, 2, ... presses. */
  distribution?: string[];
  worst_case?: number;
  /** With the option `worst_case`: bounds on it, and a board that is proven to need the lower. */
  worst_case_bounds?: [low: number, high: number];
  hardest?: (number | null)[][] | (number | null)[];
}
