import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Refusal } from "../model/limits";
import { cancelLoading, loading } from "../state/loading";
import { clearNotices, failure, notice, question, type Activity } from "../state/notices";
import { text } from "../state/settings";
import { Action } from "./controls";

/** The solver words its own messages in the reader's language. */
export const causeOf = (error: Error) => (error instanceof Refusal ? text.value.refusals[error.reason] : error.message);

function Dismissable({ kind, children }: { kind: "failure" | "notice"; children: ComponentChildren }) {
  return (
    <div class={kind} role="alert">
      <div>{children}</div>
      <Action label={text.value.dismiss} icon="close" look="icon-only" onClick={clearNotices} />
    </div>
  );
}

/** Beside the control that caused it, and scrolled into view. */
export function Failure({ of, children }: { of: Activity; children?: ComponentChildren }) {
  const place = useRef<HTMLDivElement>(null);
  const failed = failure.value;
  useLayoutEffect(() => place.current?.scrollIntoView({ block: "nearest" }), [failed]);
  if (failed?.activity !== of) return null;
  return (
    <div ref={place} class="in-view">
      <Dismissable kind="failure">
        <strong>{text.value.failed[of]}</strong>
        <p>{causeOf(failed.error)}</p>
        {children}
      </Dismissable>
    </div>
  );
}

export function Waiting({ of, label }: { of: Activity; label: string }) {
  if (loading.value !== of) return null;
  return (
    <div class="waiting">
      <span>{label}</span>
      <Action label={text.value.cancel} onClick={cancelLoading} />
    </div>
  );
}

/** Floats over the top of the window, so that it is seen wherever the page is scrolled to, and moves nothing. */
export function Toasts() {
  const words = text.value;
  const activity = failure.value?.activity;
  const sentences = notice.value?.(words) ?? [];
  return (
    <aside class="toasts" aria-label={words.notices}>
      {activity && activity !== "paste" && <Failure of={activity} />}
      {sentences.length > 0 && (
        <Dismissable kind="notice">
          {sentences.map((sentence) => (
            <p key={sentence}>{sentence}</p>
          ))}
        </Dismissable>
      )}
      {question.value && (
        <div class="notice question" role="alert">
          <p>{words.discards[question.value.about]}</p>
          <div class="choices">
            <Action label={words.goOn} look="primary" onClick={question.value.goOn} />
            <Action label={words.cancel} onClick={clearNotices} />
          </div>
        </div>
      )}
      <Waiting of="level" label={words.makingLevel} />
      <Waiting of="image" label={words.reading} />
    </aside>
  );
}
