// The line over the board: the name, the presses made, and the goal, which is always in view.
import { useLayoutEffect, useRef } from "preact/hooks";
import { countOf } from "../../model/answer";
import { isGrid, isHex, rowCount, type Game, type Light } from "../../model/game";
import { text } from "../../state/settings";
import { position } from "../../state/timeline";
import { describeGoal } from "../../text/describe";
import { hue, Swatch } from "./Face";

const thumbnailPixels = 240;
const mostSwatches = 16;

function Thumbnail({ game, goal }: { game: Game; goal: Light[] }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const columns = isGrid(game) ? game.columns : Math.ceil(Math.sqrt(goal.length * 2));
  const rows = isGrid(game) ? rowCount(game) : Math.ceil(goal.length / columns);
  const shift = isHex(game) ? 0.5 : 0;
  const cell = Math.max(1, Math.floor(thumbnailPixels / Math.max(rows, columns)));
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    goal.forEach((state, light) => {
      if (game.lights[light] === null) return;
      const row = Math.floor(light / columns);
      // A light that may end in any state is a small grey dot.
      const inset = cell * (state === null ? 0.35 : 0.07);
      pen.fillStyle = state ? `oklch(84% 0.14 ${String(hue(state))})` : state === null ? "#b9c1e0" : "#46527f";
      pen.fillRect(
        ((light % columns) + row * shift) * cell + inset,
        row * cell + inset,
        cell - 2 * inset,
        cell - 2 * inset,
      );
    });
  }, [goal, game.lights, columns, shift]);
  const width = (columns + (rows - 1) * shift) * cell;
  return <canvas ref={canvas} width={width} height={rows * cell} role="img" aria-label={text.value.goalPicture} />;
}

function Goal({ game }: { game: Game }) {
  const { goal } = game;
  if (!Array.isArray(goal)) return <strong>{describeGoal(text.value, game)}</strong>;
  if (isGrid(game) || goal.length > mostSwatches) return <Thumbnail game={game} goal={goal} />;
  return (
    <span class="swatches" role="img" aria-label={goal.map((state) => state ?? "?").join(" ")}>
      {goal.map((state, light) => (
        <Swatch key={light} game={game} state={state} light={light} />
      ))}
    </span>
  );
}

export function Caption() {
  const { game, moves } = position.value;
  const words = text.value;
  const facts = [game.par !== undefined && words.levelPar(game.par), words.pressesMade(countOf(moves))];
  return (
    <div class="caption">
      <div class="goal">
        {words.goal}
        <Goal game={game} />
      </div>
      <div class="facts">
        <bdi class="name">{game.name}</bdi>
        <span>{facts.filter(Boolean).join(" · ")}</span>
      </div>
    </div>
  );
}
