import type { Pixels } from "./inputs.js";
import type { SolverError } from "./results.js";

const encoder = new TextEncoder();

/** For an argument that never reaches the solver, in the form of the solver's own errors. */
export const refusal = (code: "bad_argument" | "memory_exhausted", message: string): SolverError =>
  Object.assign(new Error(message), { code, arguments: [] });

// JSON.stringify turns NaN and a missing array entry into null, which the solver would read as a hole.
function keepMeaning(this: unknown, key: string, value: unknown): unknown {
  switch (typeof value) {
    case "number":
      if (Number.isFinite(value)) return value;
      break;
    case "bigint":
      return value.toString();
    case "undefined":
      if (!Array.isArray(this)) return value;
      break;
    case "object":
      // JSON.stringify would make these {}.
      if (value instanceof Set || value instanceof Map) break;
      return ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value;
    case "function":
    case "symbol":
      break;
    default:
      return value;
  }
  const place = Array.isArray(this) ? `entry ${key} of a list` : key === "" ? "an argument" : `"${key}"`;
  const what =
    typeof value === "function" ? "a function" : typeof value === "object" ? "a Set or a Map" : String(value);
  throw refusal("bad_argument", `${place} is ${what}, which JSON cannot hold`);
}

/** A copy of a file, or with a `width`, of pixels. Unlike text, it may hold zero bytes. */
export class Binary {
  readonly bytes: Uint8Array;
  constructor(
    file: Pixels["data"] | ArrayBuffer,
    readonly width = 0,
  ) {
    this.bytes = new Uint8Array(file instanceof ArrayBuffer ? file.slice(0) : file);
  }
}

export const isPixels = (value: unknown): value is Pixels =>
  typeof value === "object" && value !== null && "data" in value && "width" in value;

export function fromPixels({ data, width, height }: Pixels): Binary {
  const isSized = [width, height].every((side) => Number.isInteger(side) && side > 0);
  if (!isSized || !ArrayBuffer.isView(data) || data.length !== 4 * width * height)
    throw refusal(
      "bad_argument",
      `an image of ${String(width)}x${String(height)} pixels needs four bytes for each: red, green, blue and alpha`,
    );
  return new Binary(data, width);
}

function toJson(value: unknown): string {
  try {
    return JSON.stringify(value, keepMeaning);
  } catch (error) {
    throw error instanceof TypeError ? refusal("bad_argument", error.message) : error;
  }
}

/** What the C API gets for an argument: text and a file's bytes as they are, and anything else as JSON. */
export function toBytes(value: unknown): Uint8Array {
  if (value instanceof Binary) return value.bytes;
  if (value === undefined || value === null) return new Uint8Array();
  const bytes =
    value instanceof Uint8Array
      ? new Uint8Array(value)
      : encoder.encode(typeof value === "string" ? value : toJson(value));
  // A C string would end there, and the solver would answer only a part of the puzzle.
  if (bytes.includes(0))
    throw refusal("bad_argument", "the text holds a NUL character; give binary files to parse() as bytes");
  return bytes;
}
