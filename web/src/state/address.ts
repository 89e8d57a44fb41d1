// Keeps the address bar a link to the level in play, and tells a link that was opened from a reload or a step Back.
import { computed, signal } from "@preact/signals";
import type { Game } from "../model/game";
import { toFragment } from "../model/link";
import { startOf } from "../model/position";
import { toJson } from "../model/puzzle";
import { inTurn, settled } from "./actions";
import { loadLink } from "./loading";
import { hasGame, position, timeline, travelTo } from "./timeline";
import { screen, type Screen } from "./view";

/** The page marks each entry of the browser's history with a number. An entry with no mark is a link just opened. */
export interface Visits {
  current?: number | undefined;
  /** For each entry, the position that was showing when it was left. */
  leftAt: Record<number, number>;
}

export const visits = signal<Visits>({ leftAt: {} });

/** Browsers limit how often a page may rewrite its address. */
const settleMs = 400;
const mostVisits = 50;

export const linkTo = async (game: Game) => new URL(await toFragment(toJson(game)), location.href).href;
const levelLink = () => linkTo(startOf(position.value));
const entry = () => (history.state ?? {}) as { visit?: number; screen?: Screen };
const markOf = () => entry().visit;

function showScreenOfEntry() {
  const shown = entry().screen ?? "board";
  screen.value = shown === "board" && !hasGame.value ? "start" : shown;
}

let arriving = 0;

async function write() {
  const [visit, link] = [markOf(), await levelLink()];
  const isStillHere = arriving === 0 && visit !== undefined && markOf() === visit;
  if (isStillHere && screen.value === "board") history.replaceState(history.state, "", link);
}

async function arrive() {
  const { current, leftAt } = visits.value;
  const [mark, href, hash] = [markOf(), location.href, location.hash];
  if (mark !== undefined) showScreenOfEntry();
  if (mark !== undefined && mark === current) return;
  arriving++;
  await settled();
  const visit = mark ?? Math.random();
  const left = [...Object.entries(leftAt).slice(-mostVisits), [current ?? 0, position.value.id] as const];
  const place = timeline.value.positions.findIndex(({ id }) => id === leftAt[visit]);
  if (place >= 0) inTurn(() => travelTo(place));
  else if (hash.length > 1) await loadLink(hash);
  arriving--;
  visits.value = { current: visit, leftAt: Object.fromEntries(left) };
  if (location.href === href) history.replaceState({ version: 1, visit, screen: screen.value }, "");
  await settled();
  await write();
}

export function followAddress() {
  let timer: ReturnType<typeof setTimeout> | undefined;
  computed(() => [position.value, screen.value]).subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(() => void write(), settleMs);
  });
  addEventListener("popstate", () => void arrive());
  void arrive();
  // Each screen is an entry of its own, so that Back goes to the screen before.
  screen.subscribe((shown) => {
    const isNew = arriving === 0 && markOf() !== undefined && shown !== (entry().screen ?? "board");
    if (isNew) history.pushState({ ...entry(), screen: shown }, "", location.pathname + location.search);
  });
}
