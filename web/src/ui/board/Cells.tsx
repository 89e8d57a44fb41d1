// The lights as one grid for the keyboard and for screen readers, on a drawn board or over a screenshot.
import type { ComponentChildren, TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { lightsAreButtons, orderMatters } from "../../model/game";
import { text } from "../../state/settings";
import { game } from "../../state/timeline";
import { hint, shownLights, shownMoves, tool } from "../../state/view";
import { Cell } from "./Cell";
import type { Geometry } from "./geometry";

function moved(key: string, index: number, columns: number, count: number): number | undefined {
  const rowStart = index - (index % columns);
  const rowEnd = Math.min(rowStart + columns, count) - 1;
  const targets: Partial<Record<string, number>> = {
    ArrowLeft: Math.max(rowStart, index - 1),
    ArrowRight: Math.min(rowEnd, index + 1),
    ArrowUp: index >= columns ? index - columns : index,
    ArrowDown: index + columns < count ? index + columns : index,
    Home: rowStart,
    End: rowEnd,
  };
  return targets[key];
}

export const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

interface CellsProps {
  geometry: Geometry;
  /** The size of a cell, in pixels. */
  across: number;
  down: number;
  showsX?: (x: number) => boolean;
  showsY?: (y: number) => boolean;
  /** Only a part of the board is in view, so the view follows the next press. */
  scrolls?: boolean;
  children?: ComponentChildren;
}

export function Cells({
  geometry,
  across,
  down,
  showsX = () => true,
  showsY = () => true,
  scrolls = false,
  children,
}: CellsProps) {
  const { rows, columns } = geometry;
  const lights = shownLights();
  const grid = useRef<HTMLDivElement>(null);
  const [wantedCursor, setCursor] = useState(
    Math.max(
      0,
      game.value.lights.findIndex((light) => light !== null),
    ),
  );
  const cursor = Math.min(wantedCursor, lights.length - 1);
  const followsCursor = useRef(false);
  const next = scrolls || orderMatters(game.value) ? shownMoves.value[0] : hint.value;
  const hinted = lightsAreButtons(game.value) ? next?.[0] : undefined;
  useLayoutEffect(() => {
    if (hinted !== undefined) setCursor(hinted);
  }, [hinted]);
  useLayoutEffect(() => {
    const cell = grid.current?.querySelector<HTMLElement>('[tabindex="0"]');
    if (followsCursor.current) cell?.focus();
    else if (cursor === hinted) cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
    followsCursor.current = false;
  }, [cursor, hinted]);

  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>) => {
    const target = event.altKey ? undefined : moved(event.key, cursor, columns, lights.length);
    if (target === undefined) return;
    event.preventDefault();
    followsCursor.current = target !== cursor;
    setCursor(target);
  };

  const drawCell = (row: number, column: number) => {
    const light = row * columns + column;
    const [state, x, y] = [lights[light], geometry.x(row, column), geometry.y(row, column)];
    // The cell with the focus must stay in the page even when it is scrolled away.
    if (state === undefined || !(showsX(x) || light === cursor)) return null;
    const onFocus = () => {
      setCursor(light);
    };
    // Holes that the outline of a hexagon cuts off have no place on the board.
    const inside = Math.min(Math.max(0, x), geometry.width - 1);
    return <Cell key={column} {...{ light, state, column, y, onFocus }} x={inside} isCursor={light === cursor} />;
  };

  const size = Math.min(across, down);
  return (
    <div
      class={`board ${geometry.shape} ${size <= 28 ? "fine" : ""} ${size < 56 ? "compact" : ""}`}
      data-tool={tool.value}
      style={{
        "--across": `${String(across)}px`,
        "--down": `${String(down)}px`,
        "--width": geometry.width,
        "--height": geometry.height,
      }}
    >
      {children}
      <div
        ref={grid}
        role="grid"
        aria-label={text.value.board}
        aria-rowcount={rows}
        aria-colcount={columns}
        onKeyDown={onKeyDown}
      >
        {upTo(rows)
          .filter((row) => showsY(geometry.y(row, 0)) || row === Math.floor(cursor / columns))
          .map((row) => (
            <div key={row} role="row" aria-rowindex={row + 1}>
              {upTo(columns)
                .map((column) => drawCell(row, column))
                .filter(Boolean)}
            </div>
          ))}
      </div>
    </div>
  );
}
