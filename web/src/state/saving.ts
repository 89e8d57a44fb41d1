// Saves all that the player would miss after a reload, and brings it back.
import { batch, effect } from "@preact/signals";
import { isSolution, type Answer } from "../model/answer";
import { layouts, type Game, type Move } from "../model/game";
import { startOf, type Position } from "../model/position";
import { cornersOfBox, type Box, type Shot } from "../model/shot";
import { pendingMoves, press } from "./actions";
import { visits, type Visits } from "./address";
import { answerTo, remember } from "./answers";
import { answer } from "./search";
import { read, write } from "./storage";
import { game, position, timeline, trimmed, type Timeline } from "./timeline";
import { chosenTool, screen, showsSolution, type Tool } from "./view";

interface Saved {
  timeline: Timeline;
  pendingMoves: Move[];
  /** The answer to the present position, which may have taken long to find. */
  answer: Answer | undefined;
  /** Those to the other positions and to their starts, which give a level its par. Release 1.1 kept none. */
  answers?: [Game, Answer][];
  visits: Visits;
  tool: Tool;
  showsSolution: boolean;
}

/** Leaving the page saves at once. This delay is for a browser that is ended without notice. */
const settleMs = 300;
/** Browsers give a site about five million characters, and a light takes two. */
const maxSavedLights = 500_000;

const maxSavedMoves = 50_000;

/** The start of this level first, and then the latest positions, for as long as they fit. */
function answersIn({ positions }: Timeline): [Game, Answer][] {
  const kept = new Map<Answer, Game>();
  let moves = 0;
  for (const asked of [
    startOf(position.value),
    ...positions.toReversed().flatMap((each) => [each.game, startOf(each)]),
  ]) {
    const found = answerTo(asked);
    if (!found || found instanceof Error || found.status === "unknown" || kept.has(found)) continue;
    moves += isSolution(found) ? found.moves.length : asked.lights.length;
    if (moves > maxSavedMoves && kept.size > 0) break;
    kept.set(found, asked);
  }
  return Array.from(kept, ([found, asked]) => [asked, found]);
}

function save() {
  const found = answer.value;
  const saved: Omit<Saved, "timeline"> = {
    pendingMoves: pendingMoves.value,
    answer: found instanceof Error || found?.status === "unknown" ? undefined : found,
    visits: visits.value,
    tool: chosenTool.value,
    showsSolution: showsSolution.value,
  };
  // This tab's own copy comes back after a reload, whatever other tabs do. The lasting one opens in a new tab.
  const fits = (kept: Timeline) =>
    write(["sessionStorage", "localStorage"], "game", { ...saved, timeline: kept, answers: answersIn(kept) });
  const reach = Math.min(500, Math.ceil(maxSavedLights / 2 / game.value.lights.length));
  const boardAlone = { positions: [{ ...position.value, pack: undefined }], at: 0 };
  [trimmed(timeline.value, reach), trimmed(timeline.value, 1), boardAlone].some(fits);
}

const isWhole = ({ game, start, moves }: Position) =>
  layouts.includes(game.layout) && game.lights.length % game.columns === 0 && start.length > 0 && moves.length >= 0;

function find(store: "sessionStorage" | "localStorage"): Saved | undefined {
  try {
    const saved = read(store, "game") as Saved;
    return saved.timeline.at in saved.timeline.positions && saved.timeline.positions.every(isWhole) ? saved : undefined;
  } catch {
    // Nothing was saved, or it is damaged.
    return undefined;
  }
}

function restore(saved: Saved) {
  // Release 1.1 kept an upright box in place of a picture's four corners.
  for (const { shot } of saved.timeline.positions as { shot?: Shot & { box?: Box } }[]) {
    if (shot?.box) Object.assign(shot, { corners: cornersOfBox(shot.box), box: undefined });
  }
  batch(() => {
    for (const [asked, found] of saved.answers ?? []) remember(asked, found);
    timeline.value = saved.timeline;
    if (saved.answer) remember(game.value, saved.answer);
    visits.value = saved.visits;
    chosenTool.value = saved.tool;
    showsSolution.value = saved.showsSolution;
    screen.value = "board";
  });
  saved.pendingMoves.forEach(press);
}

export function keepGameSaved() {
  const saved = find("sessionStorage") ?? find("localStorage");
  if (saved) restore(saved);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const flush = () => {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    save();
  };
  effect(() => {
    const watched = [timeline, pendingMoves, answer, visits, chosenTool, showsSolution].map((part) => part.value);
    if (screen.value === "board" && watched.length > 0) timer ??= setTimeout(flush, settleMs);
  });
  addEventListener("pagehide", flush);
  document.addEventListener("visibilitychange", flush);
}
