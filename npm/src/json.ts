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
      return ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value;
    case "function":
    case "symbol":
      break;
    default:
      return value;
  }
  const place = Array.isArray(this) ? `entry ${key} of a list` : key === "" ? "an argument" : `"${key}"`;
  const what = typeof value === "function" ? "a function" : String(value);
  throw new Error(`${place} is ${what}, which JSON cannot hold`);
}

/** The text that the C API gets for an argument: a string as it is, and anything else as JSON. */
export function toText(value: unknown): string {
  if (value === undefined || value === null) return "";
  if (typeof value !== "string") return JSON.stringify(value, keepMeaning);
  // A C string would end there, and the solver would answer only a part of the puzzle.
  if (value.includes("\0")) throw new Error("the text holds a NUL character; give binary files to parse() as bytes");
  return value;
}
