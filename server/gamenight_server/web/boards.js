// The games that have a board. The server marks each board's module among the page's links.

import { catalogue } from "./api/rest.js";

/** The server's games, each joined with its board. @returns {Promise<(GameInfo & Game)[]>} */
export async function offeredGames() {
  const links = [...document.querySelectorAll("link")];
  const offers = (await catalogue()).map(async (info) => {
    const link = links.find(({ dataset }) => dataset.board === info.id);
    return link ? [{ ...info, ...(await import(link.href)).default }] : [];
  });
  return (await Promise.all(offers)).flat();
}
