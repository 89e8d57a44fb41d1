import type { PuzzleOptions } from "lightsout-solver";
import type { TargetedEvent, TargetedInputEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import { loadText } from "../state/actions";
import { game } from "../state/history";
import { text } from "../state/settings";
import { Card, Field } from "./controls";
import { Failure, Waiting } from "./Failure";

/** A browser takes seconds to lay out more text than this in a field, so a longer paste is kept aside and loaded at once. */
const longestShownPaste = 50_000;
const formats = ["text", "json", "flip", "bitmask", "pbm"];
const typedOptions = ["on", "off", "hole", "size", "states"] as const;

function readOptions(form: HTMLFormElement): PuzzleOptions {
  const fields = new FormData(form);
  const { states, direction, pattern, wrap, buttons, goal } = game.value;
  const rules = {
    states,
    direction,
    ...(buttons ? { buttons } : { pattern, wrap }),
    ...(Array.isArray(goal) ? {} : { goal }),
  };
  const typed = [...typedOptions, "format"]
    .map((name) => [name, fields.get(name)] as const)
    .filter(([, value]) => value);
  return { ...(fields.has("keepRules") ? rules : {}), ...Object.fromEntries(typed) };
}

/** The solver's messages name the program's options, so each field shows the one that it stands for. */
function ReadingOptions() {
  const words = text.value;
  const label = (name: keyof typeof words.readingFields) => (
    <>
      {words.readingFields[name]} <code>--{name}</code>
    </>
  );
  return (
    <details>
      <summary>{words.readingOptions}</summary>
      <div class="fields">
        {typedOptions.map((name) => (
          <Field key={name} label={label(name)}>
            {(id) => <input id={id} name={name} class="code" autocomplete="off" autocapitalize="off" />}
          </Field>
        ))}
        <Field label={label("format")}>
          {(id) => (
            <select id={id} name="format">
              <option value="">{words.automatic}</option>
              {formats.map((format) => (
                <option key={format}>{format}</option>
              ))}
            </select>
          )}
        </Field>
      </div>
    </details>
  );
}

export function PasteCard() {
  const words = text.value;
  const form = useRef<HTMLFormElement>(null);
  const pasted = useRef<HTMLTextAreaElement>(null);
  const [longPaste, setLongPaste] = useState("");
  const load = (source: string | File | undefined) => {
    if (form.current && source !== undefined) loadText(source, readOptions(form.current));
  };
  const onSubmit = (event: Event) => {
    event.preventDefault();
    load(pasted.current?.value || longPaste);
  };
  const onBeforeInput = (event: TargetedInputEvent<HTMLTextAreaElement>) => {
    const inserted = event.data ?? event.dataTransfer?.getData("text") ?? "";
    const isLong = inserted.length > longestShownPaste;
    setLongPaste(isLong ? inserted : "");
    if (!isLong) return;
    event.preventDefault();
    event.currentTarget.value = "";
    load(inserted);
  };
  const onFile = ({ currentTarget: picker }: TargetedEvent<HTMLInputElement>) => {
    load(picker.files?.[0]);
    picker.value = "";
  };
  return (
    <Card title={words.paste}>
      <form ref={form} onSubmit={onSubmit}>
        <Field label={words.pasteLabel}>
          {(id) => (
            <textarea
              ref={pasted}
              id={id}
              class="code"
              rows={3}
              wrap="off"
              placeholder={longPaste ? words.longPaste(longPaste.length) : "100\n010\n001"}
              spellcheck={false}
              autocapitalize="off"
              onBeforeInput={onBeforeInput}
            />
          )}
        </Field>
        <label class="check">
          <input type="checkbox" name="keepRules" />
          {words.keepRules}
        </label>
        <ReadingOptions />
        <div class="fields">
          <button type="submit" class="action">
            {words.load}
          </button>
          <label class="action">
            {words.openFile}
            <input type="file" class="unseen" onChange={onFile} />
          </label>
        </div>
      </form>
      <Waiting of="paste" label={words.reading} />
      <Failure of="paste" />
    </Card>
  );
}
