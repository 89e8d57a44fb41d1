// Times the npm package on the text board in FILE, and prints one line of JSON. Build it first: scripts/package npm
import { readFileSync } from "node:fs";
import { solve } from "lightsout-solver";

const [file] = process.argv.slice(2);
if (file === undefined) {
  console.error("Usage: node bench/npm_solve.mjs FILE");
  process.exit(2);
}
const board = readFileSync(file, "utf8");

/**
 * Each solve starts from the text, so reading, preparing the rules and the JSON of the result are all counted.
 * @param {number} seconds
 */
async function timeSolves(seconds) {
  const times = [];
  for (const end = performance.now() + seconds * 1000; times.length < 3 || performance.now() < end;) {
    const start = performance.now();
    await solve(board);
    times.push((performance.now() - start) / 1000);
  }
  return times.sort((a, b) => a - b);
}

// The engine first runs a quickly compiled copy of the module, and optimises the hot parts meanwhile.
await timeSolves(1);
const times = await timeSolves(2);
const result = await solve(board);
const count = "count" in result ? result.count : null;
console.log(JSON.stringify({ seconds: times[times.length >> 1], count, status: result.status }));
