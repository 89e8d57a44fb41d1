// Work that makes a new game and may be slow. If it fails, everything stays as it was.
import { batch, signal } from "@preact/signals";
import type { Preset, PuzzleOptions } from "lightsout-solver";
import { onModel, paintAll } from "../model/edits";
import { linkIn } from "../model/files";
import type { Game } from "../model/game";
import { limits, Refusal } from "../model/limits";
import { fromFragment } from "../model/link";
import { opened, startOf, type Position } from "../model/position";
import { sampleGrid } from "../model/starters";
import { SolverWorker } from "../solver/client";
import type { Read } from "../solver/reading";
import type { Text } from "../text/english";
import { inTurn, requests, ruleNotice, settled } from "./actions";
import { ask, report, notice, type Activity } from "./notices";
import { voice } from "./settings";
import { advance, game, position } from "./timeline";
import { chosenTool, resetTools, screen, showsSolution, type Tool } from "./view";

export const loadingWorker = new SolverWorker(voice);
/** The slow work that is making a new game, if any. */
export const loading = signal<Activity | undefined>(undefined);
/** How many new games have arrived. On a phone they are asked for with the board out of view. */
export const arrivals = signal(0);

export interface Arrival {
  position: Position;
  tool?: Tool;
  notice?: ((words: Text) => string[]) | undefined;
}

/** Only the latest load may arrive. */
let latest: object | undefined;

export function cancelLoading() {
  latest = undefined;
  loadingWorker.abandon();
  loading.value = undefined;
}

// A level is made for the rules as they were, so it gives way to whatever the player does next.
requests.subscribe(() => {
  if (loading.peek() === "level") cancelLoading();
});

function arrive(activity: Activity, arrival: Arrival) {
  batch(() => {
    advance(arrival.position);
    resetTools();
    chosenTool.value = arrival.tool ?? "play";
    // A fresh puzzle is not given away by the answer to the last one having been asked for.
    if (activity === "level" || activity === "link" || screen.value !== "board") showsSolution.value = false;
    notice.value = arrival.notice;
    screen.value = "board";
    arrivals.value++;
  });
}

/**
 * True if the game arrived. Later actions wait for it, and apply to the new game. A level or a picture can take seconds,
 * so meanwhile the old board stays in play.
 */
export function load(
  activity: Activity,
  make: () => Arrival | undefined | Promise<Arrival | undefined>,
): Promise<boolean> {
  const isSlow = activity === "level" || activity === "image";
  async function run() {
    cancelLoading();
    const own = (latest = {});
    loading.value = activity;
    try {
      const arrival = await make();
      if (isSlow) await settled();
      if (!arrival || latest !== own) return false;
      arrive(activity, arrival);
      return true;
    } catch (error) {
      if (latest === own) report(activity, error);
      return false;
    } finally {
      if (latest === own) loading.value = undefined;
    }
  }
  return new Promise((resolve) => {
    inTurn(() => {
      const done = run().then(resolve);
      return isSlow ? undefined : done;
    });
  });
}

export function begin(starter: Game, tool: Tool) {
  void load("board", () => ({ position: opened(starter), tool }));
}

/** Dark, and ready to be filled in. */
export function beginPreset(preset: Preset) {
  void load("rules", async () => ({
    position: opened(paintAll(await loadingWorker.run("preset", preset), 0)),
    tool: "lights",
  }));
}

/** A board that the player brought stays, under the model's rules. Otherwise the model comes with a level to play. */
export function choosePreset(preset: Preset, mayCut = false) {
  void load("rules", async () => {
    const level = await loadingWorker.run("preset", preset);
    const [own, { shot }] = [startOf(position.value), position.value];
    const isOurs = own.par !== undefined && !position.value.pack;
    if (isOurs || own.lights.join() === sampleGrid.lights.join()) return { position: opened(level) };
    const kept = onModel(level, own);
    const hasShape = kept.columns === own.columns && kept.lights.length === own.lights.length;
    if (!mayCut && own.lights.some(Boolean) && !(hasShape && kept.lights.join() === own.lights.join())) {
      ask("board", () => {
        choosePreset(preset, true);
      });
      return undefined;
    }
    return {
      position: opened(kept, { shot: hasShape ? shot : undefined }),
      tool: chosenTool.value === "lights" ? "lights" : "play",
    };
  });
}

export function loadLevel(par: number | undefined) {
  void load("level", async () => ({
    position: opened(await loadingWorker.run("level", { game: game.value, par }), { askedPar: par }),
  }));
}

const mostListed = 10;

function toArrival({ games, skipped }: Read): Arrival {
  const [first = game.value] = games;
  const aboutRules = ruleNotice(first);
  return {
    position: opened(first, { pack: games.length > 1 ? { levels: games, index: 0 } : undefined }),
    notice: (words) => [
      ...aboutRules(words),
      ...skipped.slice(0, mostListed).map(({ index, name, cause }) => words.skipped(index, name, cause)),
      ...(skipped.length > mostListed ? [words.moreSkipped(skipped.length - mostListed)] : []),
    ],
  };
}

const readLink = async (fragment: string) =>
  loadingWorker.run("read", { source: await fromFragment(fragment), options: { format: "json" } });

export const loadLink = (fragment: string) =>
  load("link", async () => ({ ...toArrival(await readLink(fragment)), notice: undefined }));

export function loadText(pasted: string | File, options: PuzzleOptions, keepsRules: boolean) {
  return load("paste", async () => {
    const isText = typeof pasted === "string";
    if ((isText ? pasted.length : pasted.size) > limits.text) throw new Refusal("tooLarge");
    const link = isText && linkIn(pasted);
    if (link) {
      showsSolution.value = false;
      return toArrival(await readLink(link));
    }
    const source = isText ? pasted : new Uint8Array(await pasted.arrayBuffer());
    return toArrival(await loadingWorker.run("read", { source, options, rules: keepsRules ? game.value : undefined }));
  });
}
