import { lightsAreButtons } from "../model/game";
import { press } from "../state/actions";
import { game } from "../state/history";
import { text } from "../state/settings";
import { hintedButton, pointedButton, shownPresses } from "../state/view";

const mostListed = 8;

function listLights(lights: number[]): string {
  const listed = lights.slice(0, mostListed).map((light) => light + 1);
  return [...listed, ...(lights.length > mostListed ? ["…"] : [])].join(", ");
}

/** The buttons of a puzzle whose lights are not themselves pressed. */
export function ButtonPad() {
  if (lightsAreButtons(game.value)) return null;
  const words = text.value;
  const leave = () => (pointedButton.value = undefined);
  return (
    <div class="pad" role="group" aria-label={words.buttons}>
      {game.value.buttons?.map((lights, button) => {
        const times = shownPresses.value?.[button] ?? 0;
        const point = () => (pointedButton.value = button);
        const name = words.button(button + 1);
        const moves = words.moves(listLights(lights));
        return (
          <button
            key={button}
            type="button"
            class={`key ${times > 0 ? "due" : ""} ${hintedButton.value === button ? "hinted" : ""}`}
            aria-label={`${name} ${moves}${times > 0 ? `: ${words.pressTimes(times)}` : ""}`}
            onPointerEnter={point}
            onPointerLeave={leave}
            onFocus={point}
            onBlur={leave}
            onClick={() => {
              press(button);
            }}
          >
            <strong>{name}</strong> <small>{moves}</small>
            {times > 0 && <span class="times" data-times={times} />}
          </button>
        );
      })}
    </div>
  );
}
