import { signal } from "@preact/signals";
import type { PuzzleOptions } from "lightsout-solver";
import type { TargetedInputEvent } from "preact";
import { isImage } from "../../model/files";
import type { Fault } from "../../solver/protocol";
import { loadText } from "../../state/loading";
import { failure } from "../../state/notices";
import { loadScreenshot } from "../../state/screenshots";
import { text } from "../../state/settings";
import { screen } from "../../state/view";
import { Action, Card, Check, Field, FilePicker, Select } from "../controls";
import { Failure, Waiting } from "../Failure";

/** A browser takes seconds to lay out more text than this in a field, so a longer paste is kept aside. */
const longestShownPaste = 50_000;
const formats = ["text", "json", "flip", "bitmask", "pbm", "graph6"];
const typedOptions = ["on", "off", "hole", "size", "states"] as const;
type Option = (typeof typedOptions)[number] | "format";

const pasted = signal("");
const keepsRules = signal(true);
/** These are about one paste, and are cleared once it is read. */
const options = signal<Partial<Record<Option, string>>>({});
let lastOpened: string | File = "";
/** One paste may raise a second question once the first is answered. */
let lastAnswers: PuzzleOptions = {};

export function open(source: string | File, answered: PuzzleOptions = {}) {
  if (typeof source === "string") pasted.value = source;
  else if (isImage(source)) {
    loadScreenshot(source);
    return;
  }
  lastOpened = source;
  lastAnswers = answered;
  const typed = Object.fromEntries(Object.entries(options.value).filter(([, value]) => value));
  void loadText(source, { ...typed, ...answered }, keepsRules.value && screen.value === "board" && !answered.goal).then(
    (isRead) => {
      if (isRead) options.value = {};
    },
  );
}

function ReadingOptions() {
  const words = text.value;
  const set = (name: Option, value: string) => (options.value = { ...options.value, [name]: value });
  return (
    // A choice that is in force is never folded away unseen.
    <details open={Object.values(options.value).some(Boolean) || undefined}>
      <summary>{words.readingOptions}</summary>
      <div class="fields">
        {typedOptions.map((name) => (
          <Field key={name} label={words.readingFields[name]}>
            {(id) => (
              <input
                id={id}
                class="code"
                value={options.value[name] ?? ""}
                autocomplete="off"
                autocapitalize="off"
                onInput={(event) => set(name, event.currentTarget.value)}
              />
            )}
          </Field>
        ))}
        <Select
          label={words.readingFields.format}
          value={options.value.format ?? ""}
          options={[["", words.automatic], ...formats.map((format) => [format, format] as const)]}
          onChange={(format) => set("format", format)}
        />
      </div>
    </details>
  );
}

/** Where the input may be more than one puzzle, the reader is asked which. */
function Readings() {
  const { readings = [] } = (failure.value?.error ?? {}) as Partial<Fault>;
  const usable = readings.filter((reading) => reading.text !== undefined || Object.keys(reading.options).length > 0);
  if (usable.length === 0) return null;
  return (
    <div class="choices">
      <p>{text.value.whichReading}</p>
      {usable.map((reading) => (
        <Action
          key={reading.meaning}
          label={reading.meaning}
          onClick={() => {
            open(reading.text ?? lastOpened, { ...lastAnswers, ...reading.options });
          }}
        />
      ))}
    </div>
  );
}

function onBeforeInput(event: TargetedInputEvent<HTMLTextAreaElement>) {
  const inserted = event.data ?? event.dataTransfer?.getData("text") ?? "";
  if (inserted.length <= longestShownPaste) return;
  event.preventDefault();
  open(inserted);
}

export function PasteCard() {
  const words = text.value;
  const { length } = pasted.value;
  const shown = length > longestShownPaste ? "" : pasted.value;
  const onSubmit = (event: Event) => {
    event.preventDefault();
    open(pasted.value);
  };
  return (
    <Card title={words.paste}>
      <form onSubmit={onSubmit}>
        <Field label={words.pasteLabel}>
          {(id) => (
            <textarea
              id={id}
              class="code"
              rows={Math.min(16, Math.max(7, shown.split("\n").length))}
              wrap="off"
              value={shown}
              placeholder={length > longestShownPaste ? words.longPaste(length) : "100\n010\n001"}
              spellcheck={false}
              autocapitalize="off"
              onBeforeInput={onBeforeInput}
              onInput={(event) => (pasted.value = event.currentTarget.value)}
            />
          )}
        </Field>
        {screen.value === "board" && (
          <Check label={words.keepRules} value={keepsRules.value} onChange={(keeps) => (keepsRules.value = keeps)} />
        )}
        <ReadingOptions />
        <div class="fields">
          <button type="submit" class="action primary">
            {words.load}
          </button>
          <label class="action">
            {words.openFile}
            <FilePicker onPick={open} />
          </label>
          <label class="action camera">
            {words.tiles.camera[0]}
            <FilePicker accept="image/*" capture="environment" onPick={open} />
          </label>
        </div>
      </form>
      <Waiting of="paste" label={words.reading} />
      <Failure of="paste">
        <Readings />
      </Failure>
    </Card>
  );
}
