// What is drawn on a button and said of it, whether it is a cell, a key of the pad or the handle of a plate.
import type { Game } from "../../model/game";
import { text } from "../../state/settings";
import { game } from "../../state/timeline";
import { duePresses, learner, tool } from "../../state/view";
import { describeTimes } from "../../text/describe";
import { Icon } from "../Icon";

export interface ButtonFacts {
  /** How often to press it now. */
  times: number;
  isLocked: boolean;
  /** Left out where it is 1, unless costs are being painted. */
  cost: number | undefined;
  isLearner: boolean;
}

export function factsOf(button: number): ButtonFacts {
  const { locked, costs } = game.value;
  return {
    times: duePresses.value.get(button) ?? 0,
    isLocked: locked?.[button] === 1,
    cost: costs?.[button] !== 1 || tool.value === "costs" ? costs?.[button] : undefined,
    isLearner: tool.value === "learn" && learner.value === button,
  };
}

export function sayFacts({ times, isLocked, cost }: ButtonFacts): string[] {
  const words = text.value;
  const said = [
    times !== 0 && describeTimes(words, game.value, times),
    isLocked && words.locked,
    cost && words.costs(cost),
  ];
  return said.filter((phrase) => typeof phrase === "string");
}

export const signed = (value: number) => (value < 0 ? `−${String(-value)}` : `+${String(value)}`);

export function Times({ game, times }: { game: Game; times: number }) {
  const isSigned = game.direction === "both" && (game.states > 2 || game.ends === "stop");
  return <span class="times" data-times={isSigned ? signed(times) : `×${String(times)}`} />;
}

export function Tags({ facts }: { facts: ButtonFacts }) {
  if (!facts.isLocked && facts.cost === undefined) return null;
  return <span class="tag">{facts.isLocked ? <Icon name="lock" /> : `$${String(facts.cost)}`}</span>;
}
