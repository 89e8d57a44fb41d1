import type { Preset } from "lightsout-solver";
import { withButtonCount, withLightCount, withRules, withSize, withStates } from "../model/edits";
import { firstGrid, firstWiring, rowCount, type Game } from "../model/game";
import { limits } from "../model/limits";
import { edit, editChecked, loadPreset } from "../state/actions";
import { game } from "../state/history";
import { text } from "../state/settings";
import { chosenTool } from "../state/view";
import { Card, Count, entries, Field, Segments, Select, useDraft } from "./controls";
import { Failure } from "./Failure";

const firstPicture = "010/101/010";
// Object keys that look like numbers come first, so the order of the menu is given here.
const presets: Preset[] = ["classic", "mini", "2000", "merlin", "xl25", "cube"];

/** A change handler that applies `change` to the game as it is when its turn comes. */
const editing =
  <Value,>(change: (game: Game, value: Value) => Game) =>
  (value: Value) => {
    edit((current) => change(current, value));
  };

export function stateName(state: number, states: number): string {
  const words = text.value;
  return state === 0 ? words.allOff : states === 2 ? words.allOn : words.allInState(state);
}

function GoalSelect() {
  const words = text.value;
  const { goal, states } = game.value;
  const choose = (current: Game, choice: string) => {
    if (choice === "picture") chosenTool.value = "goal";
    const picture = current.lights.map(() => 0);
    return withRules(current, {
      goal: choice === "uniform" ? choice : choice === "picture" ? picture : Number(choice),
    });
  };
  return (
    <Select
      label={words.goal}
      value={Array.isArray(goal) ? "picture" : String(goal)}
      options={[
        ...Array.from({ length: states }, (_, state) => [String(state), stateName(state, states)] as const),
        ["uniform", words.allAlike],
        ["picture", words.goalPicture],
      ]}
      onChange={editing(choose)}
    />
  );
}

function PatternPicture() {
  const [typed, setTyped] = useDraft(game.value.pattern);
  return (
    <Field label={text.value.picture}>
      {(id) => (
        <input
          id={id}
          class="code"
          value={typed}
          spellcheck={false}
          onInput={(event) => {
            setTyped(event.currentTarget.value);
          }}
          onChange={({ currentTarget: { value: pattern } }) => {
            editChecked((current) => withRules(current, { pattern }));
          }}
        />
      )}
    </Field>
  );
}

function PatternFields() {
  const words = text.value;
  const { buttons, pattern, wrap } = game.value;
  const choice = buttons ? "wiring" : pattern in words.patterns ? pattern : "picture";
  return (
    <>
      <Select<string>
        label={words.pattern}
        value={choice}
        options={[
          ...entries(words.patterns),
          ["picture", words.ownPattern],
          ...(buttons ? [["wiring", words.ownWiring] as const] : []),
        ]}
        onChange={editing((current, chosen) =>
          withRules(current, { buttons: undefined, pattern: chosen === "picture" ? firstPicture : chosen }),
        )}
      />
      {!buttons && (
        <Select
          label={words.wrap}
          value={wrap}
          options={entries(words.wraps)}
          onChange={editing((current, chosen) => withRules(current, { wrap: chosen }))}
        />
      )}
      {choice === "picture" && <PatternPicture />}
    </>
  );
}

function SizeFields() {
  const words = text.value;
  const current = game.value;
  if (!current.isGrid) {
    const [lights, buttons] = [current.lights.length, current.buttons?.length ?? 0];
    return (
      <>
        <Count label={words.lights} value={lights} max={limits.wiring} onChange={editing(withLightCount)} />
        <Count label={words.buttons} value={buttons} max={limits.wiring} onChange={editing(withButtonCount)} />
      </>
    );
  }
  const setRows = editing((now, rows: number) => withSize(now, rows, now.columns));
  const setColumns = editing((now, columns: number) => withSize(now, rowCount(now), columns));
  return (
    <>
      <Count label={words.rows} value={rowCount(current)} max={limits.side} onChange={setRows} />
      <Count label={words.columns} value={current.columns} max={limits.side} onChange={setColumns} />
    </>
  );
}

export function RulesCard() {
  const words = text.value;
  const { isGrid, preset, states, direction } = game.value;
  return (
    <Card title={words.rules}>
      <Segments
        label={words.kind}
        value={isGrid ? "grid" : "wired"}
        options={entries(words.kinds)}
        onChange={editing((_, kind) => (kind === "grid" ? firstGrid : firstWiring))}
      />
      {isGrid && (
        <Select<Preset | "">
          label={words.preset}
          value={preset ?? ""}
          options={[
            ...(preset ? [] : [["", words.custom] as const]),
            ...presets.map((name) => [name, words.presets[name]] as const),
          ]}
          onChange={(chosen) => {
            if (chosen) loadPreset(chosen);
          }}
        />
      )}
      <div class="fields three">
        <SizeFields />
        <Count label={words.states} value={states} min={2} max={limits.states} onChange={editing(withStates)} />
      </div>
      <div class="fields">
        {isGrid && <PatternFields />}
        <GoalSelect />
        {states > 2 && (
          <Select
            label={words.direction}
            value={direction}
            options={entries(words.directions)}
            onChange={editing((current, chosen) => withRules(current, { direction: chosen }))}
          />
        )}
      </div>
      <Failure of="rules" />
    </Card>
  );
}
