import type { Light } from "../model/game";
import { text } from "../state/settings";

interface CellProps {
  column: number;
  place: string;
  /** Shown where buttons refer to lights by number. */
  number: number | undefined;
  light: Light;
  states: number;
  presses: number;
  weight: number;
  isHinted: boolean;
  isPointedAt: boolean;
  isCursor: boolean;
  isTappable: boolean;
  onFocus: () => void;
  onTap: () => void;
}

/** State 1 is amber. Steps of the golden angle keep the hues of nearby states far apart. */
const hue = (state: number) => (80 + 137.5 * (state - 1)) % 360;

/** Colour only decorates: a lit cell also carries a sun, or with more than two states its number. */
export function Cell(props: CellProps) {
  const { light, states, presses, weight } = props;
  const words = text.value;
  const label = [
    light === null ? words.hole : words.state(light, states),
    presses > 0 && words.pressTimes(presses),
    weight > 0 && words.marked(weight),
  ];
  const classes = [
    "cell",
    light === null ? "hole" : light > 0 ? "lit" : "dark",
    states === 2 && "two-states",
    weight > 0 && "weighed",
    props.isHinted && "hinted",
    props.isPointedAt && "pointed",
  ];
  return (
    <button
      type="button"
      role="gridcell"
      class={classes.filter(Boolean).join(" ")}
      style={{ "--column": props.column, "--hue": light && states > 2 ? hue(light) : undefined }}
      aria-colindex={props.column + 1}
      aria-label={`${props.place}: ${label.filter(Boolean).join(", ")}`}
      aria-disabled={!props.isTappable}
      tabIndex={props.isCursor ? 0 : -1}
      onFocus={props.onFocus}
      onClick={props.onTap}
    >
      {states > 2 && light}
      {presses > 0 && <span class="press">{states > 2 && <span class="times" data-times={presses} />}</span>}
      {weight > 0 && <span class="weight">{states > 2 && weight}</span>}
      {props.number !== undefined && <span class="number">{props.number}</span>}
    </button>
  );
}
