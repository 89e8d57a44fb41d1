// The board drawn over the screenshot that it was read from, with corners to drag.
import type { TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { boundsOf, isConvex, perspectiveMatrix, type Box, type Corners, type Point, type Shot } from "../../model/shot";
import { findImage } from "../../state/images";
import { moveGrid } from "../../state/screenshots";
import { text } from "../../state/settings";
import { game } from "../../state/timeline";
import { showsShot, showsWholeShot, tool } from "../../state/view";
import { Cells } from "./Cells";
import { geometryOf } from "./geometry";
import { useRoom } from "./useViewport";

const cornerNames = ["topLeft", "topRight", "bottomRight", "bottomLeft"] as const;

const wholeImage: Box = { left: 0, top: 0, right: 1, bottom: 1 };
/** How far an arrow key moves a corner, as a fraction of the image. */
const keyStep = 0.005;
/** In pixels. A handle stands this far outside its corner, so that it covers no cell. */
const handleOffset = 24;
const handleRoom = 30;

function around({ left, top, right, bottom }: Box, share: number): Box {
  const [across, down] = [(right - left) * share, (bottom - top) * share];
  return {
    left: Math.max(0, left - across),
    top: Math.max(0, top - down),
    right: Math.min(1, right + across),
    bottom: Math.min(1, bottom + down),
  };
}

/** Undefined if the board would fold over. */
function withCornerMoved(corners: Corners, corner: number, across: number, down: number): Corners | undefined {
  const within = (value: number) => Math.min(Math.max(value, 0), 1);
  const moved = corners.map(([x, y], index) =>
    index === corner ? [within(x + across), within(y + down)] : [x, y],
  ) as Corners;
  return isConvex(moved) ? moved : undefined;
}

function useImageUrl(key: string) {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    void findImage(key).then((found) => {
      setUrl(found?.url);
      if (!found) showsShot.value = false;
    });
  }, [key]);
  return url;
}

const pixels = (value: number) => `${String(value)}px`;

export function ShotBoard({ shot }: { shot: Shot }) {
  const { frame, room } = useRoom();
  const url = useImageUrl(shot.image);
  const [draft, setDraft] = useState<{ of: Shot; corners: Corners }>();
  const grip = useRef<{ x: number; y: number; corners: Corners } | undefined>(undefined);
  const corners = draft?.of === shot ? draft.corners : shot.corners;
  const isFitting = tool.value === "lights";

  // The view follows the box only once it is let go, so that the picture holds still under the finger.
  const view = isFitting && showsWholeShot.value ? wholeImage : around(boundsOf(shot.corners), isFitting ? 0.16 : 0.04);
  const [viewWidth, viewHeight] = [view.right - view.left, view.bottom - view.top];
  const width = Math.max(
    1,
    Math.min((room.width - (isFitting ? 2 * handleRoom : 0)) / viewWidth, (room.height * shot.aspect) / viewHeight),
  );
  const height = width / shot.aspect;
  const toPixels = ([x, y]: Point): Point => [(x - view.left) * width, (y - view.top) * height];
  const placed = ([x, y]: Point) => ({ left: pixels(x), top: pixels(y) });
  const shown = corners.map(toPixels) as Corners;

  const handle = ([x, y]: Point, corner: number) => {
    const [oppositeX, oppositeY] = shown[(corner + 2) % 4] ?? [0, 0];
    const outward = Math.atan2(y - oppositeY, x - oppositeX);
    const move = (from: Corners, across: number, down: number) => {
      const moved = withCornerMoved(from, corner, across, down);
      if (moved) setDraft({ of: shot, corners: moved });
    };
    const onPointerMove = ({ clientX, clientY }: TargetedPointerEvent<HTMLElement>) => {
      if (grip.current)
        move(grip.current.corners, (clientX - grip.current.x) / width, (clientY - grip.current.y) / height);
    };
    const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>) => {
      const along = (less: string, more: string) => keyStep * (Number(event.key === more) - Number(event.key === less));
      const [across, down] = [along("ArrowLeft", "ArrowRight"), along("ArrowUp", "ArrowDown")];
      if (across === 0 && down === 0) return;
      event.preventDefault();
      move(corners, across, down);
    };
    const commit = () => {
      grip.current = undefined;
      if (corners !== shot.corners) moveGrid(corners);
    };
    return (
      <button
        key={corner}
        type="button"
        class="corner"
        style={{
          ...placed([x + handleOffset * Math.cos(outward), y + handleOffset * Math.sin(outward)]),
          "--outward": `${String(outward)}rad`,
        }}
        aria-label={text.value.corners[cornerNames[corner] ?? "topLeft"]}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          grip.current = { x: event.clientX, y: event.clientY, corners };
        }}
        onPointerMove={onPointerMove}
        onLostPointerCapture={commit}
        onKeyDown={onKeyDown}
        onKeyUp={commit}
      />
    );
  };

  const geometry = geometryOf(game.value, false);
  // The cells are laid out upright at about their size, and then put in the picture's perspective.
  const [[firstX, firstY], [rightX, rightY], , [lowX, lowY]] = shown;
  const [boardWidth, boardHeight] = [
    Math.hypot(rightX - firstX, rightY - firstY),
    Math.hypot(lowX - firstX, lowY - firstY),
  ];
  const [across, down] = [boardWidth / geometry.columns, boardHeight / geometry.rows];
  return (
    <div ref={frame}>
      <div
        class="shot"
        data-fitting={isFitting}
        data-asking={shot.asking !== undefined}
        style={{ width: pixels(viewWidth * width), height: pixels(viewHeight * height) }}
      >
        <div class="picture">
          {/* The browser would take the drag of a corner for a drag of the image under it. */}
          {url && (
            <img
              src={url}
              draggable={false}
              alt={text.value.screenshot}
              style={{ ...placed(toPixels([0, 0])), width: pixels(width) }}
            />
          )}
        </div>
        <div
          class="overlay"
          style={{ transform: `matrix3d(${perspectiveMatrix(boardWidth, boardHeight, shown).join()})` }}
        >
          <Cells geometry={geometry} across={across} down={down} />
        </div>
        {isFitting && shown.map(handle)}
      </div>
    </div>
  );
}
