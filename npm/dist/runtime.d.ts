import type { WorkOptions } from "./inputs.js";
import { type Wasm } from "./wasm.js";
type Entry = (wasm: Wasm, call: {
    input: number;
    length: number;
    presses: number;
    options: number;
}) => number;
/** Runs one function of the C API, and throws where it reports a failure. */
export declare function call<Result>(entry: Entry, input: unknown, options: WorkOptions | null, presses?: unknown): Promise<Result>;
export {};
