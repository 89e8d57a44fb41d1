// The puzzles behind the pictures of the first screen, each ready to be filled in.
import type { Preset } from "lightsout-solver";
import { withHexagon } from "./edits";
import { filled, type Game } from "./game";
import { fromPuzzle } from "./puzzle";
import { neighbourWiring } from "./wiring";

// Object keys that look like numbers come first, so the order of a menu is given here.
export const presets: Preset[] = ["classic", "mini", "2000", "deluxe", "merlin", "xl25", "cube"];

export const blankGrid: Game = { ...fromPuzzle({ board: filled(5, filled(5, 0)) }), preset: "classic" };

export const sampleGrid: Game = {
  ...blankGrid,
  lights: Array.from(["11011", "10101", "01110", "10101", "11011"].join(""), Number),
};

export const sampleWiring = fromPuzzle({ lights: [1, 0, 0, 1], buttons: [[0, 1], [0, 1, 2], [1, 2, 3], [3]] });

const neighbours = (count: number, layout: "row" | "ring"): Game => ({
  ...fromPuzzle({ lights: filled(count, 0), states: 4 }),
  wiring: neighbourWiring(count, layout),
  layout,
  face: "arrows",
});

export const starters = {
  grid: blankGrid,
  cubes: neighbours(5, "row"),
  ring: neighbours(6, "ring"),
  dials: {
    ...fromPuzzle({
      lights: [0, 0, 0],
      states: 6,
      buttons: [
        [0, 1],
        [1, 2],
        [0, 2],
      ],
    }),
    layout: "dials",
    face: "arrows",
  },
  plates: {
    ...fromPuzzle({ lights: filled(5, 3), states: 7, goal: 3, buttons: [[0], [1], [2], [3], [4]] }),
    direction: "both",
    ends: "stop",
    layout: "plates",
    face: "fromOne",
  },
  hexagons: { ...withHexagon({ ...blankGrid, states: 6 }, 4), face: "arrows" },
  unknown: { ...fromPuzzle({ lights: filled(4, 0), buttons: filled(4, []) }), unlearned: [0, 1, 2, 3] },
} satisfies Record<string, Game>;
