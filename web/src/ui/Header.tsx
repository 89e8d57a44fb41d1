import { signal } from "@preact/signals";
import type { Game } from "../model/game";
import { currentLink } from "../state/actions";
import { game } from "../state/history";
import { chosenLanguage, chosenTheme, language, text, theme } from "../state/settings";
import { Action, Field } from "./controls";

const shared = signal<{ game: Game; link: string; isCopied: boolean } | undefined>(undefined);

async function share() {
  const link = await currentLink();
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    // There is no clipboard on plain HTTP, and a browser may refuse it anywhere.
    isCopied = false;
  }
  shared.value = { game: game.value, link, isCopied };
}

function SharedLink() {
  if (shared.value?.game !== game.value) return null;
  const words = text.value;
  const { link, isCopied } = shared.value;
  return (
    <div class="card shared">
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

export function Header() {
  const words = text.value;
  const otherTheme = theme.value === "dark" ? "light" : "dark";
  return (
    <header>
      <div class="brand">
        <img src="icon.svg" alt="" width={40} height={40} />
        <div>
          <h1>{words.title}</h1>
          <p>{words.tagline}</p>
        </div>
      </div>
      <div class="settings">
        <Action label={words.share} icon="share" onClick={() => void share()} />
        <button
          type="button"
          class="action"
          lang={words.otherLanguage.code}
          onClick={() => (chosenLanguage.value = language.value === "en" ? "zh-Hans" : "en")}
        >
          {words.otherLanguage.name}
        </button>
        <Action
          label={words.switchTheme[theme.value]}
          icon={otherTheme}
          look="icon-only"
          onClick={() => (chosenTheme.value = otherTheme)}
        />
      </div>
      <SharedLink />
    </header>
  );
}
