// The browser decodes an image, and the solver finds the board in its pixels.
import { parse, type Preset, type PuzzleOptions } from "lightsout-solver";
import { Refusal } from "../model/limits";
import { fromPuzzle } from "../model/puzzle";
import { cornersOfBox, type Choice, type Corners } from "../model/shot";
import type { Fault } from "./protocol";

export interface ShotRequest {
  /** The same key is always the same image. */
  key: string;
  image: Blob;
  /** What the player has said or corrected. */
  preset?: Preset | undefined;
  states?: number | undefined;
  colours?: string[] | undefined;
  isInverted?: boolean | undefined;
  size?: { rows: number; columns: number } | undefined;
  corners?: Corners | undefined;
}

/** The reader works on far fewer pixels than these, so more would only take longer to copy. */
const mostCanvasPixels = 3_000_000;

/** Each correction reads the same picture again, and decoding a photo takes longer than reading it. */
let decoded: { key: string; pixels: ImageData } | undefined;

async function decode(image: Blob): Promise<ImageData> {
  const bitmap = await createImageBitmap(image).catch(() => {
    throw new Refusal("damagedImage");
  });
  const scale = Math.min(1, Math.sqrt(mostCanvasPixels / (bitmap.width * bitmap.height)));
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!canvas) throw new Refusal("solverFailed");
  canvas.imageSmoothingQuality = "high";
  canvas.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return canvas.getImageData(0, 0, width, height);
}

/** Where the colours are in doubt, the board is read under the first of `choices`. */
export async function readScreenshot(request: ShotRequest, spoken: object) {
  const { key, image, preset, states, isInverted, size, corners } = request;
  if (decoded?.key !== key) decoded = { key, pixels: await decode(image) };
  const { pixels } = decoded;
  const place: PuzzleOptions = {
    ...spoken,
    ...(size && { size: `${String(size.rows)}x${String(size.columns)}` }),
    ...(corners && {
      crop: corners.flatMap(([x, y]) => [Math.round(x * pixels.width), Math.round(y * pixels.height)]),
    }),
  };
  let { colours } = request;
  let choices: Choice[] = [];
  // Of a model's rules, only the colours of the 2000 concern the reader.
  const looks = colours
    ? { colours }
    : preset === "2000"
      ? { preset }
      : { states: states ?? 2, invert: isInverted ?? false };
  const [puzzle] = await parse(pixels, { ...place, ...looks }).catch((error: unknown) => {
    choices = ((error as Fault).readings ?? []).map(({ meaning, options }) => ({
      meaning,
      colours: String(options.colours).split(","),
    }));
    if (!choices[0]) throw error;
    colours = choices[0].colours;
    return parse(pixels, { ...place, colours });
  });
  if (!puzzle?.["x-crop"]) throw new Refusal("solverFailed");
  const crop = puzzle["x-crop"].map((length, index) => length / (index % 2 === 0 ? pixels.width : pixels.height));
  const at = (index: number) => crop[index] ?? 0;
  const found =
    crop.length === 4
      ? cornersOfBox({ left: at(0), top: at(1), right: at(0) + at(2), bottom: at(1) + at(3) })
      : ([0, 2, 4, 6].map((index) => [at(index), at(index + 1)]) as Corners);
  return { board: fromPuzzle(puzzle), corners: found, colours, choices };
}
