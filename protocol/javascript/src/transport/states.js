/**
 * What following a match needs of a state.
 * @typedef {object} Progress
 * @property {string} [type]
 * @property {number} version
 * @property {string} mark
 * @property {{version: number}[]} events
 * @property {number} [ack]
 * @property {boolean} [more]
 * @property {boolean} [reset]
 * @property {unknown} [setup]
 */

/** The version to go on `after`. @param {Progress} state */
export function reached({ more, events, version }) {
  return more ? events[events.length - 1].version : version;
}

/**
 * The last of some states in a row, with the events and the `ack` of them all.
 * @template {Progress} State
 * @param {State[]} states
 * @returns {State}
 */
export function joined(states) {
  const restart = states.map((state) => Boolean(state.reset)).lastIndexOf(true);
  const counted = states.slice(Math.max(0, restart));
  const ack = counted.filter((state) => state.ack).pop()?.ack;
  return {
    ...states[states.length - 1],
    ...(ack ? { ack } : {}),
    ...(restart >= 0 ? { reset: true } : {}),
    events: counted.flatMap((state) => state.events),
  };
}
