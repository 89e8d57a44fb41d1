// Loads the WebAssembly module on first use, and carries text to it and results back.
import binary from "./binary.js";
import { toText } from "./json.js";
import createWasm, {} from "./wasm.js";
const encoder = new TextEncoder();
const decoder = new TextDecoder();
let loading;
function instantiate() {
    const characters = atob(binary);
    const wasmBinary = new Uint8Array(characters.length);
    for (let index = 0; index < characters.length; index++)
        wasmBinary[index] = characters.charCodeAt(index);
    return createWasm({ wasmBinary });
}
function store(wasm, bytes, owned) {
    const pointer = wasm._malloc(bytes.length + 1);
    if (pointer === 0)
        throw new Error("the input does not fit the memory of WebAssembly");
    owned.push(pointer);
    wasm.HEAPU8.set(bytes, pointer);
    wasm.HEAPU8[pointer + bytes.length] = 0;
    return pointer;
}
function load(wasm, pointer) {
    const heap = wasm.HEAPU8;
    return JSON.parse(decoder.decode(heap.subarray(pointer, heap.indexOf(0, pointer))));
}
function isFailure(result) {
    return result.status === "error";
}
/** Runs one function of the C API, and throws where it reports a failure. */
export async function call(entry, input, options, presses) {
    if (typeof options !== "object" || Array.isArray(options))
        throw new Error("the options must be an object");
    // Everything is copied before the first await, so that the caller may change its objects at once.
    const { on_progress: onProgress, ...flags } = options ?? {};
    const inputBytes = input instanceof Uint8Array ? input.slice() : encoder.encode(toText(input));
    const pressesBytes = encoder.encode(toText(presses));
    const optionsBytes = encoder.encode(toText(flags));
    const wasm = await (loading ??= instantiate());
    let thrown;
    // An exception must not unwind through the solver's frames: it stops the work, and is thrown afterwards.
    wasm.onProgress = (count, lower_bound, seconds, seconds_left) => {
        const known = { ...(count >= 0 && { count }), ...(seconds_left >= 0 && { seconds_left }) };
        try {
            return onProgress?.({ lower_bound, seconds, ...known }) === "stop";
        }
        catch (error) {
            thrown ??= { error };
            return true;
        }
    };
    const owned = [];
    try {
        const pointer = entry(wasm, {
            input: store(wasm, inputBytes, owned),
            length: inputBytes.length,
            presses: store(wasm, pressesBytes, owned),
            options: store(wasm, optionsBytes, owned),
        });
        owned.push(pointer);
        if (thrown)
            throw thrown.error;
        const result = load(wasm, pointer);
        if (isFailure(result))
            throw new Error(result.error);
        return result;
    }
    catch (error) {
        // A trap leaves the module's memory in an unknown state, so the next call gets a new one.
        if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
            loading = undefined;
            owned.length = 0;
        }
        throw error;
    }
    finally {
        wasm.onProgress = undefined;
        for (const pointer of owned)
            wasm._lightsout_free(pointer);
    }
}
