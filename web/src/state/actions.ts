// What a person can do to the game. Changes take effect in the order they were asked for, though some need the solver.
import { batch, signal } from "@preact/signals";
import { afterMove, atGoal, isSolution } from "../model/answer";
import { withPattern, withRules } from "../model/edits";
import { isGrid, isSameQuestion, type Game, type Move } from "../model/game";
import { afterEdit, afterPress, amended, fromPack, opened, startOf } from "../model/position";
import { changedRules } from "../model/changes";
import { sampleGrid, sampleWiring } from "../model/starters";
import { SolverWorker } from "../solver/client";
import { describeRule } from "../text/describe";
import type { Text } from "../text/english";
import { answerTo, remember } from "./answers";
import { ask, clearNotices, notice, report, type Activity } from "./notices";
import { voice } from "./settings";
import { advance, game, position, timeline, travelTo } from "./timeline";
import { chosenTool, screen, type Tool } from "./view";

// Presses have a worker of their own, so that they never wait for a search or a long read.
export const quickWorker = new SolverWorker(voice);
let queue = Promise.resolve();
let queued = 0;

/** Counts what the player has asked for. Slow work gives way to anything that was asked for after it. */
export const requests = signal(0);
/** Taps that the solver has not yet answered. They are saved too, so that not even a sudden reload loses one. */
export const pendingMoves = signal<Move[]>([]);

export const settled = () => queue;

/** Whether anything but presses is waiting, so that the tool or the rules may be about to change. */
export const isChanging = () => queued > pendingMoves.value.length;

/** Runs `change` once all before it are done, which is at once if there are none. */
function enqueue(change: () => unknown, activity: Activity) {
  const run = async () => {
    try {
      const work = change();
      if (work instanceof Promise) await work;
    } catch (error) {
      report(activity, error);
    }
    queued--;
  };
  const before = queue;
  const mine = queued++ === 0 ? run() : before.then(run);
  // A change that runs at once may itself have queued another.
  queue = Promise.all([queue, mine]).then(() => undefined);
}

export function inTurn(change: () => unknown, activity: Activity = "board") {
  clearNotices();
  requests.value++;
  enqueue(change, activity);
}

/** For what changes the meaning of later taps, but not the game. */
export function inOrder(change: () => unknown) {
  enqueue(change, "board");
}

export function chooseTool(tool: Tool) {
  inOrder(() => (chosenTool.value = tool));
}

/** Rules never change unseen: where the player was working under others, the notice names each that is new. */
export function ruleNotice(next: Game): (words: Text) => string[] {
  const changed = screen.value === "board" ? changedRules(game.value, next) : [];
  return (words) =>
    changed.length > 0 ? [words.rulesChanged(changed.map((rule) => describeRule(words, next, rule)))] : [];
}

/** A new name or look leaves the presses made as they are. Any other edit makes the board a new start. */
export function record(changed: Game) {
  const present = position.value;
  if (changed === present.game) return;
  const isCosmetic = isSameQuestion(changed, present.game);
  advance(isCosmetic ? amended(present, { game: changed }) : afterEdit(present, changed));
}

export function edit(change: (game: Game) => Game) {
  inTurn(() => {
    record(change(game.value));
  });
}

/** For rules that may not go together, or a typed pattern: the solver reads them before they replace the game. */
export function editChecked(change: (game: Game) => Game) {
  inTurn(async () => {
    const changed = change(game.value);
    await quickWorker.run("check", changed);
    record(changed);
  }, "rules");
}

export async function play(move: Move) {
  const before = position.value;
  const after = await quickWorker.run("press", { position: { ...before, pack: undefined }, move });
  if (!after) {
    notice.value = (words) => [words.failed.press];
    return;
  }
  const next = afterPress(before, move, after.lights);
  const held = answerTo(before.game);
  const rest = after.isAtGoal ? atGoal : isSolution(held) ? afterMove(before.game, held, move) : undefined;
  batch(() => {
    if (rest) remember(next.game, rest);
    advance(next);
  });
}

export function press(move: Move) {
  pendingMoves.value = [...pendingMoves.value, move];
  inTurn(() => play(move).finally(() => (pendingMoves.value = pendingMoves.value.slice(1))), "press");
}

export function undo() {
  inTurn(() => travelTo(timeline.value.at - 1));
}

export function redo() {
  inTurn(() => travelTo(timeline.value.at + 1));
}

export function restart() {
  inTurn(() => {
    advance(opened(startOf(position.value), position.value));
  });
}

export function openFromPack(index: number) {
  inTurn(() => {
    const { pack } = position.value;
    const next = pack && fromPack(pack, index);
    if (!next) return;
    chosenTool.value = "play";
    // Levels may differ in their rules, but the notice is for a rule that the player set.
    const level = pack.levels[pack.index];
    if (level && changedRules(level, game.value).length > 0) notice.value = ruleNotice(next.game);
    advance(next);
  });
}

export function setPattern(pattern: string) {
  const change = () => {
    edit((now) => withPattern(now, pattern));
  };
  inTurn(() => {
    if (game.value.wiring && !game.value.preset) ask("wiring", change);
    else record(withPattern(game.value, pattern));
  });
}

/** Goes back to the last grid, or the last puzzle that was none, as it was left. */
export function switchKind(wantsGrid: boolean) {
  inTurn(() => {
    const { positions, at } = timeline.value;
    const last = positions.slice(0, at).findLast((earlier) => isGrid(earlier.game) === wantsGrid);
    advance(last ? amended(last, {}) : opened(wantsGrid ? sampleGrid : sampleWiring));
  });
}

/** Turns a grid's pattern into wires that can be changed one by one. */
export function spellOutPattern() {
  inTurn(async () => {
    record(withRules(game.value, { wiring: await quickWorker.run("spellOut", game.value), wrap: "none" }));
  }, "rules");
}
