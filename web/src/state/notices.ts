// What the page has to say about the last thing that was done. The next thing that is done clears it.
import { signal } from "@preact/signals";
import { Abandoned } from "../solver/client";
import type { Text } from "../text/english";

/** What was being done, which says where on the page a failure is shown. */
export type Activity = "board" | "press" | "rules" | "level" | "paste" | "link" | "image";

export const failure = signal<{ activity: Activity; error: Error } | undefined>(undefined);
/** Sentences about something that worked, shown beside the board. A function, so that they follow the language. */
export const notice = signal<((words: Text) => string[]) | undefined>(undefined);

/** A change that would discard some of the player's work, and waits for a yes. */
export const question = signal<{ about: keyof Text["discards"]; goOn: () => void } | undefined>(undefined);
/** Counts the changes that were refused or held back. A control then goes back to showing what is in force. */
export const setbacks = signal(0);

export function ask(about: keyof Text["discards"], goOn: () => void) {
  question.value = { about, goOn };
  setbacks.value++;
}

export function clearNotices() {
  question.value = undefined;
  failure.value = undefined;
  notice.value = undefined;
}

export function report(activity: Activity, error: unknown) {
  setbacks.value++;
  if (!(error instanceof Abandoned)) failure.value = { activity, error: error as Error };
}
