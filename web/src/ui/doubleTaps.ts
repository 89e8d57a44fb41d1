// The second half of a double tap must not land on the screen that the first half opened.
import { screen } from "../state/view";

const doubleTapMs = 450;
const doubleTapPixels = 24;

export function ignoreTapsThrough() {
  let last = { time: -Infinity, x: 0, y: 0, screen: screen.value };
  const onClick = (event: MouseEvent) => {
    const isNear = Math.hypot(event.clientX - last.x, event.clientY - last.y) < doubleTapPixels;
    // A click from the keyboard has no detail, and no place.
    if (event.detail > 0 && isNear && event.timeStamp - last.time < doubleTapMs && screen.value !== last.screen) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { time: event.timeStamp, x: event.clientX, y: event.clientY, screen: screen.value };
    }
  };
  addEventListener("click", onClick, true);
}
