// The few kinds of control that the page is made of.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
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
  value: number;
  min?: number;
  max: number;
  onChange: (value: number) => void;
}

/** A whole number. It takes effect once it is entered, not digit by digit, and one out of range changes nothing. */
export function Count({ label, value, min = 1, max, onChange }: CountProps) {
  const [typed, setTyped] = useDraft(String(value));
  const [isFaulty, setFaulty] = useState(false);
  const commit = (input: HTMLInputElement) => {
    const entered = input.valueAsNumber;
    const isValid = Number.isInteger(entered) && entered >= min && entered <= max;
    setFaulty(!isValid);
    if (!isValid) setTyped(String(value));
    else if (entered !== value) onChange(entered);
  };
  return (
    <Field label={label}>
      {(id) => (
        <>
          <input
            id={id}
            type="number"
            inputMode="numeric"
            min={min}
            max={max}
            value={typed}
            onInput={(event) => {
              setTyped(event.currentTarget.value);
            }}
            onChange={(event) => {
              commit(event.currentTarget);
            }}
          />
          {isFaulty && <small role="alert">{text.value.range(min, max)}</small>}
        </>
      )}
    </Field>
  );
}

/** What is being typed over `value`. It survives redrawing, and gives way when `value` changes. */
export function useDraft(value: string) {
  const [draft, setDraft] = useState(value);
  useLayoutEffect(() => {
    setDraft(value);
  }, [value]);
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
