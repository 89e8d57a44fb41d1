import type { Progress, Reading } from "lightsout-solver";
import type { Refusal } from "../model/limits";
import type { Tasks } from "./tasks";

/** How the solver words its messages. Neither names an option of the program. */
export type Voice = "plain" | "chinese";

export interface Request {
  task: keyof Tasks;
  input: unknown;
  voice: Voice;
  /** A blob address that the page revokes to ask for a stop. */
  lifeline: string | undefined;
}

/** A refusal of the solver's, already in the reader's language. */
export interface Fault {
  message: string;
  code?: string | undefined;
  readings?: Reading[] | undefined;
}

export type Reply =
  | { kind: "progress"; progress: Progress }
  | { kind: "done"; output: unknown }
  | { kind: "refused"; reason: Refusal["reason"] }
  | { kind: "failed"; fault: Fault };
