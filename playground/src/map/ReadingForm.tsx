/** What counts as a wall, and what else a file leaves unsaid. */

import { X } from "lucide-preact";
import type { JSX } from "preact";
import type { Choice, Reading } from "tilepath/maps";
import type { Source } from "../sketch/sketch";
import { Button, Section, Slider, Switch } from "../ui/controls";
import { pending, reread } from "./state";

function isTaken({ walls = [], costs, layers }: Reading, reading: Reading): boolean {
  const hasWalls = walls.every((wall) => reading.walls?.includes(wall));
  return (
    hasWalls &&
    (!costs || costs === reading.costs) &&
    (!layers?.length || `${layers}` === `${reading.layers}`)
  );
}

function toggled(reading: Reading, choice: Reading, isOn: boolean): Reading {
  const { walls: own = [], ...rest } = choice;
  const others = reading.walls?.filter((wall) => !own.includes(wall) && wall !== "none") ?? [];
  if (isOn) return { ...reading, ...rest, walls: own.length ? [...others, ...own] : reading.walls };
  // With nothing said, the reader would take the evident convention again.
  if (own.length) return { ...reading, walls: others.length ? others : ["none"] };
  return choice.costs
    ? { ...reading, costs: choice.costs.startsWith("property") ? "none" : undefined }
    : { ...reading, layers: [] };
}

/** The reader's candidates, after whatever it took that is not among them. Heights are of no use without a rule. */
function switchesFor({ choices, reading }: Source): Choice[] {
  const offered = choices.filter(({ reading }) => !reading.level && !reading.heights);
  const taken = [
    ...(reading.walls ?? []).map((wall) => ({ label: wall, reading: { walls: [wall] } })),
    ...(reading.costs ? [{ label: `costs from ${reading.costs}`, reading: { costs: reading.costs } }] : []),
  ];
  const isNew = ({ label, reading }: Choice): boolean =>
    !label.endsWith("none") && !offered.some((choice) => isTaken(reading, choice.reading));
  const wallsFirst = (a: Choice, b: Choice): number => Number(!!a.reading.costs) - Number(!!b.reading.costs);
  return [...taken.filter(isNew), ...offered].sort(wallsFirst);
}

const WORDS: Record<string, string> = {
  shapes: "Tiles with collision shapes",
  dark: "Dark pixels",
  light: "Light pixels",
  none: "Nothing",
  "costs from value": "Numbers are weights",
  "costs from grey:10,1": "Darker is dearer",
  "costs from none": "No weights",
};

/** `layer:Rocks` is Layer “Rocks”. */
function inWords(label: string): string {
  if (Object.hasOwn(WORDS, label)) return WORDS[label]!;
  const text = label.replace(/^((?:costs from )?(?:layer|property|value)):(.*)$/s, "$1 “$2”");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const showOnScreen = (element: Element | null): void => element?.scrollIntoView({ block: "nearest" });

export function ReadingForm({ source }: { source: Source }): JSX.Element | null {
  const { name, format, reading, choices } = source;
  const [switches, levels] = [switchesFor(source), choices.filter((choice) => choice.reading.level)];
  const hasLegend = format ? ["rows", "movingai", "tiled", "ldtk"].includes(format) : !levels.length;
  if (!switches.length && levels.length < 2 && !hasLegend) return null;
  const title = format === "scene" ? "Scenes" : "What counts as a wall";
  return (
    <Section title={pending.value ? `Opening ${name}` : title}>
      {pending.value && (
        <p class="question" role="status" ref={showOnScreen}>
          {pending.value.question}
        </p>
      )}
      {levels.length > 1 && (
        <label class="field">
          {format === "scene" ? "Scene" : "Level"}
          <select
            value={reading.level ?? ""}
            onChange={(event) => reread({ level: event.currentTarget.value })}
          >
            <option value="" hidden>
              Choose…
            </option>
            {levels.map(({ label, reading: { level } }) => (
              <option key={level} value={level}>
                {label}
              </option>
            ))}
          </select>
        </label>
      )}
      {switches.length > 0 && (
        <div class="list">
          {switches.map((choice) => (
            <Switch
              key={JSON.stringify(choice.reading)}
              label={inWords(choice.label)}
              checked={isTaken(choice.reading, reading)}
              onChange={(isOn) => reread(toggled(reading, choice.reading, isOn))}
            />
          ))}
        </div>
      )}
      {format === "image" && (
        <Slider
          label="Dark is below"
          min={0}
          max={255}
          value={reading.threshold ?? 128}
          onChange={(threshold) => reread({ ...reading, threshold })}
        />
      )}
      {hasLegend && (
        <label class="field">
          Legend
          <input
            type="text"
            placeholder="~=3,T=wall"
            defaultValue={reading.legend}
            key={`${name}/${reading.legend}`}
            onChange={(event) => reread({ ...reading, legend: event.currentTarget.value || undefined })}
          />
        </label>
      )}
      {pending.value && <Button icon={X} label="Cancel" onClick={() => (pending.value = undefined)} />}
    </Section>
  );
}
