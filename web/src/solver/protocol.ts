import type { Progress } from "lightsout-solver";
import type { Refusal } from "../model/limits";
import type { Tasks } from "./tasks";

export interface Request {
  task: keyof Tasks;
  input: unknown;
  /** A blob address that the page revokes to ask for a stop. */
  lifeline: string | undefined;
}

export type Reply =
  | { kind: "progress"; progress: Progress }
  | { kind: "done"; output: unknown }
  | { kind: "refused"; reason: Refusal["reason"] }
  | { kind: "failed"; message: string };
