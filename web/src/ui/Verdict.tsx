// Says in words what the solver found: the count, the bounds of a running search, or why there is no solution.
import type { Progress } from "lightsout-solver";
import type { ComponentChildren } from "preact";
import { lightsAreButtons, type Game } from "../model/game";
import { pressesMade } from "../state/history";
import { isAnswerStale, lastAnswer, progress, searchOn, stopSearch } from "../state/search";
import { text } from "../state/settings";
import { chosenWitness, hintedButton, shownPresses, witness } from "../state/view";
import { Action, Select } from "./controls";
import { Cause } from "./Failure";
import { stateName } from "./RulesCard";

const longestSolutionCount = 12;

function Words({ headline, children }: { headline: string; children?: ComponentChildren }) {
  return (
    <>
      <p class="headline">{headline}</p>
      <p class="detail">{children}</p>
    </>
  );
}

function explainWitness({ lights, goal, states }: Game, weights: number[], uniformState: number): string {
  const goalAt = (index: number) => (Array.isArray(goal) ? goal[index] : goal === "uniform" ? uniformState : goal);
  const total = (stateAt: (index: number) => number | null | undefined) =>
    weights.reduce((sum, weight, index) => sum + weight * (stateAt(index) ?? 0), 0);
  const [now, wanted] = [total((index) => lights[index]), total(goalAt)];
  return states === 2
    ? text.value.parityWitness(now, wanted)
    : text.value.weightedWitness(states, now % states, wanted % states);
}

function describeHint(game: Game): string | undefined {
  const [words, button] = [text.value, hintedButton.value];
  if (button === undefined) return undefined;
  const place = lightsAreButtons(game)
    ? words.cell(Math.floor(button / game.columns) + 1, (button % game.columns) + 1)
    : words.button(button + 1);
  return words.hintIs(place, words.pressTimes(shownPresses.value?.[button] ?? 1));
}

function Searching({ bounds }: { bounds: Progress }) {
  const words = text.value;
  const { lower_bound: low, count: high } = bounds;
  return (
    <Words headline={high === undefined ? words.working : high > low ? words.bounds(low, high) : words.presses(high)}>
      {words.searching(Math.floor(bounds.seconds))}
      {bounds.seconds_left !== undefined && bounds.seconds_left < 1e6 && words.timeLeft(Math.ceil(bounds.seconds_left))}
    </Words>
  );
}

function Finding() {
  const words = text.value;
  if (progress.value) return <Searching bounds={progress.value} />;
  if (!lastAnswer.value) return <Words headline={words.working} />;
  const { game, answer } = lastAnswer.value;
  if (answer instanceof Error) return <Cause error={answer} />;
  if (answer.status === "unknown") return <Words headline={isAnswerStale.value ? words.working : words.noAnswer} />;
  if (answer.status === "unsolvable") {
    const { weights, index } = witness.value ?? { weights: [], index: 0 };
    return <Words headline={words.unsolvable}>{explainWitness(game, weights, index)}</Words>;
  }
  if (answer.count === 0) return <Words headline={words.solved}>{words.solvedIn(pressesMade.value)}</Words>;
  const among = answer.solutions.length <= longestSolutionCount ? words.solutions(Number(answer.solutions)) : "";
  const standing = answer.status === "optimal" ? words.proven + among : words.unproven(answer.lowerBound);
  return <Words headline={words.presses(answer.count)}>{describeHint(game) ?? standing}</Words>;
}

export function Verdict() {
  const words = text.value;
  const answer = lastAnswer.value?.answer;
  const status = progress.value ? "searching" : answer instanceof Error ? "error" : (answer?.status ?? "working");
  const isSearching = status === "searching";
  const isUnfinished = (status === "feasible" || status === "unknown") && !isAnswerStale.value;
  const witnesses = witness.value?.of ?? 0;
  return (
    <div class="verdict" data-status={status}>
      {/* Busy keeps a screen reader from reading out bounds that change ten times a second. */}
      <div role="status" aria-busy={isAnswerStale.value || isSearching}>
        <Finding />
      </div>
      {(isSearching || isUnfinished) && (
        <Action
          label={isSearching ? words.stop : words.searchAgain}
          onClick={isSearching ? stopSearch : () => void searchOn()}
        />
      )}
      {witnesses > 1 && (
        <Select
          label={words.witnessFor}
          value={String(witness.value?.index)}
          options={Array.from({ length: witnesses }, (_, state) => [String(state), stateName(state, witnesses)])}
          onChange={(state) => (chosenWitness.value = Number(state))}
        />
      )}
    </div>
  );
}
