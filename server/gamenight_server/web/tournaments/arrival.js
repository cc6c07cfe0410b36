// A guest's link. Its key is kept in this browser, and leaves the address.

import { ApiError, get } from "../api/rest.js";
import { h, render } from "../ui/dom.js";
import { addressOf } from "./addresses.js";
import { noteVisit } from "./escort.js";
import { noTournament } from "./frame.js";
import { entrantsKey, keepPass } from "./keys.js";
import { isOrganiser, ownEntrant } from "./reading.js";

/** @param {HTMLElement} root @param {AbortSignal} signal @param {...string} parts the tournament, and the key */
export async function openGuestsLink(root, signal, ...[id, key]) {
  const held = entrantsKey(id);
  let seen;
  try {
    seen = await Promise.all([seenWith(id, key), held && held !== key && seenWith(id, held)]);
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "not_found")) throw error;
    return render(root, noTournament(error));
  }
  if (signal.aborted) return;
  const [tournament, before] = seen;
  const guest = tournament && ownEntrant(tournament);
  const look = h("a.button", { href: addressOf(id) }, "See the tournament");
  if (!guest) {
    const why = "It is incomplete, or has been replaced. Ask the organiser for a new one.";
    return render(root, h("section.plain", h("h1", "This link doesn't work"), h("p", why), look));
  }
  const accept = () => {
    keepPass(tournament, key);
    noteVisit(id, null);
    location.replace(addressOf(id));
  };
  // An organiser who tries a link, or a neighbour who scans the wrong one, mustn't take a seat by it.
  const other = before && ownEntrant(before);
  if (held === key || !(other || isOrganiser(tournament))) return accept();
  render(
    root,
    h(
      "section.plain",
      h("h1", "This link is for ", h("bdi", guest.name)),
      h(
        "p",
        other ? ["Here you are ", h("bdi", other.name), "."] : "It works. You are the organiser.",
      ),
      h("div.buttons", look, h("button", { onclick: accept }, `Play as ${guest.name} here`)),
    ),
  );
}

/** Null if the key is refused. @param {string} id @param {string} key @returns {Promise<Tournament | null>} */
function seenWith(id, key) {
  return get(`tournaments/${id}?last_rounds=0`, key).catch((error) => {
    if (error.code !== "bad_token") throw error;
    return null;
  });
}
