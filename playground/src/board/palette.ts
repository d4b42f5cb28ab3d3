import { computed } from "@preact/signals";
import { theme } from "../shell/theme";

/** The colours on the map. Marks that can meet also differ in lightness or in shape. */
const LIGHT = {
  seam: "#e2ded3",
  ground: "#fffefb",
  wall: "#364153",
  wallEdge: "#212938",
  road: "#cfe4f5",
  sand: "#ebdfc3",
  swamp: "#86b596",
  hill: "#e0cbb9",
  cliff: "#bf9e81",
  ink: "#1c2430",
  faint: "#525d6d",
  open: "#ffdf80",
  openEdge: "#f5b400",
  closedEdge: "#64a9e8",
  closed: "#c5e1fa",
  arrow: "#4d7299",
  path: "#e4570f",
  trail: "#ffc9a6",
  start: "#0c8f63",
  goal: "#d6264f",
  rule: "#a93fb5",
  danger: "#e5383b",
  walker: "#e4570f",
  flier: "#1c8fe0",
  brute: "#8b46d6",
  coward: "#5f9c0a",
  rock: "#a9a497",
  bow: "#f7b500",
  cannon: "#ff8a65",
  frost: "#45c4ec",
  white: "#ffffff",
};

export type Colour = keyof typeof LIGHT;
export type Palette = Record<Colour, string>;

const DARK: Palette = {
  ...LIGHT,
  seam: "#10141c",
  rock: "#454e5f",
  ground: "#1e2532",
  wall: "#75839b",
  wallEdge: "#4c586d",
  road: "#27415c",
  sand: "#4a4436",
  swamp: "#2a6248",
  hill: "#54423a",
  cliff: "#7a5a45",
  ink: "#f1f4f9",
  faint: "#bac5d6",
  open: "#6b5f22",
  openEdge: "#d9b52e",
  closedEdge: "#4a8fd4",
  closed: "#21466e",
  arrow: "#93b9e3",
  path: "#ff8a47",
  trail: "#85391a",
  start: "#17a878",
  goal: "#ee4469",
  rule: "#dc85e6",
  danger: "#ff5c61",
  walker: "#ff8a47",
  flier: "#5cb8ff",
  brute: "#b184f0",
  coward: "#9ad63c",
};

export const palette = computed(() => (theme.value === "dark" ? DARK : LIGHT));
