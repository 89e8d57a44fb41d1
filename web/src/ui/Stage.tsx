// The board with everything that belongs right beside it.
import { useEffect, useRef } from "preact/hooks";
import { paintAll } from "../model/edits";
import { lightsAreButtons } from "../model/game";
import { arrivals, edit, inTurn, openFromPack, pack } from "../state/actions";
import { canRedo, canUndo, game, pressesMade, redo, restart, undo } from "../state/history";
import { lastAnswer } from "../state/search";
import { text } from "../state/settings";
import { chosenTool, hintFor, shownPresses, showsSolution, tool, tools } from "../state/view";
import { Board } from "./Board";
import { ButtonPad } from "./ButtonPad";
import { Action, Segments } from "./controls";
import { Failure } from "./Failure";
import { stateName } from "./RulesCard";
import { Verdict } from "./Verdict";

function PackPicker() {
  if (!pack.value) return null;
  const { games, index } = pack.value;
  const step = (name: "previous" | "next", to: number) => (
    <Action
      label={text.value[name]}
      icon={name}
      look="icon-only"
      disabled={to < 0 || to >= games.length}
      onClick={() => {
        openFromPack(to);
      }}
    />
  );
  return (
    <div class="pack">
      {step("previous", index - 1)}
      <span>{text.value.packPlace(index + 1, games.length)}</span>
      {step("next", index + 1)}
    </div>
  );
}

function Caption() {
  const { name, par } = game.value;
  const words = text.value;
  const facts = [par !== undefined && words.levelPar(par), words.pressesMade(pressesMade.value)];
  return (
    <div class="caption">
      <bdi class="name">{name}</bdi>
      <span>{facts.filter(Boolean).join(" · ")}</span>
    </div>
  );
}

function giveHint() {
  inTurn(() => {
    hintFor.value = game.value;
    showsSolution.value = false;
    chosenTool.value = "play";
  });
}

function Actions() {
  const words = text.value;
  const answer = lastAnswer.value?.answer;
  const step = (name: "undo" | "redo" | "restart", change: () => void, isPossible: boolean) => (
    <Action
      label={words[name]}
      icon={name}
      look="icon-only"
      disabled={!isPossible}
      onClick={() => {
        inTurn(change);
      }}
    />
  );
  return (
    <div class="actions">
      <div>
        <Action
          label={showsSolution.value ? words.hideSolution : words.showSolution}
          icon="target"
          look="primary"
          onClick={() => (showsSolution.value = !showsSolution.value)}
        />
        <Action
          label={words.hint}
          icon="hint"
          disabled={answer !== undefined && !("count" in answer && answer.count > 0)}
          onClick={giveHint}
        />
      </div>
      <div>
        {step("undo", undo, canUndo.value)}
        {step("redo", redo, canRedo.value)}
        {step("restart", restart, pressesMade.value > 0)}
      </div>
    </div>
  );
}

function ToolHelp() {
  const showsRings = tool.value === "play" && lightsAreButtons(game.value) && shownPresses.value?.some(Boolean);
  const fill = (state: number) => (
    <Action
      label={stateName(state, game.value.states)}
      onClick={() => {
        edit((current) => paintAll(current, state));
      }}
    />
  );
  return (
    <div class="tool-help">
      <p>{showsRings ? text.value.ringHelp : text.value.toolHelp[tool.value]}</p>
      {tool.value === "lights" && (
        <div>
          {fill(0)}
          {fill(1)}
        </div>
      )}
    </div>
  );
}

export function Stage() {
  const words = text.value;
  const stage = useRef<HTMLElement>(null);
  useEffect(() => {
    if (arrivals.value > 0) stage.current?.scrollIntoView({ block: "nearest" });
  }, [arrivals.value]);
  return (
    <section ref={stage} class="stage" aria-label={words.board}>
      <Failure of="link" />
      <Failure of="board" />
      <Segments
        label={words.tool}
        value={tool.value}
        options={tools.value.map((offered) => [offered, words.tools[offered]])}
        onChange={(chosen) => (chosenTool.value = chosen)}
      />
      <PackPicker />
      <div class="console">
        <Caption />
        <Board />
        <ButtonPad />
      </div>
      <Verdict />
      <Actions />
      <ToolHelp />
    </section>
  );
}
