// Phrases about a game that several parts of the page share.
import type { Rule } from "../model/changes";
import { isGrid, isHex, lightsAreButtons, showsPlates, stateText, type Game, type Move } from "../model/game";
import type { Text } from "./english";

export const isOnOrOff = (game: Game) => game.states === 2 && game.face === "plain";

export const describeState = (words: Text, game: Game, state: number) =>
  isOnOrOff(game) ? (state ? words.on : words.off) : words.state(stateText(game, state));

export function describeAllIn(words: Text, game: Game, state: number): string {
  if (game.face === "plain" && state === 0) return words.allOff;
  if (game.face === "arrows" && state === 0) return words.allUp;
  return isOnOrOff(game) ? words.allOn : words.allInState(stateText(game, state));
}

export function describeGoal(words: Text, game: Game): string {
  const { goal } = game;
  return Array.isArray(goal)
    ? words.goalPicture
    : goal === "uniform"
      ? words.allAlike
      : describeAllIn(words, game, goal);
}

export function describeLight(words: Text, game: Game, light: number): string {
  if (isGrid(game)) {
    const rowStart = light - (light % game.columns);
    // The holes that cut a hexagon out of its rhombus are not seen, so a row is counted from its first light.
    const hidden = isHex(game) ? game.lights.slice(rowStart, light + 1).findIndex((state) => state !== null) : 0;
    return words.cell(rowStart / game.columns + 1, light - rowStart - Math.max(0, hidden) + 1);
  }
  return showsPlates(game) ? words.plate(light + 1) : words.light(light + 1);
}

export const describeButton = (words: Text, game: Game, button: number) =>
  lightsAreButtons(game) && (isGrid(game) || showsPlates(game))
    ? describeLight(words, game, button)
    : words.button(button + 1);

export function describeTimes(words: Text, game: Game, times: number): string {
  if (game.direction !== "both" || (game.states === 2 && game.ends === "wrap")) return words.pressTimes(times);
  return (showsPlates(game) ? words.slide : words.turn)(times);
}

export const describeMove = (words: Text, game: Game, [button, times]: Move) =>
  words.move(describeButton(words, game, button), describeTimes(words, game, times));

/** The rule's name and its value, as the Rules card shows them. */
export function describeRule(words: Text, game: Game, rule: Rule): string {
  const patterns: Partial<Record<string, string>> = words.patterns;
  const described: Record<Rule, [name: string, value: string]> = {
    states: [words.states, String(game.lightStates ?? game.states)],
    pattern: [words.pattern, game.wiring ? words.ownWiring : (patterns[game.pattern] ?? words.ownPattern)],
    wrap: [words.wrap, words.wraps[game.wrap]],
    goal: [words.goal, describeGoal(words, game)],
    direction: [words.direction, words.directions[game.direction]],
    ends: [words.ends, words.endings[game.ends]],
    press: [words.press, words.pressModes[game.press]],
    locked: [words.hasLocks, game.locked ? words.yes : words.no],
    costs: [words.hasCosts, game.costs ? words.yes : words.no],
  };
  return words.pair(...described[rule]);
}
