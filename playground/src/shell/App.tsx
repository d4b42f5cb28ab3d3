import { computed, useSignal } from "@preact/signals";
import { Download, Link, Moon, Redo2, Sun, Undo2, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Defend } from "../defend/Defend";
import { YourMap } from "../map/YourMap";
import { IconButton } from "../ui/controls";
import { useKeys } from "../ui/keys";
import { Watch } from "../watch/Watch";
import { notice } from "./notice";
import { chosenTheme, theme } from "./theme";
import { chooseFiles, openFiles, save, share } from "./transfer";
import { shown, VIEWS } from "./views";

const PAGES = {
  watch: { label: "Watch", Page: Watch },
  defend: { label: "Defend", Page: Defend },
  map: { label: "Your map", Page: YourMap },
};
const NOTICE_MS = 8000;

const view = computed(() => VIEWS[shown.value ?? "watch"]);
const mayUndo = computed(() => view.value.history.timeline.value.past.length > 0);
const mayRedo = computed(() => view.value.history.timeline.value.future.length > 0);

function Header(): JSX.Element {
  const { history, editor } = view.value;
  const travel = (way: "undo" | "redo") => (): void => {
    // What is being dragged may not be there afterwards.
    editor?.input.release();
    history[way]();
  };
  const [undo, redo] = [travel("undo"), travel("redo")];
  const saveScene = (): unknown => editor && save(editor);
  useKeys({
    "Ctrl+z": undo,
    "Ctrl+Shift+z": redo,
    "Ctrl+y": redo,
    "Ctrl+s": saveScene,
    "Ctrl+o": chooseFiles,
  });
  const other = theme.value === "dark" ? "light" : "dark";
  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" width="28" height="28" /> tilepath
      </h1>
      <nav>
        {Object.entries(PAGES).map(([name, { label }]) => (
          <a key={name} href={`#${name}`} aria-current={shown.value === name ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      <div class="actions">
        <IconButton icon={Undo2} label="Undo" shortcut="Ctrl+Z" disabled={!mayUndo.value} onClick={undo} />
        <IconButton
          icon={Redo2}
          label="Redo"
          shortcut="Ctrl+Shift+Z"
          disabled={!mayRedo.value}
          onClick={redo}
        />
        <IconButton
          icon={Download}
          label="Save as a scene"
          shortcut="Ctrl+S"
          disabled={!editor}
          onClick={saveScene}
        />
        <IconButton
          icon={Link}
          label="Share as a link"
          disabled={!editor}
          onClick={() => editor && share(editor)}
        />
        <IconButton
          icon={other === "dark" ? Moon : Sun}
          label={`Switch to ${other}`}
          onClick={() => (chosenTheme.value = other)}
        />
      </div>
    </header>
  );
}

function Toast(): JSX.Element | null {
  const told = notice.value;
  const dismiss = (): void => void (notice.value = undefined);
  useKeys({ Escape: dismiss });
  useEffect(() => {
    const timer = told?.isError ? undefined : setTimeout(dismiss, NOTICE_MS);
    return () => clearTimeout(timer);
  }, [told]);
  if (!told) return null;
  return (
    <div class="toast" role={told.isError ? "alert" : "status"}>
      <p>{told.text}</p>
      <IconButton icon={X} label="Dismiss" onClick={dismiss} />
      {told.copy && (
        <input
          type="text"
          readOnly
          aria-label="Link"
          value={told.copy}
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
    </div>
  );
}

/** Takes files dropped anywhere on the page. */
function Drop(): JSX.Element | null {
  const isOver = useSignal(false);
  useEffect(() => {
    const listen = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      isOver.value = event.type === "dragover" || event.relatedTarget !== null;
      if (event.type === "drop") void openFiles([...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, listen);
  }, [isOver]);
  return isOver.value ? <div class="drop">Drop to open</div> : null;
}

export function App(): JSX.Element {
  const Page = shown.value && PAGES[shown.value].Page;
  return (
    <div class="app">
      <Header />
      <main>{Page && <Page />}</main>
      <Toast />
      <Drop />
    </div>
  );
}
