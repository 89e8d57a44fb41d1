// Each rule, on a puzzle small enough to work out in the head.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parse, solve, verify } from "lightsout-solver";

/**
 * A proven answer that `verify` accepts.
 * @param {import("lightsout-solver").Puzzle} puzzle
 * @param {import("lightsout-solver").PuzzleOptions} [options]
 */
async function proven(puzzle, options) {
  const result = await solve(puzzle, options);
  assert.equal(result.status, "optimal");
  assert.equal((await verify(puzzle, result, options)).valid, true);
  return result;
}

const pair = { lights: [1, 1], buttons: [[0, 1], [0], [1]] };

test("takes signed steps, and presses both ways", async () => {
  const dials = { lights: [1, 4], states: 7, steps: [[1, -3]] };
  assert.deepEqual((await proven(dials)).presses, [6]);
  assert.deepEqual((await proven(dials, { direction: "both" })).presses, [-1]);
});

test("takes locks and costs, in the puzzle or as options", async () => {
  assert.deepEqual((await proven({ ...pair, locked: [1, 0, 0] })).presses, [0, 1, 1]);
  const { presses, count, cost } = await proven(pair, { costs: [9, 2, 3] });
  assert.deepEqual([presses, count, cost], [[0, 1, 1], 2, 5]);
});

test("ignores a light whose goal is null or ?", async () => {
  for (const goal of [[[0, null]], "0?"]) assert.equal((await proven({ board: ["10"], goal })).count, 1);
});

test("gives each light its own states", async () => {
  const wheels = { lights: [1, 2], buttons: [[0, 1]] };
  assert.equal((await proven({ ...wheels, states: [3, 100] })).count, 98);
  const stuck = await solve({ ...wheels, states: [4, 6] });
  assert.equal(stuck.status, "unsolvable");
  assert.equal(stuck.modulus, 12);
});

test("answers with a sequence where the order matters", async () => {
  const plates = /** @type {const} */ ({
    lights: [0, 0],
    states: 2,
    goal: [0, 1],
    steps: [
      [-1, 1],
      [1, 0],
    ],
    ends: "stop",
  });
  assert.deepEqual((await proven(plates)).sequence, [
    [1, 1],
    [0, 1],
  ]);
  assert.equal(
    (
      await verify(plates, {
        sequence: [
          [0, 1],
          [1, 1],
        ],
      })
    ).valid,
    false,
  );

  const dark = await solve({ board: ["00"], goal: "on", press: "lit" });
  assert.equal(dark.status, "unsolvable");
  assert.ok(dark.reason);
});

test("reads symbols, hexagons, graph6 and numbers from 1", async () => {
  const [arrows] = await parse("→↓\n←↑", { symbols: ["↑", "→", "↓", "←"] });
  assert.deepEqual(
    [arrows?.states, arrows?.board],
    [
      4,
      [
        [1, 2],
        [3, 0],
      ],
    ],
  );
  assert.equal((await proven("11\n111\n11", { pattern: "hex" })).count, 1);
  // A path of three: its middle moves all.
  assert.deepEqual((await proven("Bg", { format: "graph6", fill: "on" })).presses, [0, 1, 0]);
  const [wired] = await parse("10", { buttons: "1/1,2", number_from: 1 });
  assert.deepEqual(wired?.buttons, [[0], [0, 1]]);
});

test("refuses buttons that look like a matrix of steps", async () => {
  const solving = solve({
    lights: [1, 0, 0],
    buttons: [
      [1, 1, 0],
      [1, 1, 1],
      [0, 1, 1],
    ],
  });
  await assert.rejects(solving, { code: "lists_or_matrix", message: /steps/ });
});

test("reads the board in the pixels of a screenshot", async () => {
  const board = [
    [1, 0, 0, 1],
    [0, 1, 0, 0],
    [0, 0, 1, 1],
  ];
  const [width, height, margin, pitch] = [280, 240, 60, 40];
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const state = board[Math.floor((y - margin) / pitch)]?.[Math.floor((x - margin) / pitch)];
      const isGap = [x, y].some((at) => (at - margin + 3) % pitch < 6);
      if (state !== undefined && !isGap) data.set(state ? [250, 200, 40] : [50, 55, 70], 4 * (y * width + x));
    }
  }
  assert.deepEqual((await parse({ data, width, height }))[0]?.board, board);
  const [inverted] = await parse({ data, width, height }, { invert: true, size: "1x4", crop: [60, 60, 160, 40] });
  assert.deepEqual(inverted?.board, [[0, 1, 1, 0]]);
  await assert.rejects(parse({ data, width, height: 1 }), /four bytes/);
});

test("proves a large board that a game scrambled", async () => {
  const side = 319;
  const board = Array.from({ length: side }, () => Array.from({ length: side }, () => 0));
  let seed = 1;
  const presses = board.map((row) => row.map(() => Number((seed = (seed * 48271) % 2147483647) % 20 === 0)));
  const scrambled = await verify({ board }, presses);
  const result = await solve({ board: /** @type {number[][]} */ (scrambled.board) }, { time_limit: 0 });
  assert.equal(result.status === "optimal" && result.count, scrambled.count);
});
