import { call } from "./runtime.js";
/** The puzzles in any text or file that the program reads: boards, JSON, Flip IDs and saves, bitmasks or PBM. */
export function parse(text, options = {}) {
    return call((wasm, at) => wasm._lightsout_parse_bytes(at.input, at.length, at.options), text, options);
}
export function solve(puzzle, options = {}) {
    return call((wasm, at) => wasm._lightsout_solve_json(at.input, at.options), puzzle, options);
}
/** Replays presses, or checks a result of `solve`, by code that shares no logic with the solver. */
export function verify(puzzle, answer, options = {}) {
    return call((wasm, at) => wasm._lightsout_verify_json(at.input, at.presses, at.options), puzzle, options, answer);
}
/** The true par and the faults of each level of a pack. */
export function check(levels, options = {}) {
    return call((wasm, at) => wasm._lightsout_check_json(at.input, at.options), levels, options);
}
const holdsNoLights = (value) => typeof value === "object" && value?.constructor === Object && !("board" in value || "lights" in value);
export function analyze(rules, options = {}) {
    const [puzzle, allOptions] = holdsNoLights(rules) ? [null, { ...rules, ...options }] : [rules, options];
    return call((wasm, at) => wasm._lightsout_analyze_json(at.input, at.options), puzzle, allOptions);
}
/** New solvable puzzles, each with its rules and its par. */
export function generate(options) {
    return call((wasm, at) => wasm._lightsout_generate_json(at.options), null, options);
}
