/** A number for each light or button: rows for a `board`, a flat list for `lights`. */
export type Shaped = number[][] | number[];
/** Which puzzle a result is about. */
export interface Place {
    index: number;
    line?: number;
    name?: string;
    rows?: number;
    columns?: number;
}
export interface Solved extends Place {
    /** `optimal` is proven. With `feasible` the fewest presses lie between `lower_bound` and `count`. */
    status: "optimal" | "feasible";
    count: number;
    lower_bound: number;
    presses: Shaped;
    /** How many press sets reach the goal, in decimal. */
    solutions: string;
    /** There when the number of states is prime. */
    nullity?: number;
    /** With the goal `uniform`: the state that the presses reach. */
    goal?: number;
}
export interface Unsolvable extends Place {
    status: "unsolvable";
    /**
     * A weight for each light such that no press changes the weighted sum modulo `states`, while the start's sum and
     * the goal's differ. One for the goal; under `uniform`, one a state.
     */
    witnesses: Shaped[];
    nullity?: number;
}
/** Stopped before any solution was found. */
export interface Unknown extends Place {
    status: "unknown";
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
}
export type Fault = "unsolvable" | "par-too-high" | "par-too-low" | "already-solved" | "duplicate";
export interface Audit extends Place {
    status: SolveResult["status"];
    count?: number;
    lower_bound?: number;
    par?: number;
    faults: Fault[];
    /** The `index` of an earlier level with the same board and rules. */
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
}
