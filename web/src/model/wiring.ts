// Edits of a puzzle whose buttons are wired one by one.
import { cutTo, relayButtons, relayLights, withRules } from "./edits";
import { buttonCount, hasButtonForEachLight, lightsAreButtons, showsPlates, statesOf } from "./game";
import type { Game, Layout, Light, Wire } from "./game";
import { limits } from "./limits";
import { toSteps, toWires } from "./puzzle";

/** Each light is a button that turns itself and those beside it. */
export const neighbourWiring = (count: number, layout: Layout): Wire[][] =>
  Array.from({ length: count }, (_, button) => {
    const beside = [button - 1, button, button + 1];
    const lights = layout === "ring" ? beside.map((light) => (light + count) % count) : beside;
    return toWires(Array.from({ length: count }, (_, light) => Number(lights.includes(light))));
  });

const turnsNeighbours = ({ wiring, lights, layout }: Game) =>
  (layout === "row" || layout === "ring") &&
  JSON.stringify(wiring) === JSON.stringify(neighbourWiring(lights.length, layout));

export const isWiringEditable = (game: Game) => game.lights.length * buttonCount(game) <= limits.editableWiring;

/** Where the wiring is being learned, a new button is one more to learn. */
export function withButtonCount(game: Game, count: number): Game {
  const isKnown = (button: number) => button < buttonCount(game) && !game.unlearned?.includes(button);
  const unlearned =
    game.unlearned && Array.from({ length: count }, (_, button) => button).filter((button) => !isKnown(button));
  return withRules(game, {
    ...relayButtons(game, cutTo(count)),
    wiring: cutTo(count)(game.wiring ?? [], []),
    unlearned,
  });
}

/** Where each light had a button it keeps one, and a row or ring of neighbours stays one. */
export function withLightCount(game: Game, count: number): Game {
  const buttons = hasButtonForEachLight(game) ? count : buttonCount(game);
  const wiring = turnsNeighbours(game)
    ? neighbourWiring(count, game.layout)
    : Array.from({ length: buttons }, (_, button): Wire[] => {
        return game.wiring?.[button]?.filter(([light]) => light < count) ?? (game.unlearned ? [] : [[button, 1]]);
      });
  const lights = relayLights(game, cutTo(count));
  const states = Math.max(...(lights.lightStates ?? [game.states]));
  return withRules(withButtonCount(game, buttons), { ...lights, states, columns: count, wiring });
}

export function withLayout(game: Game, layout: Layout): Game {
  const rewires = turnsNeighbours(game) && (layout === "row" || layout === "ring");
  return rewires
    ? withRules(game, { layout, wiring: neighbourWiring(game.lights.length, layout) })
    : { ...game, layout };
}

export const stepsOf = (game: Game, button: number) => toSteps(game.wiring?.[button] ?? [], game.lights.length);

const withSteps = (game: Game, button: number, steps: number[]) =>
  withRules(game, {
    wiring: game.wiring?.with(button, toWires(steps)),
    unlearned: game.unlearned?.filter((other) => other !== button),
  });

export const withStep = (game: Game, button: number, light: number, step: number) =>
  withSteps(game, button, stepsOf(game, button).with(light, step));

/**
 * Wires `button` so that one press, the way that `sign` says, takes the lights to `after`. They are then left there,
 * as they are in the game that the player is copying.
 */
export function withLearnedButton(game: Game, button: number, after: Light[], said: number): Game {
  // A plate's own move shows which way it was pressed.
  const slid = showsPlates(game) && lightsAreButtons(game) && game.direction === "both" && game.ends === "stop";
  const sign = (slid && Math.sign((after[button] ?? 0) - (game.lights[button] ?? 0))) || said;
  const steps = after.map((state, light) => {
    const change = ((state ?? 0) - (game.lights[light] ?? 0)) * (game.direction === "down" ? -1 : sign);
    if (game.ends === "stop") return change;
    // Of the steps that look alike on a dial, the shortest: 5 of 6 forward is 1 back.
    const states = statesOf(game, light);
    const forward = (change + states) % states;
    return 2 * forward > states ? forward - states : forward;
  });
  return { ...withSteps(game, button, steps), lights: after };
}
