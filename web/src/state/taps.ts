// What a tap on a light or a button means under each tool. A tap is read when its turn comes, so under the tool and on the
// board that the actions before it have left.
import { paintCost, paintGoal, paintHole, paintLight, paintLock, type Brush } from "../model/edits";
import { lightsAreButtons, statesOf } from "../model/game";
import { afterEdit, amended } from "../model/position";
import { withLearnedButton } from "../model/wiring";
import { inTurn, isChanging, play, press, record } from "./actions";
import { notice } from "./notices";
import { pickColour } from "./screenshots";
import { solution } from "./search";
import { advance, game, position } from "./timeline";
import { brush, chosenTool, copiedLights, costBrush, duePresses, learner, shownLights, sign, tool } from "./view";

export const isTappable = (light: number) => game.value.lights[light] !== null || tool.value === "holes";
export const setsLights = () => tool.value === "lights" || tool.value === "goal" || tool.value === "learn";

/** A marked button is pressed the way that its mark says. */
const wayOf = (button: number) => Math.sign(duePresses.value.get(button) ?? sign.value);

/** Sets a light in whichever board is showing: the lights, the goal, or the copy of what a button did. */
function paint(light: number, state: Brush) {
  if (tool.value === "goal") record(paintGoal(game.value, light, state));
  else if (tool.value !== "learn") record(paintLight(game.value, light, state));
  else
    advance(
      amended(position.value, {
        copied: paintLight({ ...game.value, lights: copiedLights.value }, light, state).lights,
      }),
    );
}

function useButton(button: number, way = wayOf(button)): Promise<void> | undefined {
  if (tool.value === "locks") record(paintLock(game.value, button));
  else if (tool.value === "costs") record(paintCost(game.value, button, costBrush.value));
  else if (tool.value === "learn") advance(amended(position.value, { learner: button }));
  else if (game.value.locked?.[button]) notice.value = (words) => [words.isLocked];
  else {
    chosenTool.value = "play";
    return play([button, way]);
  }
  return undefined;
}

function useLight(light: number): Promise<void> | undefined {
  if (light >= game.value.lights.length || !isTappable(light)) return undefined;
  if (position.value.shot?.asking) pickColour(light);
  else if (setsLights()) paint(light, brush.value);
  else if (tool.value === "holes") record(paintHole(game.value, light));
  else if (lightsAreButtons(game.value)) return useButton(light);
  else notice.value = (words) => [words.notAButton];
  return undefined;
}

/** A tap that is sure to be a press is recorded as one at once, so that it is saved before the solver has answered it. */
const isSurePress = (button: number) =>
  tool.value === "play" && !isChanging() && !game.value.locked?.[button] && !position.value.shot?.asking;

export function tapButton(button: number, way?: number) {
  if (isSurePress(button)) press([button, way ?? wayOf(button)]);
  else inTurn(() => useButton(button, way), "press");
}

export function tapLight(light: number) {
  if (isSurePress(light) && isTappable(light) && lightsAreButtons(game.value)) tapButton(light);
  else inTurn(() => useLight(light), "press");
}

/** While lights are being painted, a plate's arrow moves that plate alone. */
export function tapHandle(plate: number, side: number, way: number) {
  if (isSurePress(plate)) tapButton(plate, way);
  else
    inTurn(() => {
      if (tool.value !== "lights" && tool.value !== "goal") return useButton(plate, way);
      paint(plate, Math.min(Math.max((shownLights()[plate] ?? 0) + side, 0), statesOf(game.value, plate) - 1));
      return undefined;
    }, "press");
}

export function setLight(light: number, state: Brush) {
  inTurn(() => {
    paint(light, state);
  });
}

export function playNextStep() {
  inTurn(() => solution.value?.moves[0] && play(solution.value.moves[0]), "press");
}

/** Takes the copied lights as the effect of the button, and moves on to the next. */
export function learnButton() {
  inTurn(() => {
    const { copied, game: before } = position.value;
    if (!copied) return;
    const learned = withLearnedButton(before, learner.value, copied, sign.value);
    const isButton = (button: number) => !lightsAreButtons(learned) || learned.lights[button] !== null;
    const later = learned.unlearned ?? learned.wiring?.flatMap((_, button) => (button > learner.value ? [button] : []));
    const next = later?.find(isButton);
    advance({ ...afterEdit(position.value, learned), learner: next });
    if (next === undefined) chosenTool.value = "play";
  });
}
