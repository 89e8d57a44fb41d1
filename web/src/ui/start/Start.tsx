// The first screen: the player picks the picture that looks like the puzzle.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { presets, sampleGrid, starters } from "../../model/starters";
import { begin, beginPreset } from "../../state/loading";
import { loadScreenshot } from "../../state/screenshots";
import { text } from "../../state/settings";
import { hasGame } from "../../state/timeline";
import { screen } from "../../state/view";
import { PasteCard } from "../cards/PasteCard";
import { Action, FilePicker } from "../controls";
import { drawings, handheldDrawings, Picture } from "./Picture";

type Tile = keyof typeof drawings | "camera";

const tiles: Tile[] = [
  "grid",
  "screenshot",
  "camera",
  "cubes",
  "ring",
  "dials",
  "plates",
  "hexagons",
  "handhelds",
  "unknown",
  "text",
];

function choose(tile: Exclude<Tile, "screenshot" | "camera">) {
  if (tile === "handhelds" || tile === "text") screen.value = tile;
  else begin(starters[tile], "lights");
}

function StartTile({ tile }: { tile: Tile }) {
  const [name, about] = text.value.tiles[tile];
  const content = (
    <>
      <Picture>{drawings[tile === "camera" ? "screenshot" : tile]()}</Picture>
      <strong>{name}</strong> <small>{about}</small>
    </>
  );
  return tile === "screenshot" || tile === "camera" ? (
    <label class={tile === "camera" ? "tile camera" : "tile"}>
      {content}
      <FilePicker accept="image/*" capture={tile === "camera" ? "environment" : undefined} onPick={loadScreenshot} />
    </label>
  ) : (
    <button
      type="button"
      class="tile"
      onClick={() => {
        choose(tile);
      }}
    >
      {content}
    </button>
  );
}

function Handhelds() {
  return presets.map((preset) => (
    <button
      key={preset}
      type="button"
      class="tile"
      onClick={() => {
        beginPreset(preset);
      }}
    >
      <Picture>{handheldDrawings[preset]()}</Picture>
      <strong>{text.value.presets[preset]}</strong>
    </button>
  ));
}

function Heading({ title, children }: { title: string; children: ComponentChildren }) {
  const heading = useRef<HTMLHeadingElement>(null);
  // The control that led here is gone, and the focus would be lost with it.
  useLayoutEffect(() => {
    scrollTo({ top: 0 });
    heading.current?.focus({ preventScroll: true });
  }, [screen.value]);
  return (
    <div class="start-heading">
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
      {children}
    </div>
  );
}

export function Start() {
  const words = text.value;
  const playSample = () => {
    begin(sampleGrid, "play");
  };
  if (screen.value === "start")
    return (
      <main class="start">
        <Heading title={words.whichPuzzle}>
          {hasGame.value ? (
            <Action label={words.backToBoard} icon="previous" onClick={() => (screen.value = "board")} />
          ) : (
            <Action label={words.playSample} onClick={playSample} />
          )}
        </Heading>
        <div class="tiles">
          {tiles.map((tile) => (
            <StartTile key={tile} tile={tile} />
          ))}
        </div>
      </main>
    );
  const isText = screen.value === "text";
  return (
    <main class={isText ? "start narrow" : "start"}>
      <Heading title={words.tiles[isText ? "text" : "handhelds"][0]}>
        <Action label={words.back} icon="previous" onClick={() => (screen.value = "start")} />
      </Heading>
      {isText ? (
        <PasteCard />
      ) : (
        <div class="tiles">
          <Handhelds />
        </div>
      )}
    </main>
  );
}
