// The first screen's way to everything about players.

import { h } from "../ui/dom.js";
import { account } from "./account.js";
import { profileAddress } from "./marks.js";
import { askToSignIn } from "./signing.js";

export function playersPanel() {
  const own = account();
  return h(
    "section.panel.stack",
    h("h2", "Players"),
    !own && h("p.note", "With a name of your own, you keep your matches and get a rating."),
    h(
      "div.buttons",
      own
        ? h("a.button", { href: profileAddress({ name: own.name }) }, "Your ratings and matches")
        : h("button", { onclick: () => askToSignIn() }, "Take a name"),
      h("a.button", { href: "#/players" }, "Opponents and leaderboards"),
    ),
  );
}
