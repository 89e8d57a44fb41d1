// The board with everything that belongs right beside it.
import { useEffect, useMemo } from "preact/hooks";
import { showsPlates } from "../model/game";
import type { Position } from "../model/position";
import { chooseTool, inOrder, inTurn, openFromPack, redo, restart, undo } from "../state/actions";
import { arrivals } from "../state/loading";
import { answer, solution } from "../state/search";
import { text } from "../state/settings";
import { canRedo, canUndo, game, position } from "../state/timeline";
import { chosenTool, hintFor, showsShot, showsSolution, tool, tools } from "../state/view";
import { Board } from "./board/Board";
import { ButtonPad } from "./board/ButtonPad";
import { Caption } from "./board/Caption";
import { Plates } from "./board/Plates";
import { ShotBoard } from "./board/ShotBoard";
import { Action, Segments } from "./controls";
import { Plan } from "./Plan";
import { ColourQuestion, ToolPanel } from "./ToolPanel";
import { Verdict } from "./Verdict";

function PackPicker({ levels, index }: NonNullable<Position["pack"]>) {
  const words = text.value;
  // Thousands of options are not made anew for every press.
  const options = useMemo(
    () =>
      levels.map(({ name }, place) => (
        <option key={place} value={place}>
          {[words.packPlace(place + 1, levels.length), name].filter(Boolean).join(" · ")}
        </option>
      )),
    [levels, words],
  );
  const step = (name: "previous" | "next", to: number) => (
    <Action
      label={words[name]}
      icon={name}
      look="icon-only"
      disabled={!(to in levels)}
      onClick={() => {
        openFromPack(to);
      }}
    />
  );
  return (
    <div class="pack field">
      {step("previous", index - 1)}
      <select
        aria-label={words.goToPuzzle}
        value={index}
        onChange={(event) => {
          openFromPack(Number(event.currentTarget.value));
        }}
      >
        {options}
      </select>
      {step("next", index + 1)}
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
  const isShowing = showsSolution.value && tool.value === "play";
  const toggleSolution = () => {
    inOrder(() => {
      showsSolution.value = !isShowing;
      chosenTool.value = "play";
    });
  };
  const step = (name: "undo" | "redo" | "restart", change: () => void, isPossible: boolean) => (
    <Action label={words[name]} icon={name} look="icon-only" disabled={!isPossible} onClick={change} />
  );
  return (
    <div class="actions">
      <div>
        <Action
          label={isShowing ? words.hideSolution : words.showSolution}
          icon="target"
          look="primary"
          onClick={toggleSolution}
        />
        <Action label={words.hint} icon="hint" disabled={answer.value && !solution.value?.count} onClick={giveHint} />
      </div>
      <div>
        {step("undo", undo, canUndo.value)}
        {step("redo", redo, canRedo.value)}
        {step("restart", restart, position.value.moves.length > 0)}
      </div>
    </div>
  );
}

export function Stage() {
  const words = text.value;
  const { pack, shot } = position.value;
  useEffect(() => {
    if (arrivals.value > 0) scrollTo({ top: 0 });
  }, [arrivals.value]);
  return (
    <section class="stage" aria-label={words.board}>
      <Segments
        label={words.tool}
        value={tool.value}
        options={tools.value.map((offered) => [
          offered,
          shot && offered === "lights" ? words.correct : words.tools[offered],
        ])}
        onChange={chooseTool}
      />
      {pack && <PackPicker {...pack} />}
      <div class="console">
        <Caption />
        {shot && showsShot.value ? <ShotBoard shot={shot} /> : showsPlates(game.value) ? <Plates /> : <Board />}
        <ButtonPad />
      </div>
      <ColourQuestion />
      <Actions />
      {tool.value !== "play" && <ToolPanel />}
      <Verdict />
      <Plan />
      {tool.value === "play" && <ToolPanel />}
    </section>
  );
}
