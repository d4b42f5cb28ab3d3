// WebAssembly would silently turn 1.5, "1" or undefined into some integer, so every value is checked here first.

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 60));
  if (Array.isArray(value)) {
    const items = value.slice(0, 5).map((item) => (Array.isArray(item) ? "[…]" : shown(item)));
    return `[${items.join(", ")}${value.length > 5 ? ", …" : ""}]`;
  }
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function refuse(what: string, expected: string, value: unknown): never {
  throw new TypeError(`${what} must be ${expected}, not ${shown(value)}`);
}

export function number(value: unknown, what: string): number {
  return typeof value === "number" && !Number.isNaN(value) ? value : refuse(what, "a number", value);
}

export function whole(value: unknown, what: string, min = -(2 ** 31), max = 2 ** 31 - 1): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return value;
  return refuse(what, `a whole number from ${min} to ${max}`, value);
}

/** An amount of work or memory, which may be infinite. */
export function amount(value: unknown, what: string): number {
  return typeof value === "number" && value >= 0 ? Math.ceil(value) : refuse(what, "zero or more", value);
}

export function flag(value: unknown, what: string): number {
  return typeof value === "boolean" ? Number(value) : refuse(what, "true or false", value);
}

export function text(value: unknown, what: string): string {
  return typeof value === "string" ? value : refuse(what, "a string", value);
}

export function callable<F>(value: F, what: string): F {
  return typeof value === "function" ? value : refuse(what, "a function", value);
}

export function list<V>(value: readonly V[], what: string): readonly V[] {
  return Array.isArray(value) ? value : refuse(what, "an array", value);
}

export function instance<V>(value: V, kind: { name: string; prototype: object }, what: string): V {
  const isOne = Object.prototype.isPrototypeOf.call(kind.prototype, value as object);
  return isOne ? value : refuse(what, `a ${kind.name}`, value);
}

/** The place of a name among those allowed. */
export function choice(value: unknown, what: string, names: readonly string[]): number {
  const place = names.indexOf(value as string);
  return place >= 0 ? place : refuse(what, `one of ${names.join(", ")}`, value);
}

/** NaN, which the engine reads as "not given", or else the checked value. */
export function optional(value: unknown, what: string, check = number): number {
  return value === undefined ? Number.NaN : check(value, what);
}

export function object<V>(value: V, what: string): V & object {
  const isOne = typeof value === "object" && value !== null && !Array.isArray(value);
  return isOne ? value : refuse(what, "an object", value);
}

/** A misspelt option would otherwise be passed over, and give a wrong path. */
export function keys<V>(value: V, what: string, known: readonly string[]): V {
  for (const key in object(value, what)) {
    if (!known.includes(key)) {
      throw new TypeError(`unknown key ${shown(key)} in ${what}: use ${known.join(", ")}`);
    }
  }
  return value;
}
