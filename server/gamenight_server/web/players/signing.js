// The three ways in: taking a name, being linked by another device, and the recovery code.

import { postSurely } from "../api/rest.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { segments } from "../ui/fields.js";
import { toast } from "../ui/notices.js";
import { inBrowser } from "../ui/storage.js";
import { account, setAccount } from "./account.js";
import { deviceLabel } from "./label.js";
import { linkRequest } from "./linking.js";
import { CODE, question } from "./question.js";
import { showRecoveryCode } from "./recovery.js";

/** @type {[string, string][]} */
const WAYS = [
  ["name", "New player"],
  ["link", "Link a device"],
  ["recover", "Recover"],
];

/**
 * The signed-in player, who is first asked to sign in if need be, or null if they won't.
 * Signing in opens the present screen afresh. Offer this only where `hasPlayers`.
 * @param {string} [why] a sentence to show at the top
 * @returns {Promise<Account | null>}
 */
export async function askToSignIn(why) {
  if (account()) return account();
  const open = new AbortController();
  let way = "name";
  let close = () => {};

  /** @param {Account & {recovery?: string}} signedIn */
  function enter({ player, name, key, recovery }) {
    setAccount({ player, name, key, codeUnkept: Boolean(recovery) });
    close();
    if (recovery) showRecoveryCode(recovery);
    else toast(`You are signed in as ${name}.`);
  }

  const label = deviceLabel();
  const guestName = inBrowser.read("name") ?? "";
  const naming = question(
    { label: "Name", verb: "Take this name", maxlength: 32, value: guestName },
    (name) => postSurely("players", { name, label }).then(enter),
  );
  const recovering = question({ label: "Recovery code", verb: "Sign in", ...CODE }, (recovery) =>
    postSurely("recover", { recovery, label }).then(enter),
  );
  const linking = linkRequest(enter, open.signal);
  /** @type {Record<string, () => Child>} */
  const forms = {
    name: () => [
      h("p", "No e-mail and no password. You keep your name, your matches and your ratings."),
      naming,
    ],
    link: linking,
    recover: () => [h("p", "Type the code that you kept when you took your name."), recovering],
  };
  const redraw = openDialog(
    "Sign in",
    (closeDialog) => {
      close = closeDialog;
      return h(
        "div.body",
        why && h("p.note", why),
        segments("Way in", WAYS, way, (to) => {
          way = to;
          redraw();
        }),
        forms[way](),
      );
    },
    () => open.abort(),
  );
  await new Promise((closed) => open.signal.addEventListener("abort", closed));
  return account();
}
