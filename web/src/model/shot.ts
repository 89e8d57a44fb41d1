// The screenshot or photo that a board was read from. Places on it are fractions of its width and height.
import type { Light } from "./game";

export type Point = [x: number, y: number];
/** Clockwise from the top left. */
export type Corners = [Point, Point, Point, Point];

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** One way to tell which colour is which state. */
export interface Choice {
  meaning: string;
  colours: string[];
}

export interface Shot {
  /** Its key among the stored images. */
  image: string;
  /** Width over height. */
  aspect: number;
  corners: Corners;
  /** The colour of each state, once the player has been asked. */
  colours?: string[] | undefined;
  /** Without `colours`: on and off are the other way round from the reader's guess. */
  isInverted: boolean;
  /** The lights as they were read. Where the board differs, the player has corrected it. */
  read?: Light[] | undefined;
  /** While the colours are in doubt: the states of which the player is still to tap a cell, and the ready answers. */
  asking?: { states: number[]; choices: Choice[] } | undefined;
}

export const cornersOfBox = ({ left, top, right, bottom }: Box): Corners => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

export function boundsOf(corners: Corners): Box {
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

/** Whether the corners go clockwise round a shape with no dent, which is all that a board can look like. */
export const isConvex = (corners: Corners) =>
  corners.every(([x, y], index) => {
    const [[nextX, nextY] = [0, 0], [lastX, lastY] = [0, 0]] = [corners[(index + 1) % 4], corners[(index + 2) % 4]];
    return (nextX - x) * (lastY - nextY) - (nextY - y) * (lastX - nextX) > 1e-4;
  });

/** The CSS matrix that takes a rectangle of this size, at the origin, to these corners. */
export function perspectiveMatrix(width: number, height: number, [[x0, y0], [x1, y1], [x2, y2], [x3, y3]]: Corners) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const across = (skewX * (y3 - y2) - (x3 - x2) * skewY) / area;
  const down = ((x1 - x2) * skewY - skewX * (y1 - y2)) / area;
  const column = (x: number, y: number, recedes: number, length: number) =>
    [x * (1 + recedes) - x0, y * (1 + recedes) - y0, 0, recedes].map((entry) => entry / length);
  return [...column(x1, y1, across, width), ...column(x3, y3, down, height), 0, 0, 1, 0, x0, y0, 0, 1];
}

/** A new reading of the same cells, with the player's corrections of the last one. */
export const withCorrections = (read: Light[], { read: before }: Shot, corrected: Light[]) =>
  before?.length === read.length
    ? read.map((light, cell) => (corrected[cell] === before[cell] ? light : (corrected[cell] ?? null)))
    : read;
