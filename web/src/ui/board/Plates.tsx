// A lock of sliding plates: each has a notch for every state, and a pin in one of them.
import { goalOf, lightsAreButtons, statesOf, stateText, type Light } from "../../model/game";
import { text } from "../../state/settings";
import { setLight, setsLights, tapHandle } from "../../state/taps";
import { game } from "../../state/timeline";
import { shownLights, witness } from "../../state/view";
import { describeLight, describeState } from "../../text/describe";
import { Icon } from "../Icon";
import { upTo } from "./Cells";
import { factsOf, sayFacts, Tags, Times } from "./marks";

/** `way` is the sign of the press. Under "subtracts 1" a press that counts as 1 moves the plate left. */
function Handle({ plate, side }: { plate: number; side: -1 | 1 }) {
  const [words, current] = [text.value, game.value];
  const way = current.direction === "down" ? -side : side;
  if (!lightsAreButtons(current) || (way < 0 && current.direction !== "both")) return <span />;
  const facts = factsOf(plate);
  const times = Math.sign(facts.times) === way ? facts.times : 0;
  const label = [words.slidePlate(plate + 1, side), ...sayFacts({ ...facts, times })];
  return (
    <button
      type="button"
      class={`key handle ${times ? "due" : ""}`}
      aria-label={label.join(": ")}
      onClick={() => {
        tapHandle(plate, side, way);
      }}
    >
      <Icon name={side < 0 ? "previous" : "next"} />
      {times !== 0 && <Times game={{ ...current, direction: "up" }} times={Math.abs(times)} />}
      {way > 0 && <Tags facts={facts} />}
    </button>
  );
}

function Plate({ plate, state }: { plate: number; state: Light }) {
  const [words, current] = [text.value, game.value];
  const name = describeLight(words, current, plate);
  const weight = witness.value?.weights[plate] ?? 0;
  const said = state === null ? words.anyState : describeState(words, current, state);
  return (
    <div class={`plate ${factsOf(plate).isLearner ? "learner" : ""}`} role="group" aria-label={`${name}: ${said}`}>
      <b>
        {plate + 1}
        {weight > 0 && <span class="weight">{weight}</span>}
      </b>
      <Handle plate={plate} side={-1} />
      <div class="notches">
        {upTo(statesOf(current, plate)).map((notch) => (
          <button
            key={notch}
            type="button"
            class={`notch ${goalOf(current, plate) === notch ? "wanted" : ""}`}
            aria-label={words.pair(name, describeState(words, current, notch))}
            aria-pressed={notch === state}
            disabled={!setsLights()}
            onClick={() => {
              setLight(plate, notch);
            }}
          >
            <span>{stateText(current, notch)}</span>
          </button>
        ))}
      </div>
      <Handle plate={plate} side={1} />
    </div>
  );
}

export function Plates() {
  return (
    <div class="plates">
      {shownLights().map(
        (state, plate) => game.value.lights[plate] !== null && <Plate key={plate} plate={plate} state={state} />,
      )}
    </div>
  );
}
