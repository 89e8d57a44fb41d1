// What the page can show and still stay responsive. The program takes far more.
import { isGrid, lightsAreButtons, rowCount, type Game } from "./game";

export const limits = {
  /** Rows or columns of a grid. */
  side: 500,
  /** Rows or columns of a grid that is drawn over a screenshot. */
  shotSide: 64,
  /** Lights, and buttons, of a puzzle that is no grid. */
  wiring: 500,
  /** Entries in all the lists of a wiring. */
  wires: 250_000,
  /** Lights times buttons, for the wiring to be editable. */
  editableWiring: 1_600,
  /** Bytes or characters of a paste, a file or the puzzle inside a link. */
  text: 4_000_000,
  /** Pixels of a screenshot. */
  pixels: 50_000_000,
  /** Puzzles in one paste. */
  pack: 5_000,
  /** Characters of a pictured pattern. */
  picture: 10_000,
  name: 200,
  states: 36,
  /** States where the ends stop or each light has its own number, and the size of a step or a cost. */
  number: 1_000_000,
};

export function fitsPage(game: Game): boolean {
  const wiring = game.wiring ?? [];
  const lightsFit = isGrid(game)
    ? Math.max(game.columns, rowCount(game)) <= limits.side
    : game.lights.length <= limits.wiring;
  const buttonsFit = lightsAreButtons(game) || wiring.length <= limits.wiring;
  const wires = wiring.reduce((sum, wires) => sum + wires.length, 0);
  return lightsFit && buttonsFit && wires <= limits.wires && game.pattern.length <= limits.picture;
}

/** A refusal of the page's own, which it words in the reader's language. */
export class Refusal extends Error {
  constructor(
    readonly reason:
      | "tooLarge"
      | "damagedLink"
      | "newerLink"
      | "solverFailed"
      | "damagedImage"
      | "hugeImage"
      | "lines"
      | "block"
      | "measure",
  ) {
    super(reason);
  }
}
