// What Emscripten makes of src/capi. Pointers are offsets into HEAPU8.
export interface Wasm {
  HEAPU8: Uint8Array;
  /** Returns true to stop the work. What is not known is negative. */
  onProgress?: ((count: number, lowerBound: number, seconds: number, secondsLeft: number) => boolean) | undefined;
  _malloc(bytes: number): number;
  _lightsout_free(pointer: number): void;
  _lightsout_parse_bytes(text: number, length: number, options: number): number;
  _lightsout_solve_json(puzzle: number, options: number): number;
  _lightsout_verify_json(puzzle: number, presses: number, options: number): number;
  _lightsout_check_json(puzzles: number, options: number): number;
  _lightsout_analyze_json(puzzle: number, options: number): number;
  _lightsout_generate_json(options: number): number;
}

export default function createWasm(settings: { wasmBinary: Uint8Array }): Promise<Wasm>;
