// Language and theme: the browser's own until the reader picks another, which is then remembered.
import { computed, effect, signal } from "@preact/signals";
import { chinese } from "../text/chinese";
import { english } from "../text/english";

// Storage throws where the browser blocks it; the choice then lasts for this visit only.
function remembered<Choice extends string>(key: string, choices: readonly Choice[]) {
  const name = `lightsout.${key}`;
  const choice = signal<Choice | undefined>(undefined);
  try {
    choice.value = choices.find((known) => known === localStorage.getItem(name));
  } catch {
    return choice;
  }
  effect(() => {
    if (choice.value) localStorage.setItem(name, choice.value);
  });
  return choice;
}

export const chosenLanguage = remembered("language", ["en", "zh-Hans"] as const);
export const language = computed(
  () => chosenLanguage.value ?? (navigator.language.startsWith("zh") ? "zh-Hans" : "en"),
);
export const text = computed(() => (language.value === "en" ? english : chinese));

const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const prefersDark = signal(darkQuery.matches);
export const chosenTheme = remembered("theme", ["light", "dark"] as const);
export const theme = computed(() => chosenTheme.value ?? (prefersDark.value ? "dark" : "light"));

export function applySettings() {
  darkQuery.addEventListener("change", () => (prefersDark.value = darkQuery.matches));
  effect(() => {
    document.documentElement.lang = language.value;
    document.documentElement.dataset.theme = theme.value;
    document.title = text.value.title;
  });
}
