// Loads the WebAssembly module on first use, and carries text to it and results back.
import binary from "./binary.js";
import { Binary, refusal, toBytes } from "./arguments.js";
import type { WorkOptions } from "./inputs.js";
import type { SolverError } from "./results.js";
import createWasm, { type Wasm } from "./wasm.js";

// In the order of src/capi/wasm.cpp.
const verbs = ["parse", "solve", "verify", "check", "analyze", "generate"] as const;
const voices = ["flags", "plain", "chinese"] as const;

/** For the lightsout page alone, and no part of the package's promise. */
interface PageOptions {
  voice?: (typeof voices)[number];
  /** A faulty puzzle becomes an element with an `error`, and fails no other. */
  keep_going?: boolean;
}

const decoder = new TextDecoder();
let loading: Promise<Wasm> | undefined;

function instantiate(): Promise<Wasm> {
  const characters = atob(binary);
  const wasmBinary = new Uint8Array(characters.length);
  for (let index = 0; index < characters.length; index++) wasmBinary[index] = characters.charCodeAt(index);
  return createWasm({ wasmBinary, locateFile: (name) => name });
}

function store(wasm: Wasm, bytes: Uint8Array, owned: number[]): number {
  const pointer = wasm._malloc(bytes.length + 1);
  if (pointer === 0) throw refusal("memory_exhausted", "the input does not fit the memory of WebAssembly");
  owned.push(pointer);
  wasm.HEAPU8.set(bytes, pointer);
  wasm.HEAPU8[pointer + bytes.length] = 0;
  return pointer;
}

function load(wasm: Wasm, pointer: number): unknown {
  const heap = wasm.HEAPU8;
  return JSON.parse(decoder.decode(heap.subarray(pointer, heap.indexOf(0, pointer))));
}

function isFailure(result: unknown): result is { error: string } & Omit<SolverError, keyof Error> {
  return (result as { status?: string }).status === "error";
}

/** Runs one function of the C API, and throws where it reports a failure. */
export async function call<Result>(
  verb: (typeof verbs)[number],
  input: unknown,
  options: (WorkOptions & PageOptions) | null,
  presses?: unknown,
): Promise<Result> {
  if (typeof options !== "object" || Array.isArray(options))
    throw refusal("bad_argument", "the options must be an object");
  // Everything is copied before the first await, so that the caller may change its objects at once.
  const { on_progress: onProgress, voice = "flags", keep_going: keepsGoing = false, ...flags } = options ?? {};
  const inputBytes = toBytes(input);
  const pressesBytes = toBytes(presses);
  const optionsBytes = toBytes(flags);

  const wasm = await (loading ??= instantiate());
  let thrown: { error: unknown } | undefined;
  // An exception must not unwind through the solver's frames: it stops the work, and is thrown afterwards.
  wasm.onProgress = (count, lower_bound, seconds, seconds_left) => {
    const known = { ...(count >= 0 && { count }), ...(seconds_left >= 0 && { seconds_left }) };
    try {
      return onProgress?.({ lower_bound, seconds, ...known }) === "stop";
    } catch (error) {
      thrown ??= { error };
      return true;
    }
  };
  const owned: number[] = [];
  try {
    const pointer = wasm._lightsout_call(
      verbs.indexOf(verb),
      store(wasm, inputBytes, owned),
      inputBytes.length,
      input instanceof Binary ? input.width : 0,
      store(wasm, pressesBytes, owned),
      store(wasm, optionsBytes, owned),
      Math.max(0, voices.indexOf(voice)),
      keepsGoing,
    );
    owned.push(pointer);
    if (thrown) throw thrown.error;
    const result = load(wasm, pointer);
    if (isFailure(result)) {
      const { error: message, code, arguments: details, readings } = result;
      throw Object.assign(new Error(message), { code, arguments: details }, readings && { readings });
    }
    return result as Result;
  } catch (error) {
    // A trap leaves the module's memory in an unknown state, so the next call gets a new one.
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
      loading = undefined;
      owned.length = 0;
    }
    throw error;
  } finally {
    wasm.onProgress = undefined;
    for (const pointer of owned) wasm._lightsout_free(pointer);
  }
}
