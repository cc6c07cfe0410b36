// The steps of a replay.

/** @typedef {Moment & {replay: Scene["replay"], news: MatchEvent[]}} Step */

/**
 * One version both ends a hand and deals the next. It makes two steps, so that each can be seen.
 * @param {Game} game
 * @param {Moment[]} moments
 * @param {MatchEvent[]} events
 * @returns {Step[]}
 */
export function stepsOf({ endsHand }, moments, events) {
  let told = events.findIndex(({ version }) => version >= moments[0].version);
  return moments.flatMap((moment) => {
    // A seat changes hands between two moves, and is told of with the second.
    const news = [];
    while (events[told]?.version <= moment.version) news.push(events[told++]);
    const cut = news.findIndex(({ type }) => type === endsHand) + 1;
    /** @type {Step} */
    const step = { ...moment, replay: "play", news };
    if (!cut || news.some(({ type }) => type === "finished")) return [step];
    return [
      { ...step, replay: "ending", news: news.slice(0, cut) },
      { ...step, news: news.slice(cut) },
    ];
  });
}
