// Says in words what the solver found: the presses left, the bounds of a running search, or why there is no solution.
import type { Progress } from "lightsout-solver";
import type { ComponentChildren } from "preact";
import { costOf, countOf, isSolution, type Solution } from "../model/answer";
import { goalOf, orderMatters, type Game } from "../model/game";
import { isComplete, needsUnlitPress, startOf } from "../model/position";
import { openFromPack } from "../state/actions";
import { answerTo } from "../state/answers";
import { loadLevel } from "../state/loading";
import { isAwaitingAnswer, lastAnswer, progress, searchOn, solution, stopSearch } from "../state/search";
import { text } from "../state/settings";
import { game, position } from "../state/timeline";
import { chosenWitness, hint, tool, witness } from "../state/view";
import { describeAllIn, describeMove, isOnOrOff } from "../text/describe";
import { upTo } from "./board/Cells";
import { Action, Select } from "./controls";
import { causeOf } from "./Failure";

const longestSolutionCount = 12;

function Words({ headline, children }: { headline: string; children?: ComponentChildren }) {
  return (
    <>
      <p class="headline">{headline}</p>
      <p class="detail">{children}</p>
    </>
  );
}

const sentences = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(text.value.space);

function explainWitness(game: Game): string {
  const words = text.value;
  if (!witness.value) return words.noOrder;
  const { weights, index, modulus } = witness.value;
  const total = (stateAt: (light: number) => number | null | undefined) =>
    weights.reduce((sum, weight, light) => sum + weight * (stateAt(light) ?? 0), 0);
  const now = total((light) => game.lights[light]);
  const wanted = total((light) => (game.goal === "uniform" ? index : goalOf(game, light)));

  return sentences(
    game.goal === "uniform" && (isOnOrOff(game) ? words.neitherColour : words.noState),
    modulus === 2 && isOnOrOff(game)
      ? words.parityWitness(now, wanted)
      : words.weightedWitness(modulus, now % modulus, wanted % modulus),
    game.face !== "plain" && words.statesFromZero,
  );
}

function Searching({ bounds }: { bounds: Progress }) {
  const words = text.value;
  const { lower_bound: low, count: high } = bounds;
  const range = game.value.costs ? words.costBounds : words.bounds;
  return (
    <Words headline={high === undefined ? words.working : range(low, high)}>
      {words.searching(Math.floor(bounds.seconds))}
      {bounds.seconds_left !== undefined && bounds.seconds_left < 1e6 && words.timeLeft(Math.ceil(bounds.seconds_left))}
    </Words>
  );
}

/** The level's par, or without one, the fewest that were proven for its start. */
function parOfLevel(): number | undefined {
  const start = startOf(position.value);
  const found = answerTo(start);
  return start.par ?? (isSolution(found) && found.status === "optimal" ? found.cost : undefined);
}

function Solved() {
  const [words, { game, moves }] = [text.value, position.value];
  if (tool.value !== "play") return <Words headline={words.fillIn}>{words.atGoal}</Words>;
  if (moves.length === 0) return <Words headline={words.solved}>{words.atGoal}</Words>;
  const [par, spent] = [parOfLevel(), costOf(game, moves)];
  return (
    <Words headline={words.solved}>
      {sentences(
        words.solvedIn(countOf(moves)),
        game.costs && words.totalCost(spent),
        par !== undefined && par > 0 && words.againstPar(par, spent - par),
      )}
    </Words>
  );
}

function Left({ game, found }: { game: Game; found: Solution }) {
  const words = text.value;
  const { status, count, cost, lowerBound, solutions = "", reaches } = found;
  // Under "all alike" the solver counts only the ways to the state that it chose.
  const isCounted =
    solutions !== "" && solutions.length <= longestSolutionCount && !orderMatters(game) && game.goal !== "uniform";
  const standing =
    status === "optimal"
      ? [game.costs ? words.provenCheapest(cost) : words.proven, orderMatters(game) ? words.inOrder : words.anyOrder]
      : [game.costs ? words.unprovenCost(cost, lowerBound) : words.unproven(lowerBound)];
  return (
    <Words headline={words.pressesLeft(count)}>
      {sentences(
        ...standing,
        status === "optimal" && isCounted && words.solutions(Number(solutions)),
        game.goal === "uniform" && reaches !== undefined && words.reaches(describeAllIn(words, game, reaches)),
      )}
    </Words>
  );
}

function Finding() {
  const words = text.value;
  const { game: current, shot } = position.value;
  if (shot?.asking) return <Words headline={words.whichColour} />;
  if (current.unlearned?.length)
    return <Words headline={words.toLearn(current.unlearned.length)}>{words.toLearnHelp}</Words>;
  if (progress.value) return <Searching bounds={progress.value} />;
  if (!lastAnswer.value)
    return needsUnlitPress(position.value) ? (
      <Words headline={words.unlitNext}>{words.unlitNextHelp}</Words>
    ) : (
      <Words headline={words.working} />
    );
  const { game, answer } = lastAnswer.value;
  if (answer instanceof Error) return <p>{causeOf(answer)}</p>;
  if (answer.status === "unknown") return <Words headline={isAwaitingAnswer.value ? words.working : words.noAnswer} />;
  if (answer.status !== "unsolvable") return answer.count === 0 ? <Solved /> : <Left game={game} found={answer} />;
  // Most half-copied boards have no solution, which is no news to the one copying.
  if (tool.value !== "play") return <Words headline={words.notYet}>{words.notYetHelp}</Words>;
  return <Words headline={words.unsolvable}>{explainWitness(game)}</Words>;
}

function NextLevel() {
  const { pack, moves, askedPar } = position.value;
  if (solution.value?.count !== 0 || moves.length === 0 || tool.value !== "play") return null;
  const onClick = () => {
    if (pack && pack.index + 1 in pack.levels) openFromPack(pack.index + 1);
    else loadLevel(askedPar);
  };
  return <Action label={text.value.nextLevel} onClick={onClick} />;
}

export function Verdict() {
  const words = text.value;
  const answer = lastAnswer.value?.answer;
  const status = progress.value ? "searching" : answer instanceof Error ? "error" : (answer?.status ?? "working");
  const isSearching = status === "searching";
  const canSearch = !isAwaitingAnswer.value && isComplete(position.value) && !needsUnlitPress(position.value);
  const isUnfinished = (status === "feasible" || status === "unknown") && canSearch;
  const witnesses = witness.value?.of ?? 0;
  return (
    <div class="verdict" data-status={status} data-tool={tool.value}>
      {/* Busy keeps a screen reader from reading out bounds that change ten times a second. */}
      <div role="status" aria-busy={isAwaitingAnswer.value || isSearching}>
        <Finding />
        {hint.value && <p class="hint">{words.hintIs(describeMove(words, game.value, hint.value))}</p>}
      </div>
      {(isSearching || isUnfinished) && (
        <Action
          label={isSearching ? words.stop : words.searchAgain}
          onClick={isSearching ? stopSearch : () => void searchOn()}
        />
      )}
      <NextLevel />
      {witnesses > 1 && (
        <Select
          label={words.witnessFor}
          value={String(witness.value?.index)}
          options={upTo(witnesses).map((state) => [String(state), describeAllIn(words, game.value, state)])}
          onChange={(state) => (chosenWitness.value = Number(state))}
        />
      )}
    </div>
  );
}
