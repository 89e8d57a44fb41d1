import type { Preset } from "lightsout-solver";
import { goalPicture, withLightStates, withPattern, withRules, withStates, withSymbols } from "../../model/edits";
import { buttonCount, filled, isGrid, rowCount, stateText, type Face, type Game } from "../../model/game";
import { limits } from "../../model/limits";
import { presets } from "../../model/starters";
import { isWiringEditable, withButtonCount, withLayout, withLightCount } from "../../model/wiring";
import { setPattern, spellOutPattern, switchKind } from "../../state/actions";
import { choosePreset } from "../../state/loading";
import { setColumns, setRows, setStates } from "../../state/screenshots";
import { text } from "../../state/settings";
import { game } from "../../state/timeline";
import { chosenTool } from "../../state/view";
import { describeAllIn } from "../../text/describe";
import { upTo } from "../board/Cells";
import { Card, Count, entries, Line, Segments, Select } from "../controls";
import { checking, editing } from "./editing";
import { MoreRules, splitList } from "./MoreRules";

const firstPicture = "010/101/010";

function GoalSelect() {
  const [words, current] = [text.value, game.value];
  const { goal, states, lightStates = [states] } = current;
  const offered = new Set(upTo(Math.min(limits.states, ...lightStates)));
  if (typeof goal === "number") offered.add(goal);
  const choose = (now: Game, choice: string) => {
    if (choice === "picture") chosenTool.value = "goal";
    return withRules(now, {
      goal: choice === "uniform" ? choice : choice === "picture" ? goalPicture(now) : Number(choice),
    });
  };
  return (
    <Select
      label={words.goal}
      value={Array.isArray(goal) ? "picture" : String(goal)}
      options={[
        ...[...offered].map((state) => [String(state), describeAllIn(words, current, state)] as const),
        ["uniform", words.allAlike],
        ["picture", words.goalPicture],
      ]}
      onChange={checking(choose)}
    />
  );
}

function PatternFields() {
  const [words, current] = [text.value, game.value];
  const { wiring, pattern, wrap } = current;
  const choice = wiring ? "wiring" : pattern in words.patterns ? pattern : "picture";
  return (
    <>
      <Select<string>
        label={words.pattern}
        value={choice}
        options={[
          ...entries(words.patterns),
          ["picture", words.ownPattern],
          ...(wiring || isWiringEditable(current) ? [["wiring", words.ownWiring] as const] : []),
        ]}
        onChange={(chosen) => {
          if (chosen === "wiring") spellOutPattern();
          else setPattern(chosen === "picture" ? firstPicture : chosen);
        }}
      />
      {!wiring && (
        <Select
          label={words.wrap}
          value={wrap}
          options={entries(words.wraps)}
          onChange={editing((now, wrap) => withRules(now, { wrap }))}
        />
      )}
      {choice === "picture" && <Line label={words.picture} value={pattern} isCode onChange={checking(withPattern)} />}
    </>
  );
}

/** One row of lights may have far more states than a grid. Where they go round, the solver takes that as a list. */
const withManyStates = (now: Game, states: number) =>
  now.ends === "stop" ? withStates(now, states) : withLightStates(now, filled(now.lights.length, states));

function SizeFields() {
  const [words, current] = [text.value, game.value];
  return (
    <div class="fields three">
      {isGrid(current) ? (
        <>
          <Count
            label={words.rows}
            value={rowCount(current)}
            max={limits.side}
            onChange={(rows) => {
              setRows(() => rows);
            }}
          />
          <Count
            label={words.columns}
            value={current.columns}
            max={limits.side}
            onChange={(columns) => {
              setColumns(() => columns);
            }}
          />
        </>
      ) : (
        <>
          <Count
            label={words.lights}
            value={current.lights.length}
            max={limits.wiring}
            onChange={editing(withLightCount)}
          />
          <Count
            label={words.buttons}
            value={buttonCount(current)}
            max={limits.wiring}
            onChange={checking(withButtonCount)}
          />
        </>
      )}
      <Count
        label={words.states}
        value={current.states}
        min={2}
        max={rowCount(current) === 1 ? limits.number : limits.states}
        onChange={(states) => {
          if (states > limits.states) checking(withManyStates)(states);
          else setStates(() => states);
        }}
      />
    </div>
  );
}

function withFace(now: Game, face: Face): Game {
  if (face !== "symbols") return { ...now, face, symbols: undefined };
  return withSymbols(
    now,
    upTo(now.states).map((state) => stateText(now, state)),
  );
}

function FaceFields() {
  const words = text.value;
  const { face, symbols, states } = game.value;
  const names = { ...words.faces, plain: states === 2 ? words.onAndOff : words.faces.plain };
  return (
    <>
      <Select
        label={words.face}
        value={face}
        options={entries(names).filter(([offered]) => offered !== "symbols" || states <= limits.states)}
        onChange={editing(withFace)}
      />
      {symbols && (
        <Line
          label={words.symbols}
          value={symbols.join(", ")}
          isCode
          onChange={checking((now, list) => withSymbols(now, splitList(list)))}
        />
      )}
    </>
  );
}

export function RulesCard() {
  const [words, current] = [text.value, game.value];
  const { name = "", layout, preset, states, direction, ends } = current;
  return (
    <Card title={words.rules}>
      <Segments
        label={words.kind}
        value={isGrid(current) ? "grid" : "wired"}
        options={entries(words.kinds)}
        onChange={(kind) => {
          switchKind(kind === "grid");
        }}
      />
      <div class="fields">
        {layout === "grid" ? (
          <Select<Preset | "">
            label={words.preset}
            value={preset ?? ""}
            options={[
              ...(preset ? [] : [["", words.custom] as const]),
              ...presets.map((name) => [name, words.presets[name]] as const),
            ]}
            onChange={(chosen) => {
              if (chosen) choosePreset(chosen);
            }}
          />
        ) : (
          <Select label={words.layout} value={layout} options={entries(words.layouts)} onChange={editing(withLayout)} />
        )}
        <Line
          label={words.name}
          value={name}
          onChange={editing((now, typed) => ({ ...now, name: typed.trim().slice(0, limits.name) || undefined }))}
        />
      </div>
      <SizeFields />
      <div class="fields">
        {isGrid(current) && <PatternFields />}
        <GoalSelect />
        {(states > 2 || ends === "stop") && (
          <Select
            label={words.direction}
            value={direction}
            options={entries(words.directions)}
            onChange={editing((now, direction) => withRules(now, { direction }))}
          />
        )}
        <FaceFields />
      </div>
      <MoreRules />
    </Card>
  );
}
