// The help and the few controls that go with the tool in use.
import { paintAll, withHexagon } from "../model/edits";
import {
  buttonCount,
  isGrid,
  isHex,
  lightsAreButtons,
  rowCount,
  showsPlates,
  statesOf,
  type Game,
} from "../model/game";
import { limits } from "../model/limits";
import { withLightCount } from "../model/wiring";
import { edit, inOrder } from "../state/actions";
import { chooseColours, exchangeColours, setColumns, setRows, setStates, type Recount } from "../state/screenshots";
import { text } from "../state/settings";
import { learnButton, setLight, setsLights, tapButton } from "../state/taps";
import { game, position } from "../state/timeline";
import { brush, chosenBrush, chosenSign, costBrush, duePresses, learner } from "../state/view";
import { shownLights, showsShot, showsWholeShot, sign, tool } from "../state/view";
import { describeAllIn, describeButton, describeLight, describeState, isOnOrOff } from "../text/describe";
import { upTo } from "./board/Cells";
import { Swatch } from "./board/Face";
import { Action, Check, Count, Segments, Select, Stepper } from "./controls";

/** With more states than these, a list of lights is quicker typed than tapped. */
const mostTappedStates = 8;
const mostColours = 6;

const isTyped = (current: Game) =>
  rowCount(current) === 1 && current.states > mostTappedStates && !showsPlates(current);

function Brushes() {
  const [words, current] = [text.value, game.value];
  const states = current.states > 2 && !isTyped(current) && !showsPlates(current) ? upTo(current.states) : [];
  const brushes = [...states, ...(tool.value === "goal" ? [null] : [])];
  if (brushes.length === 0) return null;
  return (
    <div class="brushes" role="group" aria-label={words.brush}>
      {["next" as const, ...brushes].map((offered) => (
        <button
          key={offered}
          type="button"
          aria-label={typeof offered === "number" ? words.paint(describeState(words, current, offered)) : undefined}
          aria-pressed={offered === brush.value}
          onClick={() => {
            inOrder(() => (chosenBrush.value = offered));
          }}
        >
          {offered === "next" ? (
            words.nextState
          ) : offered === null ? (
            words.paintAny
          ) : (
            <Swatch game={current} state={offered} />
          )}
        </button>
      ))}
    </div>
  );
}

function TypedStates() {
  const current = game.value;
  const first = Number(current.face === "fromOne");
  return (
    <div class="fields many">
      {shownLights().map((state, light) => (
        <Count
          key={light}
          label={describeLight(text.value, current, light)}
          value={state === null ? undefined : state + first}
          min={first}
          max={statesOf(current, light) - 1 + first}
          onChange={(typed) => {
            setLight(light, typed - first);
          }}
        />
      ))}
    </div>
  );
}

/** The size, within reach of the board on a phone. Where a wiring fixes it there is nothing to step. */
function Sizes() {
  const [words, current] = [text.value, game.value];
  const { lights, columns, states, wiring, lightStates } = current;
  const side = position.value.shot ? limits.shotSide : limits.side;
  const stepping =
    (countOf: (game: Game) => number, change: (game: Game, count: number) => Game, min: number, max: number) =>
    (recount: Recount) => {
      edit((now) => change(now, Math.min(Math.max(recount(countOf(now)), min), max)));
    };
  const isHexagon = isHex(current) && columns === rowCount(current) && columns % 2 === 1 && lights[0] === null;
  return (
    <div class="steppers">
      {!isGrid(current) ? (
        <Stepper
          label={words.lights}
          value={lights.length}
          max={limits.wiring}
          onChange={stepping((now) => now.lights.length, withLightCount, 1, limits.wiring)}
        />
      ) : isHexagon ? (
        <Stepper
          label={words.side}
          value={(columns + 1) / 2}
          min={2}
          max={side / 2}
          onChange={stepping((now) => (now.columns + 1) / 2, withHexagon, 2, side / 2)}
        />
      ) : (
        !wiring && (
          <>
            <Stepper label={words.rows} value={rowCount(current)} max={side} onChange={setRows} />
            <Stepper label={words.columns} value={columns} max={side} onChange={setColumns} />
          </>
        )
      )}
      {!lightStates && states <= limits.states && (
        <Stepper label={words.states} value={states} min={2} max={limits.states} onChange={setStates} />
      )}
    </div>
  );
}

function Fills() {
  const [words, current] = [text.value, game.value];
  const { states, goal } = current;
  const action = (label: string, run: (state: number) => void, state: number) => (
    <Action
      key={state}
      label={label}
      onClick={() => {
        run(state);
      }}
    />
  );
  const fill = (state: number) => {
    edit((now) => paintAll(now, state));
  };
  if (!position.value.shot) {
    const offered = isOnOrOff(current) ? [0, 1] : [typeof goal === "number" ? goal : 0];
    return offered.map((state) => action(describeAllIn(words, current, state), fill, state));
  }
  return upTo(states > mostColours ? 0 : states - 1).map((low) =>
    action(states === 2 ? words.exchangeOnOff : words.exchange(low, low + 1), exchangeColours, low),
  );
}

function Way() {
  const words = text.value;
  return (
    <Segments
      label={words.way}
      value={String(sign.value)}
      options={[
        ["-1", showsPlates(game.value) ? words.ways.left : words.ways.back],
        ["1", showsPlates(game.value) ? words.ways.right : words.ways.forward],
      ]}
      onChange={(way) => (chosenSign.value = way === "1" ? 1 : -1)}
    />
  );
}

function Learning() {
  const [words, current] = [text.value, game.value];
  const buttons = upTo(buttonCount(current)).filter(
    (button) => !lightsAreButtons(current) || current.lights[button] !== null,
  );
  return (
    <div class="fields">
      <Select
        label={words.learner}
        value={String(learner.value)}
        options={buttons.map((button) => [String(button), describeButton(words, current, button)])}
        onChange={(button) => {
          tapButton(Number(button));
        }}
      />
      <Action label={words.learn} look="primary" disabled={!position.value.copied} onClick={learnButton} />
    </div>
  );
}

function help(): string {
  const [words, current, using] = [text.value, game.value, tool.value];
  if (using === "lights" && position.value.shot) return words.shotHelp;
  if (using === "learn") return words.learnHelp(describeButton(words, current, learner.value));
  if (using === "lights" && !isGrid(current)) {
    if (current.unlearned?.length) return words.thenLearn;
    if (current.layout === "dials" || current.layout === "plates") return words.thenWire;
  }
  const showsRings = duePresses.value.size > 0 && lightsAreButtons(current) && !showsPlates(current);
  if (!showsRings) return words.toolHelp[using];
  return current.states > 2 ? words.ringTimesHelp : words.ringHelp;
}

/** Where a picture does not show which colour is which state, the player says so by tapping cells, or picks an answer. */
export function ColourQuestion() {
  const [words, { asking }] = [text.value, position.value.shot ?? {}];
  if (!asking) return null;
  const [wanted = 0] = asking.states;
  return (
    <div class="card colour-question">
      <p role="alert">
        <strong>
          {game.value.states === 2 ? words.tapLitCell : wanted === 0 ? words.tapOffCell : words.tapNextColour(wanted)}
        </strong>
      </p>
      <details>
        <summary>{words.noSuchCell}</summary>
        <div class="choices">
          {asking.choices.map((choice) => (
            <button
              key={choice.meaning}
              type="button"
              class="action"
              onClick={() => {
                chooseColours(choice);
              }}
            >
              {choice.colours.map((colour) => (
                <i key={colour} style={{ background: colour.replace("hole=", "") }} />
              ))}
              {choice.meaning.replaceAll(/ ?[(（]#\w+[)）]/g, "")}
            </button>
          ))}
        </div>
      </details>
    </div>
  );
}

export function ToolPanel() {
  const [words, current, using] = [text.value, game.value, tool.value];
  const { shot } = position.value;
  const tapsEitherWay = using === "play" && lightsAreButtons(current) && !showsPlates(current);
  return (
    <div class="tool-panel">
      {setsLights() && <Brushes />}
      {setsLights() && isTyped(current) && <TypedStates />}
      {current.direction === "both" && (tapsEitherWay || using === "learn") && <Way />}
      {using === "costs" && (
        <Count
          label={words.costBrush}
          value={costBrush.value}
          max={limits.number}
          onChange={(cost) => (costBrush.value = cost)}
        />
      )}
      <div class="tool-help" hidden={shot?.asking !== undefined} data-long={shot !== undefined}>
        <p>{help()}</p>
        {using === "lights" && (
          <div>
            <Fills />
          </div>
        )}
      </div>
      {using === "learn" && <Learning />}
      {using === "lights" && <Sizes />}
      {shot && (
        <div class="checks">
          <Check label={words.showShot} value={showsShot.value} onChange={(shows) => (showsShot.value = shows)} />
          {using === "lights" && showsShot.value && (
            <Check
              label={words.wholeShot}
              value={showsWholeShot.value}
              onChange={(shows) => (showsWholeShot.value = shows)}
            />
          )}
        </div>
      )}
    </div>
  );
}
