// Reading a board from a screenshot, and reading it again as the player corrects the grid.
import { edited, exchanged, onModel, paintAll, withPattern, withSize, withStates } from "../model/edits";
import { rowCount, type Game } from "../model/game";
import { limits, Refusal } from "../model/limits";
import { opened, startOf } from "../model/position";
import { cornersOfBox, withCorrections, type Choice, type Corners, type Shot } from "../model/shot";
import { blankGrid } from "../model/starters";
import { isWiringEditable } from "../model/wiring";
import { Abandoned } from "../solver/client";
import { describeRule } from "../text/describe";
import { edit, inTurn, quickWorker, record, ruleNotice } from "./actions";
import { findImage, keepImage } from "./images";
import { load, loadingWorker } from "./loading";
import { ask, notice } from "./notices";
import { advance, game, position } from "./timeline";
import { screen, showsShot, showsWholeShot } from "./view";

/** Width over height. The browser knows it from the header, before it spends memory on the pixels. */
async function measure(image: Blob): Promise<number> {
  const probe = new Image();
  await new Promise((resolve) => {
    probe.onload = probe.onerror = resolve;
    probe.src = URL.createObjectURL(image);
  });
  const { naturalWidth: width, naturalHeight: height } = probe;
  URL.revokeObjectURL(probe.src);
  if (width * height === 0) throw new Refusal("damagedImage");
  if (width * height > limits.pixels) throw new Refusal("hugeImage");
  return width / height;
}

/** A square in the middle, for the player to drag from. */
function firstGuess(aspect: number): Corners {
  const [across, down] = [0.35 * Math.min(1, 1 / aspect), 0.35 * Math.min(1, aspect)];
  return cornersOfBox({ left: 0.5 - across, right: 0.5 + across, top: 0.5 - down, bottom: 0.5 + down });
}

/** That the reader finds no board is not the end: the player can still place the grid and tap the cells. */
function orNothing(error: unknown): undefined {
  if (error instanceof Refusal || error instanceof Abandoned) throw error;
  return undefined;
}

/** With two states the player taps a lit cell. With more, one cell of each state but the last, from off. */
const askingFor = (choices: Choice[], states: number) =>
  choices.length === 0
    ? undefined
    : { choices, states: states === 2 ? [1] : Array.from({ length: states - 1 }, (_, state) => state) };

/** A picture has the classic rules, unless the player has picked a handheld model that it fits. */
export function loadScreenshot(file: Blob) {
  void load("image", async () => {
    const model = screen.value === "board" && game.value.preset ? game.value : undefined;
    const aspect = await measure(file);
    // A copy, since the file may be gone from the disk by the time that the grid is corrected.
    const image = new Blob([await file.arrayBuffer()], { type: file.type });
    const key = keepImage(image);
    const read = await loadingWorker.run("screenshot", { key, image, preset: model?.preset }).catch(orNothing);
    const found = read && Math.max(read.board.columns, rowCount(read.board)) <= limits.shotSide ? read : undefined;
    const board = found?.board ?? { ...paintAll(model ?? blankGrid, 0), name: undefined };
    const fits = (rules: Game) =>
      rules.states === board.states &&
      rules.columns === board.columns &&
      onModel(rules, board).lights.join() === board.lights.join();
    const next = model && fits(model) ? onModel(model, board) : board;
    const shot: Shot = {
      image: key,
      aspect,
      corners: found?.corners ?? firstGuess(aspect),
      colours: found?.colours,
      isInverted: false,
      read: next.lights,
      asking: found && askingFor(found.choices, next.states),
    };
    const aboutRules = ruleNotice(next);
    showsShot.value = true;
    showsWholeShot.value = !found;
    return {
      position: opened(next, { shot }),
      tool: "lights",
      notice: (words) => [
        ...(found ? [] : [words.noBoardFound]),
        ...(next.preset && next.preset !== "classic" ? [words.pair(words.preset, words.presets[next.preset])] : []),
        ...(aboutRules(words).length > 0 || next.states === 2 || next.preset
          ? aboutRules(words)
          : [describeRule(words, next, "states")]),
      ],
    };
  });
}

/** The cells that the player has corrected stay so, for as long as they are the same cells. */
async function readAgain(shaped: Game, shot: Shot) {
  const { image } = (await findImage(shot.image)) ?? {};
  const size = { rows: rowCount(shaped), columns: shaped.columns };
  if (!image || Math.max(size.rows, size.columns) > limits.shotSide) {
    record(shaped);
    return;
  }
  const { corners, isInverted, colours } = shot;
  const { preset, states } = shaped;
  const found = await quickWorker
    .run("screenshot", { key: shot.image, image, preset, states, size, corners, colours, isInverted })
    .catch(orNothing);
  if (!found) {
    advance(opened(shaped, { shot }));
    notice.value = (words) => [words.noCellsRead];
    return;
  }
  const read = found.board.lights;
  const isSameBoard = shaped.columns === game.value.columns && found.board.states === game.value.states;
  const lights = isSameBoard ? withCorrections(read, shot, position.value.start) : read;
  const rules = found.board.states === states ? shaped : withStates(shaped, found.board.states);
  const asking = askingFor(found.choices, rules.states) ?? shot.asking;
  advance(opened(edited(rules, { lights }), { shot: { ...shot, read, colours: found.colours, asking } }));
}

type Size = [rows: number, columns: number];

/** A board that came from a picture is read from it again. A wiring that would lose wires is cut only after a yes. */
function resize(sizeFor: (rows: number, columns: number) => Size) {
  inTurn(async () => {
    const [current, { shot }] = [game.value, position.value];
    const [rows, columns] = sizeFor(rowCount(current), current.columns);
    if (Math.min(rows, columns) < 1 || Math.max(rows, columns) > (shot ? limits.shotSide : limits.side)) return;
    const sized = withSize(current, rows, columns);
    const shrinks = rows < rowCount(current) || columns < current.columns;
    if (current.wiring && (shrinks || !isWiringEditable(sized))) {
      ask(shrinks ? "wires" : "wiring", () => {
        edit((now) => withSize(shrinks ? now : withPattern(now, now.pattern), rows, columns));
      });
    } else if (shot) await readAgain(sized, shot);
    else record(sized);
  });
}

/** Each takes the count as it is when its turn comes, so that quick taps on a stepper all count. */
export type Recount = (count: number) => number;

export function setRows(recount: Recount) {
  resize((rows, columns) => [recount(rows), columns]);
}

export function setColumns(recount: Recount) {
  resize((rows, columns) => [rows, recount(columns)]);
}

export function setStates(recount: Recount) {
  inTurn(async () => {
    const [states, { shot }] = [recount(game.value.states), position.value];
    if (states < 2 || states > limits.states) return;
    if (shot)
      await readAgain(withStates(game.value, states), {
        ...shot,
        colours: undefined,
        isInverted: false,
        asking: undefined,
      });
    else record(withStates(game.value, states));
  });
}

export function moveGrid(corners: Corners) {
  inTurn(async () => {
    const { shot } = position.value;
    if (shot) await readAgain(game.value, { ...shot, corners });
  });
}

export function chooseColours({ colours }: Choice) {
  inTurn(async () => {
    const { shot } = position.value;
    if (shot) await readAgain(game.value, { ...shot, colours, asking: undefined });
  });
}

function exchange(one: number, other: number, asking: Shot["asking"]) {
  const [start, { shot }] = [startOf(position.value), position.value];
  if (!shot) return;
  const colours = shot.colours?.map(
    (_, state, all) => all[state === one ? other : state === other ? one : state] ?? "",
  );
  const isInverted = !colours && start.states === 2 && !shot.isInverted;
  const read = shot.read && exchanged(shot.read, one, other);
  advance(
    opened(edited(start, { lights: exchanged(start.lights, one, other) }), {
      shot: { ...shot, colours, isInverted, read, asking },
    }),
  );
}

/** Exchanges state `low` with the one after it. */
export function exchangeColours(low: number) {
  inTurn(() => {
    exchange(low, low + 1, undefined);
  });
}

/** This cell has the state that the player was asked to tap. It is called in its turn. */
export function pickColour(cell: number) {
  const { asking } = position.value.shot ?? {};
  const [wanted, ...rest] = asking?.states ?? [];
  const state = game.value.lights[cell];
  // The states below the wanted one are settled already.
  if (!asking || wanted === undefined || typeof state !== "number" || (game.value.states > 2 && state < wanted)) return;
  exchange(state, wanted, rest.length > 0 ? { ...asking, states: rest } : undefined);
}
