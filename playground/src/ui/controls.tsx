import type { Signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { type Colour, palette } from "../board/palette";
import { useKeys } from "./keys";

interface ButtonProps {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
  disabled?: boolean;
  primary?: boolean;
  "aria-pressed"?: boolean;
  onClick(): void;
}

const titleOf = (label: string, shortcut?: string): string => (shortcut ? `${label} (${shortcut})` : label);

export function IconButton({ icon: Icon, label, shortcut, primary, ...rest }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="icon"
      data-primary={primary}
      aria-label={label}
      title={titleOf(label, shortcut)}
      {...rest}
    >
      <Icon size={18} />
    </button>
  );
}

export function Button({ icon: Icon, label, shortcut, primary, ...rest }: ButtonProps): JSX.Element {
  return (
    <button type="button" class="button" data-primary={primary} title={titleOf(label, shortcut)} {...rest}>
      <Icon size={16} />
      {label}
    </button>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

interface SwitchProps {
  label: string;
  note?: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Switch({ label, note, checked, onChange }: SwitchProps): JSX.Element {
  return (
    <label class="switch">
      <span>
        {label} {note && <small>{note}</small>}
      </span>
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => {
          // It shows the state, and so stays as it was if the change is refused.
          event.currentTarget.checked = checked;
          onChange(!checked);
        }}
      />
    </label>
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  options: Record<T, string>;
  value: T;
  disabled?: boolean;
  onChange(value: T): void;
}

export function Choice<T extends string>(props: ChoiceProps<T>): JSX.Element {
  const { label, options, value, disabled, onChange } = props;
  const name = useId();
  return (
    <fieldset class="choice" disabled={disabled}>
      <legend>{label}</legend>
      <div>
        {(Object.keys(options) as T[]).map((option) => (
          <label key={option} data-chosen={option === value}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            {options[option]}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface SliderProps {
  label: string;
  min: number;
  max: number;
  value: number;
  onChange(value: number): void;
}

export function Slider({ label, onChange, ...range }: SliderProps): JSX.Element {
  return (
    <label class="slider">
      {label}
      <input type="range" {...range} onChange={(event) => onChange(event.currentTarget.valueAsNumber)} />
      <b>{range.value}</b>
    </label>
  );
}

export function Swatch({ colour, icon: Icon }: { colour: Colour; icon?: LucideIcon }): JSX.Element {
  return (
    <i class="swatch" data-icon={!!Icon} style={{ color: palette.value[colour] }}>
      {Icon && <Icon size={20} />}
    </i>
  );
}

export interface Tool {
  label: string;
  /** What it does, in a few words. */
  hint: string;
  picture: JSX.Element;
  badge?: string;
  isDim?: boolean;
}

/** The tools, of which one is in hand. The first nine have the keys 1 to 9. */
export function Tools<T extends string>(props: { tools: Record<T, Tool>; chosen: Signal<T> }): JSX.Element {
  const { tools, chosen } = props;
  const names = Object.keys(tools) as T[];
  useKeys(Object.fromEntries(names.map((name, index) => [index + 1, () => (chosen.value = name)])));
  return (
    <div class="tools" role="toolbar" aria-label="Tools">
      {names.map((name, index) => {
        const { label, hint, picture, badge, isDim } = tools[name];
        return (
          <button
            type="button"
            key={name}
            aria-label={label}
            aria-pressed={chosen.value === name}
            data-dim={isDim}
            title={titleOf(hint, index < 9 ? `${index + 1}` : undefined)}
            onClick={() => (chosen.value = name)}
          >
            {picture}
            <span>{label}</span>
            {badge && <small>{badge}</small>}
          </button>
        );
      })}
    </div>
  );
}

export function Figures({ figures }: { figures: Record<string, string> }): JSX.Element {
  return (
    <dl class="figures">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
