// A match or a rating may be in a game that the server no longer offers.

/** @param {GameInfo[]} games @param {string} id */
export function nameOfGame(games, id) {
  return games.find((each) => each.id === id)?.name ?? id;
}
