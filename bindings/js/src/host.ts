// The engine's way back into JavaScript. An exception must not unwind through it, so the first is kept
// until it returns, and from then on every function gives an answer that ends the search quickly.

/** A function of the user's, wrapped so that it takes and gives numbers. */
export interface Script {
  readonly run: (...numbers: never[]) => number | Uint32Array;
  readonly fallback: number | Uint32Array;
  /** Whether a finder keeps its answers. */
  readonly isBaked: boolean;
}

/**
 * Scripts by their numbers. Their owner holds them, never the engine: a function that refers to its
 * finder would then keep that from being collected.
 */
export type Scripts = Map<number, Script>;

let count = 0;

/** A number that is in use nowhere else. */
export function newId(): number {
  count = (count + 1) >>> 0;
  return count;
}

export function register(scripts: Scripts, script: Script): number {
  const id = newId();
  scripts.set(id, script);
  return id;
}

/** An exception from a script. */
export interface Fault {
  readonly error: unknown;
  readonly id: number;
  /** Whether a finder has kept a made-up answer. */
  isBaked: boolean;
}

interface Call {
  readonly own: Scripts;
  readonly shared: Scripts;
  fault: Fault | undefined;
}

let current: Call;

/** Runs the engine with these scripts in reach. If one throws, `recover` is told, and then that is thrown. */
export function hosted<A>(own: Scripts, shared: Scripts, work: () => A, recover: (fault: Fault) => void): A {
  const outer = current;
  const call: Call = { own, shared, fault: undefined };
  current = call;
  try {
    const answer = work();
    if (!call.fault) return answer;
  } catch (error) {
    if (!call.fault) throw error;
  } finally {
    current = outer;
  }
  recover(call.fault);
  throw call.fault.error;
}

function ask(id: number, a: never, b: never, c: never, d: never, e: never, f: never, g: never): unknown {
  const call = current;
  const script = (call.own.get(id) ?? call.shared.get(id)) as Script;
  if (!call.fault) {
    try {
      return script.run(a, b, c, d, e, f, g);
    } catch (error) {
      call.fault = { error, id, isBaked: false };
    }
  }
  call.fault.isBaked ||= script.isBaked;
  return script.fallback;
}

// Each import of engine/script.rs has a name of its own.
export { ask as askNeighbours, ask as askNodes, ask as askSpots, ask as askTile, ask as deliver };
