import { isGrid, lightsAreButtons, orderMatters } from "../model/game";
import { playNextStep } from "../state/taps";
import { solution } from "../state/search";
import { text } from "../state/settings";
import { game } from "../state/timeline";
import { showsSolution, shownMoves } from "../state/view";
import { describeMove } from "../text/describe";
import { Action } from "./controls";

const mostListed = 40;

/** The answer as a list of steps, where marks on a grid do not say it all. The first can be ticked off. */
export function Plan() {
  const [words, current] = [text.value, game.value];
  const [next, ...later] = shownMoves.value;
  const isOnGrid = isGrid(current) && lightsAreButtons(current) && !orderMatters(current);
  if (!showsSolution.value || !next || isOnGrid) return null;
  return (
    <section class="plan" aria-label={words.plan}>
      <div>
        <p>
          <small>{words.nextStep}</small> <strong>{describeMove(words, current, next)}</strong>
        </p>
        <Action label={words.stepDone} look="primary" disabled={solution.value === undefined} onClick={playNextStep} />
      </div>
      {later.length > 0 && (
        <ol start={2}>
          {later.slice(0, mostListed).map((move, step) => (
            <li key={step}>{describeMove(words, current, move)}</li>
          ))}
        </ol>
      )}
      {later.length > mostListed && <p class="note">{words.moreSteps(later.length - mostListed)}</p>}
    </section>
  );
}
