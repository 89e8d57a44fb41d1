// The few kinds of control that the page is made of.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import { requests } from "../state/actions";
import { setbacks } from "../state/notices";
import type { Recount } from "../state/screenshots";
import { text } from "../state/settings";
import { Icon, type IconName } from "./Icon";

interface ActionProps {
  label: string;
  onClick: () => void;
  icon?: IconName;
  look?: "primary" | "icon-only";
  disabled?: boolean;
}

/** A disabled one keeps its focus, so that a keyboard user who undoes to the start is not thrown off the page. */
export function Action({ label, onClick, icon, look, disabled = false }: ActionProps) {
  const iconOnly = look === "icon-only";
  return (
    <button
      type="button"
      class={`action ${look ?? ""}`}
      aria-label={iconOnly ? label : undefined}
      title={iconOnly ? label : undefined}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      {icon && <Icon name={icon} />}
      {!iconOnly && label}
    </button>
  );
}

export function Field({ label, children }: { label: ComponentChildren; children: (id: string) => ComponentChildren }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children(id)}
    </div>
  );
}

interface ChoiceProps<Value extends string> {
  label: ComponentChildren;
  value: Value;
  options: (readonly [value: Value, label: string])[];
  onChange: (value: Value) => void;
}

export const entries = <Key extends string>(labels: Record<Key, string>) => Object.entries(labels) as [Key, string][];

export function Select<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) {
  return (
    <Field label={label}>
      {(id) => (
        <select
          id={id}
          value={value}
          // Drawing it again puts back the value in force.
          data-setbacks={setbacks.value}
          onChange={(event) => {
            onChange(event.currentTarget.value as Value);
          }}
        >
          {options.map(([option, name]) => (
            <option key={option} value={option}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Segments<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) {
  const group = useId();
  return (
    <fieldset class="segments">
      <legend class="unseen">{label}</legend>
      {options.map(([option, name]) => (
        <label key={option}>
          <input
            type="radio"
            name={group}
            checked={option === value}
            onChange={() => {
              onChange(option);
            }}
          />
          {name}
        </label>
      ))}
    </fieldset>
  );
}

interface CountProps {
  label: string;
  value: number | undefined;
  min?: number;
  max: number;
  /** For a cell of a table, whose heads say what it is. */
  hidesLabel?: boolean;
  onChange: (value: number) => void;
}

/** A whole number. It takes effect once it is entered, not digit by digit, and one out of range changes nothing. */
export function Count({ label, value, min = 1, max, hidesLabel = false, onChange }: CountProps) {
  const shown = String(value ?? "");
  const [typed, setTyped] = useDraft(shown);
  // The complaint lasts until anything else is asked for.
  const [faultyAt, setFaultyAt] = useState<number>();
  const commit = (input: HTMLInputElement) => {
    const entered = input.valueAsNumber;
    const isValid = Number.isInteger(entered) && entered >= min && entered <= max;
    setFaultyAt(isValid ? undefined : requests.value);
    if (!isValid) setTyped(shown);
    else if (entered !== value) onChange(entered);
  };
  return (
    <Field label={hidesLabel ? <span class="unseen">{label}</span> : label}>
      {(id) => (
        <>
          <input
            id={id}
            type="number"
            // The numeric keyboard of a phone has no minus sign.
            inputMode={min < 0 ? undefined : "numeric"}
            min={min}
            max={max}
            value={typed}
            data-settled={typed === shown}
            onFocus={(event) => {
              event.currentTarget.select();
            }}
            onInput={(event) => {
              setTyped(event.currentTarget.value);
            }}
            onChange={(event) => {
              commit(event.currentTarget);
            }}
          />
          {faultyAt === requests.value && <small role="alert">{text.value.range(min, max)}</small>}
        </>
      )}
    </Field>
  );
}

export function Stepper({
  label,
  value = 0,
  min = 1,
  max,
  onChange,
}: Omit<CountProps, "onChange"> & { onChange: (recount: Recount) => void }) {
  const step = (icon: "less" | "more", to: number) => (
    <Action
      label={text.value[icon](label)}
      icon={icon}
      look="icon-only"
      disabled={to < min || to > max}
      onClick={() => {
        onChange((count) => count + to - value);
      }}
    />
  );
  return (
    <div class="stepper">
      {step("less", value - 1)}
      <span>
        <b>{value}</b> {label}
      </span>
      {step("more", value + 1)}
    </div>
  );
}

interface LineProps {
  label: string;
  value: string;
  placeholder?: string;
  isCode?: boolean;
  onChange: (value: string) => void;
}

/** A line of text that takes effect once it is entered. */
export function Line({ label, value, placeholder, isCode = false, onChange }: LineProps) {
  const [typed, setTyped] = useDraft(value);
  return (
    <Field label={label}>
      {(id) => (
        <input
          id={id}
          class={isCode ? "code" : undefined}
          value={typed}
          placeholder={placeholder}
          data-settled={typed === value}
          spellcheck={false}
          autocomplete="off"
          onInput={(event) => {
            setTyped(event.currentTarget.value);
          }}
          onChange={(event) => {
            if (event.currentTarget.value !== value) onChange(event.currentTarget.value);
          }}
        />
      )}
    </Field>
  );
}

export function Check({
  label,
  value,
  onChange,
}: {
  label: string;
  value: boolean;
  onChange: (value: boolean) => void;
}) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => {
          onChange(event.currentTarget.checked);
        }}
      />
      {label}
    </label>
  );
}

/** Put inside a label, which is what is seen. */
export function FilePicker({
  accept,
  capture,
  onPick,
}: {
  accept?: string;
  capture?: "environment" | undefined;
  onPick: (file: File) => void;
}) {
  return (
    <input
      type="file"
      class="unseen"
      accept={accept}
      capture={capture}
      onChange={({ currentTarget: picker }) => {
        if (picker.files?.[0]) onPick(picker.files[0]);
        picker.value = "";
      }}
    />
  );
}

/** What is being typed over `value`. It survives redrawing, and gives way when `value` changes or is refused. */
function useDraft(value: string) {
  const [draft, setDraft] = useState(value);
  useLayoutEffect(() => {
    setDraft(value);
  }, [value, setbacks.value]);
  return [draft, setDraft] as const;
}

export function Card({ title, children }: { title: string; children: ComponentChildren }) {
  const id = useId();
  return (
    <section class="card" aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {children}
    </section>
  );
}
