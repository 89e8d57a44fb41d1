import { signal } from "@preact/signals";
import { startOf, type Position } from "../model/position";
import { settled } from "../state/actions";
import { linkTo } from "../state/address";
import { text } from "../state/settings";
import { position } from "../state/timeline";
import { screen } from "../state/view";
import { Action, entries, Field, Segments } from "./controls";

type Moment = "start" | "now";

const shared = signal<{ of: Position; moment: Moment; link: string; isCopied: boolean } | undefined>(undefined);

export async function share(moment: Moment) {
  const made = settled().then(async () => {
    const of = position.value;
    return { of, link: await linkTo(moment === "start" ? startOf(of) : { ...of.game, par: undefined }) };
  });
  let isCopied = true;
  try {
    // Safari allows a copy only if it starts within the tap, so the clipboard is given a promise of the link.
    const contents = made.then(({ link }) => new Blob([link], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": contents })]);
  } catch {
    // There is no clipboard on plain HTTP, and a browser may refuse it anywhere.
    isCopied = false;
  }
  shared.value = { ...(await made), moment, isCopied };
}

export function SharedLink() {
  if (shared.value?.of !== position.value || screen.value !== "board") return null;
  const words = text.value;
  const { of, moment, link, isCopied } = shared.value;
  return (
    <div class="card shared">
      {of.moves.length > 0 && (
        <Segments
          label={words.shareWhat}
          value={moment}
          options={entries(words.moments)}
          onChange={(chosen) => void share(chosen)}
        />
      )}
      <Field label={words.link}>
        {(id) => (
          <input
            id={id}
            class="code"
            readOnly
            value={link}
            onFocus={(event) => {
              event.currentTarget.select();
            }}
          />
        )}
      </Field>
      <p aria-live="polite">{isCopied ? words.copied : words.copyByHand}</p>
      <Action label={words.dismiss} icon="close" look="icon-only" onClick={() => (shared.value = undefined)} />
    </div>
  );
}
