import { render } from "preact";
import { App } from "./shell/App";
import { remember } from "./shell/store";
import { chosenTheme, Theme } from "./shell/theme";
import { followAddress } from "./shell/transfer";
import "./styles/page.css";
import "./styles/controls.css";
import "./styles/stage.css";

async function start(): Promise<void> {
  await Promise.all([remember("theme", chosenTheme, Theme), document.fonts.load("1em Inter")]);
  addEventListener("hashchange", followAddress);
  await followAddress();
  const root = document.getElementById("app")!;
  root.replaceChildren();
  render(<App />, root);
}

// Not awaited: the map readers import this chunk, and would wait for it for ever.
void start();
