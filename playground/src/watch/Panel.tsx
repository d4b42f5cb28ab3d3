import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { DiagonalsChoice } from "../sketch/controls";
import { hasRule, withRule, withZone, zonesOf } from "../sketch/rules";
import { requestOf, type Search } from "../sketch/sketch";
import { Choice, Section, Slider, Switch } from "../ui/controls";
import { number } from "../ui/words";
import { LESSONS, sketchOf } from "./lessons";
import { editor, story } from "./state";
import { optionsOf } from "./story";

const METHODS: Record<Search["method"], string> = { astar: "A*", dijkstra: "Dijkstra", jump: "Jumping" };

/** Traced as in the replay, since an untraced search takes short cuts that would not be seen there. */
const results = computed(() => {
  const { sketch, finder } = editor;
  return (Object.keys(METHODS) as Search["method"][]).map((method) => {
    const { answer } = finder.trace({ ...requestOf(sketch), ...optionsOf({ ...sketch.search, method }) });
    const isAvailable = method !== "jump" || answer.effort?.engine !== "astar";
    return { method, isAvailable, cost: answer.cost, work: answer.effort?.expanded ?? 0 };
  });
});

function Lessons(): JSX.Element {
  const current = LESSONS.find(({ title }) => title === editor.sketch.title);
  return (
    <Section title="Lessons">
      <div class="chips">
        {LESSONS.map((lesson) => (
          <button
            type="button"
            key={lesson.title}
            aria-pressed={lesson === current}
            onClick={() => editor.open(sketchOf(lesson))}
          >
            {lesson.title}
          </button>
        ))}
      </div>
      <p class="lesson">{current?.text ?? editor.sketch.title}</p>
    </Section>
  );
}

function Comparison(): JSX.Element {
  const { search } = editor.sketch;
  const most = Math.max(1, ...results.value.map(({ work }) => work));
  return (
    <Section title="Search">
      <div class="compare" role="radiogroup" aria-label="Method">
        <p aria-hidden="true">
          <span>Method</span> <span>Cells expanded</span> <span>Cost</span>
        </p>
        {results.value.map(({ method, isAvailable, cost, work }) => (
          <label key={method}>
            <input
              type="radio"
              name="method"
              checked={method === search.method}
              disabled={!isAvailable}
              onChange={() => editor.change({ search: { ...search, method } })}
            />
            <b>{METHODS[method]}</b>
            {isAvailable ? (
              <>
                <span class="bar">
                  <i style={{ width: `${(70 * work) / most}%` }} /> {number(work)}
                </span>
                <span data-dearer={story.value.misses(cost)}>
                  {cost < Infinity ? cost.toFixed(2) : "none"}
                </span>
              </>
            ) : (
              <small>only on plain squares</small>
            )}
          </label>
        ))}
      </div>
      <Choice
        label="A*’s estimate, H"
        options={{ auto: "Never too high", manhattan: "Manhattan", doubled: "Doubled" }}
        value={search.estimate}
        onChange={(estimate) => editor.change({ search: { method: "astar", estimate } })}
      />
    </Section>
  );
}

function Moves(): JSX.Element {
  const { frame } = editor.sketch;
  return (
    <Section title="Moves">
      <Choice
        label="Cells"
        options={{ square: "Squares", hex_odd_r: "Hexes" }}
        value={frame.shape === "square" ? "square" : "hex_odd_r"}
        onChange={(shape) => editor.change({ frame: { ...frame, shape } })}
      />
      <DiagonalsChoice editor={editor} />
    </Section>
  );
}

function Rules(): JSX.Element {
  const { sketch } = editor;
  const [first] = zonesOf(sketch);
  const ruleSwitch = (kind: Parameters<typeof withRule>[1], label: string): JSX.Element => (
    <Switch
      label={label}
      note={kind}
      checked={hasRule(sketch, kind)}
      onChange={(isOn) => editor.change(withRule(sketch, kind, isOn))}
    />
  );
  return (
    <Section title="Rules">
      {ruleSwitch("avoid", "Keep out of a zone")}
      {first && (
        <Slider
          label="Radius"
          min={0}
          max={6}
          value={first.zone.radius}
          onChange={(radius) => editor.change(withZone(sketch, first.index, { ...first.zone, radius }))}
        />
      )}
      {ruleSwitch("height", "Cliffs are too steep")}
      {ruleSwitch("occupancy", "People block the way")}
      <Switch
        label="The goal may be a wall"
        checked={!!sketch.options.allowBlockedGoal}
        onChange={(allowBlockedGoal) => editor.change({ options: { ...sketch.options, allowBlockedGoal } })}
      />
    </Section>
  );
}

export function Panel(): JSX.Element {
  return (
    <aside>
      <Lessons />
      <Comparison />
      <Moves />
      <Rules />
    </aside>
  );
}
