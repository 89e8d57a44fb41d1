import type { TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { paintGoal, paintHole, paintLight } from "../model/edits";
import { lightsAreButtons, type Game } from "../model/game";
import { edit, press } from "../state/actions";
import { game } from "../state/history";
import { text } from "../state/settings";
import { hintedButton, pointedButton, shownPresses, tool, witness, type Tool } from "../state/view";
import { Cell } from "./Cell";
import { useViewport } from "./useViewport";

/** Lights that are no grid are laid out in rows of this many. */
const listColumns = (lights: number) => (lights <= 6 ? lights : Math.ceil(Math.sqrt(lights * 2)));

function isTappable(current: Game, using: Tool, index: number): boolean {
  if (current.lights[index] === null) return using === "holes";
  return using !== "play" || lightsAreButtons(current);
}

function tap(index: number) {
  const using = tool.value;
  if (!isTappable(game.value, using, index)) return;
  if (using === "play") press(index);
  else edit((current) => ({ lights: paintLight, holes: paintHole, goal: paintGoal })[using](current, index));
}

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

export function Board() {
  const current = game.value;
  const count = current.lights.length;
  const columns = current.isGrid ? current.columns : listColumns(count);
  const rows = Math.ceil(count / columns);
  const viewport = useViewport(rows, columns, current.states > 2 || !current.isGrid);

  const [wantedCursor, setCursor] = useState(0);
  const cursor = Math.min(wantedCursor, count - 1);
  const followsCursor = useRef(false);
  const cursorCell = () => viewport.frame.current?.querySelector<HTMLElement>('[tabindex="0"]');
  const hinted = lightsAreButtons(current) ? hintedButton.value : undefined;
  useLayoutEffect(() => {
    if (hinted !== undefined) setCursor(hinted);
  }, [hinted]);
  useLayoutEffect(() => {
    if (followsCursor.current) cursorCell()?.focus();
    else if (cursor === hinted) cursorCell()?.scrollIntoView({ block: "nearest", inline: "nearest" });
    followsCursor.current = false;
  }, [cursor, hinted]);

  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>) => {
    const target = event.altKey ? undefined : moved(event.key, cursor, columns, count);
    if (target === undefined) return;
    event.preventDefault();
    followsCursor.current = target !== cursor;
    setCursor(target);
  };

  const pictured = tool.value === "goal" && Array.isArray(current.goal) ? current.goal : undefined;
  const presses = !pictured && lightsAreButtons(current) ? shownPresses.value : undefined;
  const pointed = current.buttons?.[pointedButton.value ?? -1];
  const columnsInView = viewport.columnsInView(cursor % columns);
  const drawCell = (row: number, column: number) => {
    const index = row * columns + column;
    const light = current.lights[index];
    if (light === undefined) return null;
    return (
      <Cell
        key={column}
        column={column}
        place={current.isGrid ? text.value.cell(row + 1, column + 1) : text.value.light(index + 1)}
        number={lightsAreButtons(current) ? undefined : index + 1}
        light={light !== null && pictured ? (pictured[index] ?? 0) : light}
        states={current.states}
        presses={presses?.[index] ?? 0}
        weight={witness.value?.weights[index] ?? 0}
        isHinted={index === hinted}
        isPointedAt={pointed?.includes(index) ?? false}
        isCursor={index === cursor}
        isTappable={isTappable(current, tool.value, index)}
        onFocus={() => {
          setCursor(index);
        }}
        onTap={() => {
          tap(index);
        }}
      />
    );
  };

  return (
    <div
      ref={viewport.frame}
      class={viewport.scrolls ? "viewport scrolls" : "viewport"}
      style={{ "--height": `${String(viewport.height)}px` }}
      onScroll={viewport.onScroll}
    >
      <div
        role="grid"
        class={`board ${current.isGrid ? "" : "list"} ${viewport.cell <= 28 ? "fine" : ""}`}
        data-tool={tool.value}
        aria-label={text.value.board}
        aria-rowcount={rows}
        aria-colcount={columns}
        style={{ "--cell": `${String(viewport.cell)}px`, "--rows": rows, "--columns": columns }}
        onKeyDown={onKeyDown}
      >
        {viewport.rowsInView(Math.floor(cursor / columns)).map((row) => (
          <div key={row} role="row" aria-rowindex={row + 1} style={{ "--row": row }}>
            {columnsInView.map((column) => drawCell(row, column))}
          </div>
        ))}
      </div>
    </div>
  );
}
