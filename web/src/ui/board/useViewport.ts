// Sizes the cells to the room there is, and says which are in view: only those are drawn, however large the board.
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const largestCell = 104;
/** Below this the board scrolls instead of shrinking. */
const smallestCell = (showsDigits: boolean) => (showsDigits ? 26 : 14);
/** A board that must scroll anyway may as well be easy to tap. */
const scrollingCell = 32;
/** The height that the header, the answer and the buttons take around the board. */
const surroundings = 410;
const besideCaption = 120;
const leastHeight = 300;
const spareCells = 2;

/** The pixels that a board may take. */
export function useRoom() {
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const measure = () => {
      const { clientWidth, clientHeight } = document.documentElement;
      // On a phone on its side the controls stand beside the board, as in screens.css.
      const isOnItsSide = clientHeight <= 500 && clientWidth > clientHeight;
      const height = isOnItsSide ? clientHeight - besideCaption : Math.max(leastHeight, clientHeight - surroundings);
      setRoom({ width: frame.current?.offsetWidth ?? 0, height });
    };
    const observer = new ResizeObserver(measure);
    observer.observe(document.documentElement);
    addEventListener("resize", measure);
    measure();
    return () => {
      observer.disconnect();
      removeEventListener("resize", measure);
    };
  }, []);
  return { frame, room };
}

/** `board` is in cells, and `margin` is the pixels that its rulers take. */
export function useViewport(board: { width: number; height: number }, margin: number, showsDigits: boolean) {
  const { frame, room } = useRoom();
  const [scroll, setScroll] = useState({ left: 0, top: 0 });
  const [width, height] = [room.width - margin, room.height - margin];
  const fitting = Math.floor(Math.min(width / board.width, height / board.height, largestCell));
  const shrunk = Math.max(smallestCell(showsDigits), fitting);
  // A board that is a little too tall makes the page longer, which is handier than a second scroll bar.
  const scrolls = board.height * shrunk > Math.max(height, width) || board.width * shrunk > width;
  const cell = scrolls ? scrollingCell : shrunk;
  const isWithin = (at: number, offset: number, extent: number) =>
    !scrolls || (at > offset / cell - spareCells - 1 && at < (offset + extent) / cell + spareCells);
  return {
    frame,
    cell,
    height: room.height,
    scrolls,
    onScroll: () => {
      setScroll({ left: frame.current?.scrollLeft ?? 0, top: frame.current?.scrollTop ?? 0 });
    },
    showsX: (x: number) => isWithin(x, scroll.left, room.width),
    showsY: (y: number) => isWithin(y, scroll.top, room.height),
  };
}
