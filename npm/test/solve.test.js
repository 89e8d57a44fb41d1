import assert from "node:assert/strict";
import { test } from "node:test";
import { parse, solve, verify } from "lightsout-solver";

const diagonal = { board: ["100", "010", "001"] };
// Nullity 128: no search ends on this board.
const endless = /** @type {const} */ ({ size: 159, fill: "on" });

test("solves a puzzle given as an object, a bare board, text or options", async () => {
  const results = await Promise.all([
    solve(diagonal),
    solve(diagonal.board),
    solve("3 3\r\n100\r\n010\r\n001"),
    solve(null, { board: "100/010/001" }),
  ]);
  for (const result of results) {
    assert.equal(result.status, "optimal");
    assert.equal(result.count, 3);
    assert.equal(JSON.stringify(result.presses), "[[1,0,0],[0,1,0],[0,0,1]]");
  }
});

test("answers an array of puzzles with an array", async () => {
  const results = await solve([diagonal, { lights: [1, 0], buttons: [[0, 1]] }]);
  assert.deepEqual(
    results.map(({ index, status }) => [index, status]),
    [
      [1, "optimal"],
      [2, "unsolvable"],
    ],
  );
});

test("proves the published minimum of the all-on 39x39 board", async () => {
  const result = await solve(null, { size: 39, fill: "on" });
  assert.equal(result.status, "optimal");
  assert.deepEqual([result.count, result.nullity, result.solutions], [561, 32, String(2 ** 32)]);
});

test("verifies its own answers, and rejects a wrong one", async () => {
  for (const puzzle of [diagonal, { board: ["10"] }, { board: [[1, null, 2]], states: 3 }]) {
    assert.equal((await verify(puzzle, await solve(puzzle))).valid, true);
  }
  const { valid, count, board } = await verify(diagonal, ["100", "000", "000"]);
  assert.deepEqual([valid, count, JSON.stringify(board)], [false, 1, "[[0,1,0],[1,1,0],[0,0,1]]"]);
});

test("parses text and binary files into puzzles that solve takes", async () => {
  const [first, second] = await parse("灯\n#.\n.#\n\n##\n#.\n");
  assert.equal(first?.name, "灯");
  assert.equal(JSON.stringify(second?.board), "[[1,1],[1,0]]");
  const bitmap = await parse(Buffer.from("P4 3 2\n\0\xa0", "latin1"));
  assert.equal(JSON.stringify(bitmap[0]?.board), "[[0,0,0],[1,0,1]]");
  assert.equal((await solve(bitmap)).length, 1);
});

test("rejects bad input, and works afterwards", async () => {
  await assert.rejects(solve("101\n01\n110"), /line 2/);
  await assert.rejects(solve(diagonal, { states: 37 }), /--states/);
  await assert.rejects(solve("10/01\n11/00"), /several puzzles/);
  await assert.rejects(solve(null), /empty/);
  await assert.rejects(solve(null, { size: 900_000, fill: "on", max_memory: "100T" }), /memory/);
  // @ts-expect-error -- a misspelt option
  await assert.rejects(solve(diagonal, { timeLimit: 1 }), /timeLimit/);
  assert.equal((await solve(diagonal)).status, "optimal");
});

test("names a size past 32 bits as it was given", async () => {
  await assert.rejects(parse("P1 4294967297 1 1"), /4294967297/);
  await assert.rejects(solve(null, { size: "4294967297x1", fill: "on" }), /4294967297/);
});

test("gives a refusal a code, and the parts of its message", async () => {
  await assert.rejects(solve("*#/##"), { code: "which_symbol_is_on", arguments: ["#", "*"] });
});

test("lists solutions, and shows the working", async () => {
  const tied = await solve({ board: ["11"] }, { list: "fewest" });
  assert.equal(tied.status, "optimal");
  assert.deepEqual([tied.listed, tied.fewest_solutions], [[[[0, 1]], [[1, 0]]], "2"]);
  const explained = await solve(diagonal, { explain: true });
  assert.equal(explained.status, "optimal");
  assert.match(explained.working ?? "", /top row/);
});

test("proves again that none are fewer, and rejects a false count", async () => {
  const pair = { board: ["00"] };
  assert.equal((await verify(pair, [[0, 0]], { fewest: true })).fewest, true);
  const { valid, fewest, reached_goal } = await verify(pair, [[1, 1]], { fewest: true });
  assert.deepEqual([valid, fewest, reached_goal], [false, false, true]);
  const result = await solve(diagonal);
  assert.equal(result.status, "optimal");
  assert.match((await verify(diagonal, { ...result, count: 2 })).reason ?? "", /3/);
});

test("rejects what JSON would turn into another puzzle", async () => {
  await assert.rejects(solve({ board: [[1, NaN]] }), /NaN/);
  await assert.rejects(solve({ board: [new Array(3)] }), /undefined/);
  await assert.rejects(solve("10\n01\0\n11"), /NUL/);
});

test("reads its arguments when it is called, not later", async () => {
  const row = [1, 1];
  const pending = solve({ board: [row] });
  row[0] = 0;
  assert.equal((await pending).status, "optimal");
});

test("never calls an answer optimal when time runs out", async () => {
  const result = await solve(null, { ...endless, time_limit: 0.1 });
  assert.ok(result.status === "feasible" || result.status === "unknown");
  assert.equal(result.stopped_by, "time");
});

test("reports progress, and stops on request with the best answer so far", async () => {
  let best = Infinity;
  const result = await solve(null, {
    ...endless,
    time_limit: 0,
    on_progress: ({ count }) => {
      best = count ?? best;
      return count === undefined ? undefined : "stop";
    },
  });
  assert.equal(result.status, "feasible");
  assert.ok(result.lower_bound < result.count && result.count <= best);
});

test("passes on what the progress callback throws", async () => {
  const on_progress = () => assert.fail("from the callback");
  await assert.rejects(solve(null, { ...endless, time_limit: 0, on_progress }), /from the callback/);
});

test("every refusal has a code, and a doubt its readings", async () => {
  // @ts-expect-error These are arguments that the types forbid.
  for (const call of [() => solve([[NaN]]), () => solve("1", []), () => solve("1\0"), () => solve([new Set([1])])])
    await assert.rejects(call, { code: "bad_argument" });
  const refusal = await solve("110001011").catch((/** @type {unknown} */ error) => error);
  const { readings } = /** @type {{ readings: { options: import("lightsout-solver").SolveOptions }[] }} */ (refusal);
  const result = await solve("110001011", readings[0]?.options);
  assert.equal(result.status === "optimal" && result.count, 4);
});
