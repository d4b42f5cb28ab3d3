import { computed } from "@preact/signals";
import {
  Angry,
  Bird,
  Bomb,
  Coins,
  FastForward,
  Footprints,
  Ghost,
  Heart,
  type LucideIcon,
  Navigation,
  Pause,
  Play,
  RotateCcw,
  Snowflake,
  Swords,
} from "lucide-preact";
import type { JSX } from "preact";
import { Board, type Tip } from "../board/Board";
import type { Cell } from "../board/layout";
import { Button, Figures, IconButton, Section, Swatch, Switch, type Tool, Tools } from "../ui/controls";
import { useFrames } from "../ui/frames";
import { useKeys } from "../ui/keys";
import { count, milliseconds, number } from "../ui/words";
import { draw } from "./draw";
import { isUnderAttack, mayCallWave, outcomeOf } from "./game";
import {
  BREEDS,
  DESIGNS,
  EARLY_BONUS,
  MOB_KINDS,
  type MobKind,
  SWARM,
  TOWER_KINDS,
  type TowerKind,
  WAVES,
} from "./rulebook";
import {
  game,
  input,
  isFast,
  isPaused,
  isRunning,
  isStressed,
  offerAt,
  play,
  restart,
  startWave,
  type ToolName,
  timing,
  tool,
} from "./state";

const ICONS: Partial<Record<TowerKind | MobKind, LucideIcon>> = {
  bow: Navigation,
  cannon: Bomb,
  frost: Snowflake,
  walker: Footprints,
  flier: Bird,
  brute: Angry,
  coward: Ghost,
};

// The game changes at every frame, and these seldom do.
const gold = computed(() => game.value.gold);
const lives = computed(() => game.value.lives);
const wave = computed(() => game.value.wave);
const outcome = computed(() => outcomeOf(game.value));
const mayCall = computed(() => mayCallWave(game.value));
const isAttacked = computed(() => isUnderAttack(game.value));
const isBare = computed(() => !game.value.towers.length);

function describe(cell: Cell): Tip {
  const { text, refusal } = offerAt(cell);
  return { title: text, refusal };
}

function Toolbox(): JSX.Element {
  const picture = (kind: TowerKind | MobKind): JSX.Element => <Swatch colour={kind} icon={ICONS[kind]} />;
  const tools = {} as Record<ToolName, Tool>;
  for (const kind of TOWER_KINDS) {
    const { label, hint, price } = DESIGNS[kind];
    tools[kind] = { label, hint, picture: picture(kind), badge: `${price}`, isDim: price > gold.value };
  }
  tools.sell = { label: "Sell", hint: "Sell a tower", picture: <Swatch colour="faint" icon={Coins} /> };
  for (const kind of MOB_KINDS)
    tools[kind] = { label: BREEDS[kind].label, hint: BREEDS[kind].habit, picture: picture(kind) };
  return <Tools tools={tools} chosen={tool} />;
}

function news(): string {
  const kinds = MOB_KINDS.filter((kind) => WAVES[wave.value]?.[kind]);
  const next = kinds.map((kind) => count(WAVES[wave.value]![kind]!, kind)).join(", ");
  if (outcome.value)
    return outcome.value === "won" ? "Every wave is beaten." : "The mobs have reached the X.";
  if (isPaused.value) return "Paused. You can still build.";
  if (!wave.value && isBare.value)
    return "Keep the mobs from the X. Build towers beside their way, and walls to make it longer.";
  return next ? `Next: ${next}.` : "This is the last wave.";
}

function Deck(): JSX.Element {
  const togglePause = (): void => void (isPaused.value = !isPaused.value);
  const toggleFast = (): void => void (isFast.value = !isFast.value);
  useKeys({ n: startWave, " ": togglePause, f: toggleFast });
  useFrames(isRunning.value, play);
  const bonus = mayCall.value && isAttacked.value ? ` +${EARLY_BONUS}` : "";
  return (
    <div class="deck">
      <p class="narration" aria-live="polite">
        {news()}
      </p>
      <div class="player">
        <span class="score" title="Lives">
          <Swatch colour="goal" icon={Heart} /> <output aria-label="Lives">{lives}</output>
        </span>
        <span class="score" title="Gold">
          <Swatch colour="bow" icon={Coins} />{" "}
          <output aria-label="Gold" aria-live="off">
            {gold}
          </output>
        </span>
        <span class="spacer" />
        <IconButton
          icon={isPaused.value ? Play : Pause}
          label={isPaused.value ? "Resume" : "Pause"}
          shortcut="Space"
          onClick={togglePause}
        />
        <IconButton
          icon={FastForward}
          label="Fast"
          shortcut="F"
          aria-pressed={isFast.value}
          onClick={toggleFast}
        />
        <Button
          primary
          icon={Swords}
          label={`Wave ${Math.min(wave.value + Number(mayCall.value), WAVES.length)} of ${WAVES.length}${bonus}`}
          shortcut="N"
          disabled={!mayCall.value}
          onClick={startWave}
        />
      </div>
    </div>
  );
}

function Ending(): JSX.Element | null {
  if (!outcome.value) return null;
  const isWon = outcome.value === "won";
  return (
    <div class="ending" role="alert">
      <h2>{isWon ? "You held the X" : "Overrun"}</h2>
      <p>
        {isWon
          ? `All ${WAVES.length} waves, with ${lives} of your lives left.`
          : `You fell in wave ${wave}. A longer maze gives your towers more time.`}
      </p>
      <Button primary icon={RotateCcw} label="Play again" onClick={restart} />
    </div>
  );
}

function Stress(): JSX.Element {
  const { mean, worst } = timing.value;
  return (
    <Section title="Stress">
      <Switch
        label={`Let ${number(SWARM)} mobs loose`}
        checked={isStressed.value}
        onChange={(isOn) => {
          isStressed.value = isOn;
          isPaused.value &&= !isOn;
        }}
      />
      <Figures
        figures={{ "Pathfinding a frame": milliseconds(mean), "Slowest of 30": milliseconds(worst) }}
      />
      <p class="note">They do no harm. Build in their way, and all of them re-route at once.</p>
    </Section>
  );
}

function Roster<T extends TowerKind | MobKind>(props: {
  kinds: T[];
  about(kind: T): [name: string, text: string];
}): JSX.Element {
  return (
    <ul class="roster">
      {props.kinds.map((kind) => (
        <li key={kind}>
          <Swatch colour={kind} icon={ICONS[kind]} /> <b>{props.about(kind)[0]}</b> {props.about(kind)[1]}
        </li>
      ))}
    </ul>
  );
}

export function Defend(): JSX.Element {
  return (
    <>
      <div class="stage" data-tall>
        <Toolbox />
        <Board input={input} label="The battlefield" draw={draw} describe={describe}>
          <Ending />
        </Board>
        <Deck />
      </div>
      <aside>
        <Section title="Towers">
          <Roster kinds={TOWER_KINDS} about={(kind) => [DESIGNS[kind].label, DESIGNS[kind].hint]} />
          <p class="note">
            Click a tower to upgrade it. Red cells would seal the way, so nothing can be built there.
          </p>
        </Section>
        <Section title="Mobs">
          <Roster kinds={MOB_KINDS} about={(kind) => [BREEDS[kind].label, BREEDS[kind].habit]} />
          <p class="note">
            Pick one and click on the map to try out your maze. Those that you place do no harm.
          </p>
        </Section>
        <Stress />
        <section>
          <Button icon={RotateCcw} label="New game" onClick={restart} />
        </section>
      </aside>
    </>
  );
}
