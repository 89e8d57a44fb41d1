import { limits } from "../model/limits";

const digits = new Intl.NumberFormat("en");
const number = (value: number) => digits.format(value);
const counted = (count: number, one: string, many: string) => `${number(count)} ${count === 1 ? one : many}`;

export const english = {
  title: "Lights Out solver",
  tagline: "Tap in a board. See the fewest presses.",
  otherLanguage: { name: "中文", code: "zh-Hans" },
  switchTheme: { light: "Switch to the dark theme", dark: "Switch to the light theme" },
  footer: "The solver runs in your browser. Nothing you enter leaves this device.",
  keys: "Arrow keys move over the board, Enter or Space presses, Ctrl+Z undoes.",

  tool: "What a tap does",
  tools: { play: "Play", lights: "Paint lights", holes: "Paint holes", goal: "Paint goal" },
  toolHelp: {
    play: "A tap presses a button, as in the game.",
    lights: "A tap changes one light alone. Copy the board that you are stuck on.",
    holes: "A tap takes a cell out of the board, or puts it back.",
    goal: "This is the board to reach. A tap changes one light of it.",
  },
  ringHelp: "Press each cell that has a ring.",
  allOff: "All off",
  allOn: "All on",
  undo: "Undo",
  redo: "Redo",
  restart: "Restart",
  hint: "Hint",
  showSolution: "Show presses",
  hideSolution: "Hide presses",
  previous: "Previous puzzle",
  next: "Next puzzle",
  packPlace: (index: number, of: number) => `Puzzle ${number(index)} of ${number(of)}`,
  pressesMade: (count: number) => `${counted(count, "press", "presses")} made`,
  levelPar: (par: number) => `Par ${number(par)}`,

  board: "Board",
  cell: (row: number, column: number) => `Row ${number(row)}, column ${number(column)}`,
  light: (light: number) => `Light ${number(light)}`,
  button: (button: number) => `Button ${number(button)}`,
  state: (state: number, states: number): string =>
    states > 2 ? `state ${number(state)}` : state === 0 ? "off" : "on",
  hole: "hole",
  pressTimes: (times: number) => (times === 1 ? "press once" : `press ${number(times)} times`),
  marked: (weight: number) => (weight === 1 ? "marked" : `marked with weight ${number(weight)}`),
  moves: (lights: string) => (lights === "" ? "moves nothing" : `moves ${lights}`),

  working: "Working it out…",
  solved: "Solved!",
  solvedIn: (count: number) =>
    count === 0 ? "The board is at its goal." : `In ${counted(count, "press", "presses")}.`,
  presses: (count: number) => counted(count, "press", "presses"),
  proven: "Proven fewest, in any order.",
  solutions: (count: number) => (count === 1 ? " The only solution." : ` The best of ${number(count)} solutions.`),
  unproven: (bound: number) => `Not proven fewest: it takes at least ${number(bound)}.`,
  bounds: (low: number, high: number) => `${number(low)} to ${number(high)} presses`,
  searching: (seconds: number) => `Searching for the fewest: ${number(seconds)} s`,
  timeLeft: (seconds: number) => `, about ${number(seconds)} s left`,
  stop: "Stop",
  searchAgain: "Search again",
  noAnswer: "Stopped before any solution",
  hintIs: (place: string, times: string) => `Hint: ${place}, ${times}.`,
  unsolvable: "No solution",
  parityWitness: (on: number, goalOn: number) =>
    `Every press changes an even number of the lights marked ◆. Of those, ${number(on)} ${on === 1 ? "is" : "are"} ` +
    `on, and the goal needs ${number(goalOn)}. An even change can never turn one into the other.`,
  weightedWitness: (states: number, sum: number, goalSum: number) =>
    `Multiply each marked light by the weight in its ◆ and add them up. No press changes the remainder of that sum ` +
    `after dividing by ${number(states)}. It is ${number(sum)} now, and the goal needs ${number(goalSum)}.`,
  witnessFor: "Show why for",

  rules: "Rules",
  kind: "Kind of puzzle",
  kinds: { grid: "Grid", wired: "Any wiring" },
  preset: "Preset",
  custom: "Custom",
  presets: {
    classic: "Classic (5×5)",
    mini: "Mini (4×4, wrapped)",
    "2000": "2000 (three states)",
    merlin: "Merlin (3×3)",
    xl25: "XL-25 (knight moves)",
    cube: "Cube (six faces)",
  },
  rows: "Rows",
  columns: "Columns",
  lights: "Lights",
  buttons: "Buttons",
  states: "States",
  pattern: "Pattern",
  patterns: { plus: "Plus", x: "Diagonals", king: "3×3 block", knight: "Knight", "row-col": "Row and column" },
  ownPattern: "My own picture",
  ownWiring: "Its own wiring",
  picture: "Picture, row by row, centred on the press",
  wrap: "Wrapping",
  wraps: { none: "None", horizontal: "Left and right", vertical: "Top and bottom", both: "Both ways" },
  direction: "A press",
  directions: { up: "Adds 1", down: "Subtracts 1" },
  goal: "Goal",
  allInState: (state: number) => `All in state ${number(state)}`,
  allAlike: "All alike",
  goalPicture: "A picture",
  range: (min: number, max: number) => `Enter a whole number from ${number(min)} to ${number(max)}.`,

  wiring: "Wiring",
  wiringHelp: "For each button, pick the lights that it moves.",
  wire: (button: number, light: number) => `Button ${number(button)} moves light ${number(light)}`,
  wiringTooLarge: "This wiring is too large to edit here. Change it as JSON and paste it.",

  newLevel: "New level",
  par: "Par (fewest presses)",
  anyPar: "any",
  makingLevel: "Making a level…",
  cancel: "Cancel",

  paste: "Paste a puzzle",
  pasteLabel: "Text, JSON or a Flip game ID",
  longPaste: (length: number) => `${number(length)} characters pasted`,
  load: "Load",
  openFile: "Open a file",
  reading: "Reading…",
  keepRules: "Use the rules set above",
  readingOptions: "Symbols, size and format",
  readingFields: { on: "On", off: "Off", hole: "Hole", size: "Size", states: "States", format: "Format" },
  automatic: "Automatic",

  share: "Share",
  link: "Link to this puzzle",
  copied: "Link copied.",
  copyByHand: "Copy this link.",

  dismiss: "Dismiss",
  failed: {
    board: "That did not work.",
    rules: "The rules were not changed.",
    level: "No level was made.",
    paste: "That could not be read. Your board is as it was.",
    link: "That link could not be opened. Your board is as it was.",
  },
  refusals: {
    tooLarge:
      `It is too large for this page, which takes grids up to ${number(limits.side)} a side, wirings up to ` +
      `${number(limits.wiring)} lights and buttons, and ${number(limits.pack)} puzzles or ` +
      `${number(limits.text / 1e6)} MB at once. The lightsout program takes far more.`,
    damagedLink: "It is cut off or altered. Ask for the whole link again.",
    newerLink: "It was made by a later version of this page.",
    solverFailed: "The solver could not run. Reload the page, or try a newer browser.",
  },
};

export type Text = typeof english;
