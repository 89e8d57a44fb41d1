import { cycleWire, wireCounts } from "../model/edits";
import { limits } from "../model/limits";
import { edit } from "../state/actions";
import { game } from "../state/history";
import { text } from "../state/settings";
import { Card } from "./controls";

function Wire({ button, light, count }: { button: number; light: number; count: number }) {
  const times = count > 1 ? `×${String(count)}` : "";
  return (
    <button
      type="button"
      class="wire"
      aria-label={`${text.value.wire(button + 1, light + 1)} ${times}`.trim()}
      aria-pressed={count > 0}
      onClick={() => {
        edit((current) => cycleWire(current, button, light));
      }}
    >
      {light + 1}
      <small>{times}</small>
    </button>
  );
}

export function WiringCard() {
  const words = text.value;
  const { isGrid, lights, buttons = [] } = game.value;
  if (isGrid) return null;
  const isEditable = lights.length * buttons.length <= limits.editableWiring;
  return (
    <Card title={words.wiring}>
      <p class="note">{isEditable ? words.wiringHelp : words.wiringTooLarge}</p>
      {isEditable &&
        buttons.map((_, button) => (
          <div key={button} class="wires">
            <span>{words.button(button + 1)}</span>
            <div>
              {wireCounts(game.value, button).map(
                (count, light) =>
                  lights[light] !== null && <Wire key={light} button={button} light={light} count={count} />,
              )}
            </div>
          </div>
        ))}
    </Card>
  );
}
