// A scene's steps as calls, for the corpus test and for bench/play.js.

/** The call that each kind of question makes. */
export const atOnce = {
  find: (finder, request) => finder.solve(request),
  range: (finder, request) => finder.range(request),
  field: (finder, request) => finder.field(request),
  chokepoints: (finder, request) => finder.chokepoints(request),
};

const edits = {
  prepare: (finder) => finder.prepare(),
  set: ({ grid }, { at, weight, layer, value }) =>
    layer === undefined ? grid.set(at, weight) : grid.setValue(at, layer, value),
};

/** Each step's kind, what it expects, and a function that takes it. */
export function calls(finder, steps, questions = atOnce) {
  return steps.map(({ expect, ...step }) => {
    const [[kind, request]] = Object.entries(step);
    const call = questions[kind] ?? edits[kind];
    return { kind, expect, isQuestion: kind in questions, take: () => call(finder, request) };
  });
}
