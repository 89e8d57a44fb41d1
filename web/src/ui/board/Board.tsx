import { isCubeNet, isGrid } from "../../model/game";
import { text } from "../../state/settings";
import { game } from "../../state/timeline";
import { tool } from "../../state/view";
import { isOnOrOff } from "../../text/describe";
import { Cells, upTo } from "./Cells";
import { geometryOf } from "./geometry";
import { useViewport } from "./useViewport";

/** A longer side than this is not counted at a glance, and gets numbers. */
const longestUnruled = 7;
const rulerPixels = 24;

interface RulerProps {
  along: "columns" | "rows";
  count: number;
  cell: number;
  shows: (at: number) => boolean;
}

function Ruler({ along, count, cell, shows }: RulerProps) {
  const every = cell >= 20 ? 1 : 5;
  const numbered = upTo(count).filter((at) => shows(at) && (at === 0 || (at + 1) % every === 0));
  return (
    <div class={`ruler ${along}`} aria-hidden="true">
      {numbered.map((at) => (
        <span key={at} style={{ "--at": at }}>
          {at + 1}
        </span>
      ))}
    </div>
  );
}

function CubeFaces() {
  const { top, left, front, right, back, bottom } = text.value.cubeFaces;
  const places = [
    [top, 1, 0],
    [left, 0, 1],
    [front, 1, 1],
    [right, 2, 1],
    [back, 3, 1],
    [bottom, 1, 2],
  ] as const;
  return places.map(([name, x, y]) => (
    <div key={name} class={`cube-face ${x === 1 ? "middle" : ""}`} style={{ "--x": 3 * x, "--y": 3 * y }}>
      {name !== front && <span>{name}</span>}
    </div>
  ));
}

export function Board() {
  const current = game.value;
  const geometry = geometryOf(current, tool.value === "holes");
  const { rows, columns, shape } = geometry;
  const isCube = isCubeNet(current);
  const isRuled = isGrid(current) && shape === "squares" && !isCube && Math.max(rows, columns) > longestUnruled;
  const showsDigits = !isOnOrOff(current) || !isGrid(current);
  const { frame, cell, height, scrolls, onScroll, showsX, showsY } = useViewport(
    geometry,
    isRuled ? rulerPixels : 0,
    showsDigits,
  );
  return (
    <>
      {scrolls && <p class="scroll-note">{text.value.scrollNote(rows, columns)}</p>}
      <div
        ref={frame}
        class={scrolls ? "viewport scrolls" : "viewport"}
        style={{
          "--room": `${String(height)}px`,
          "--cell": `${String(cell)}px`,
          "--ruler": `${String(rulerPixels)}px`,
        }}
        onScroll={onScroll}
      >
        <div class={isRuled ? "sheet ruled" : "sheet"}>
          {isRuled && <Ruler along="columns" count={columns} cell={cell} shows={showsX} />}
          {isRuled && <Ruler along="rows" count={rows} cell={cell} shows={showsY} />}
          <Cells geometry={geometry} across={cell} down={cell} showsX={showsX} showsY={showsY} scrolls={scrolls}>
            {isCube && <CubeFaces />}
          </Cells>
        </div>
      </div>
    </>
  );
}
