// Compares the package with the native program whose path is the argument: same presses, levels and messages.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { generate, solve } from "lightsout-solver";

/**
 * The JSON lines that the program prints.
 * @param {string} command
 * @param {object} options
 */
function run(command, options, input = "") {
  const flags = Object.entries(options).map(([name, value]) => `--${name}=${String(value)}`);
  const { stdout } = spawnSync(process.argv[2] ?? "lightsout", [command, "--json", ...flags], { input });
  const lines = stdout.toString().trim().split("\n");
  return lines.map((line) => /** @type {unknown} */ (JSON.parse(line)));
}

for (const rules of [{ size: 39 }, { size: 5, par: 12 }, { size: "4x6", states: 6, pattern: "knight" }]) {
  const options = { ...rules, seed: 11, number: 2 };
  const levels = await generate(options);
  assert.deepEqual(levels, run("generate", options));
  assert.deepEqual(await solve(levels), run("solve", {}, JSON.stringify(levels)));
}

for (const text of ["101\n01\n110", "xo\nox", '{"board": ["10"], "colour": 1}', "5x5c#123"]) {
  const [failure] = /** @type {{error: string}[]} */ (run("solve", {}, text));
  await assert.rejects(solve(text), { message: failure?.error });
}
