// Shows the screen that the address names.

import { openAdvice } from "./coach/advice.js";
import { openReview } from "./coach/review.js";
import { openHome } from "./home/home.js";
import { hasPlayers, onSigning } from "./players/account.js";
import { openDirectory } from "./players/directory.js";
import { offerPlayers } from "./players/masthead.js";
import { openProfile } from "./players/profile.js";
import { openAccount } from "./players/settings.js";
import { openTable } from "./table/table.js";
import { openGuestsLink } from "./tournaments/arrival.js";
import { openCreation } from "./tournaments/creating.js";
import { openTournaments } from "./tournaments/lists.js";
import { openBigScreen } from "./tournaments/screen.js";
import { openSlips } from "./tournaments/slips.js";
import { openTournament } from "./tournaments/tournament.js";
import { byId, h, render } from "./ui/dom.js";
import { explanation, setTitle } from "./ui/notices.js";
import { offerThemes } from "./ui/theme.js";

/**
 * A screen draws into `root` until `signal` says that it was left.
 * @type {[RegExp, (root: HTMLElement, signal: AbortSignal, ...parts: string[]) => Promise<void>][]}
 */
const SCREENS = [
  [/^$/, openHome],
  [/^advice(?:\/(\w+))?$/, openAdvice],
  [/^match\/([\w-]+)\/review$/, openReview],
  // A link that was pasted into a sentence may have gained its punctuation.
  [/^match\/([\w-]+)(?:\/seat\/(\d+)\/(\w+)(?:\/(\d+))?)?[.,;:!?)]*$/, openTable],
];
if (hasPlayers) {
  SCREENS.push(
    [/^account(?:\/([\w-]+))?$/, openAccount],
    [/^players(?:\/([\w-]+)(?:\/(\d+))?)?$/, openDirectory],
    [/^player\/([^/]+)(?:\/(\w+))?$/, openProfile],
    [/^tournaments$/, openTournaments],
    [/^tournaments\/new$/, openCreation],
    [/^tournament\/(\w+)[.,;:!?)]*$/, openTournament],
    [/^tournament\/(\w+)\/guest\/(\w+)[.,;:!?)]*$/, openGuestsLink],
    [/^tournament\/(\w+)\/links$/, openSlips],
    [/^tournament\/(\w+)\/screen$/, openBigScreen],
  );
}

let visit = new AbortController();

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const root = document.createElement("div");
  byId("screen").replaceChildren(root);
  scrollTo(0, 0);
  setTitle();
  const path = location.hash.replace(/^#?\/?|\/$/g, "");
  const [pattern, open] = SCREENS.find(([each]) => each.test(path)) ?? [];
  if (!pattern || !open) {
    render(root, explanation("There is no such page", "Check that the link is complete."));
    return;
  }
  try {
    const [, name = "", ...more] = pattern.exec(path) ?? [];
    await open(root, signal, name, ...more);
  } catch (error) {
    if (signal.aborted) return;
    const retry = h("button", { onclick: route }, "Try again");
    render(root, explanation("This page can't be shown", error, retry));
  }
}

addEventListener("hashchange", () => {
  route();
  byId("screen").focus({ preventScroll: true });
});
offerPlayers(byId("membership"));
onSigning(route);
offerThemes(byId("theme"));
route();
