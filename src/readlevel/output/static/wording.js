import en from "./wording-en.js";
import zh from "./wording-zh.js";

/** The interface's words in the current language. Importers see it change. */
export let say;

export function speak(language) {
  say = { en, zh }[language];
  document.documentElement.lang = say.tag;
}

speak(navigator.language.startsWith("zh") ? "zh" : "en");
