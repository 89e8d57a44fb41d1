import { useRef } from "preact/hooks";
import { loadLevel } from "../state/actions";
import { text } from "../state/settings";
import { chosenTool } from "../state/view";
import { Card, Field } from "./controls";
import { Failure, Waiting } from "./Failure";

export function LevelCard() {
  const words = text.value;
  const par = useRef<HTMLInputElement>(null);
  const submit = (event: Event) => {
    event.preventDefault();
    chosenTool.value = "play";
    loadLevel(par.current?.value ? par.current.valueAsNumber : undefined);
  };
  return (
    <Card title={words.newLevel}>
      <form class="fields" onSubmit={submit}>
        <Field label={words.par}>
          {(id) => <input ref={par} id={id} type="number" inputMode="numeric" min={1} placeholder={words.anyPar} />}
        </Field>
        <button type="submit" class="action">
          {words.newLevel}
        </button>
      </form>
      <Waiting of="level" label={words.makingLevel} />
      <Failure of="level" />
    </Card>
  );
}
