import { computed } from "@preact/signals";
import { setting } from "../store/settings";
import { en } from "./en";
import { hu } from "./hu";

const LANGUAGES = ["en", "hu"] as const;

const known = navigator.languages.flatMap((tag) => LANGUAGES.filter((language) => tag.split("-")[0] === language));

export const language = setting("language", known[0] ?? "en", LANGUAGES);
export const translated = <T>(texts: { en: T; hu: T }) => computed(() => texts[language.current.value]);
export const t = translated({ en, hu });
