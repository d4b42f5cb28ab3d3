import { computed, effect, signal } from "@preact/signals";
import * as v from "valibot";

export const Theme = v.nullable(v.picklist(["light", "dark"]));

const query = matchMedia("(prefers-color-scheme: dark)");
const prefersDark = signal(query.matches);
query.addEventListener("change", () => (prefersDark.value = query.matches));

/** `null` follows the system. */
export const chosenTheme = signal<v.InferOutput<typeof Theme>>(null);
export const theme = computed(() => chosenTheme.value ?? (prefersDark.value ? "dark" : "light"));

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});
