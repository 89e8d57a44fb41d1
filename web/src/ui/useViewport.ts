// Sizes the cells to the room there is, and says which are in view: only those are drawn, however large the board.
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const largestCell = 104;
/** Below this the board scrolls instead of shrinking. */
const smallestCell = (showsDigits: boolean) => (showsDigits ? 24 : 14);
/** A board that must scroll anyway may as well be easy to tap. */
const scrollingCell = 28;
/** The height that the header, the answer and the buttons take around the board. */
const surroundings = 400;
const leastHeight = 330;
const spareCells = 2;

function inView(offset: number, extent: number, cell: number, count: number, kept: number): number[] {
  const first = Math.max(0, Math.floor(offset / cell) - spareCells);
  const end = Math.min(count, Math.ceil((offset + extent) / cell) + spareCells);
  const visible = Array.from({ length: Math.max(0, end - first) }, (_, step) => first + step);
  // The cell with the focus must stay in the page even when it is scrolled away.
  return kept < first ? [kept, ...visible] : kept >= end ? [...visible, kept] : visible;
}

export function useViewport(rows: number, columns: number, showsDigits: boolean) {
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState({ width: 0, height: 0 });
  const [scroll, setScroll] = useState({ left: 0, top: 0 });

  useLayoutEffect(() => {
    const measure = () => {
      const height = Math.max(leastHeight, document.documentElement.clientHeight - surroundings);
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

  const fitting = Math.floor(Math.min(room.width / columns, room.height / rows, largestCell));
  // A board that is a little too tall makes the page longer, which is handier than a second scroll bar.
  const tallest = Math.max(room.height, room.width);
  const shrunk = Math.max(smallestCell(showsDigits), fitting);
  const scrolls = rows * shrunk > tallest || columns * shrunk > room.width;
  const cell = scrolls ? scrollingCell : shrunk;
  const height = scrolls ? room.height : rows * cell;
  return {
    frame,
    cell,
    height,
    scrolls,
    onScroll: () => {
      setScroll({ left: frame.current?.scrollLeft ?? 0, top: frame.current?.scrollTop ?? 0 });
    },
    rowsInView: (kept: number) => inView(scroll.top, height, cell, rows, kept),
    columnsInView: (kept: number) => inView(scroll.left, room.width, cell, columns, kept),
  };
}
