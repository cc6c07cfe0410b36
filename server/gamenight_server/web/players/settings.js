// The account's screen: devices, the recovery code, signing out, and leaving for good.

import { get, post, remove } from "../api/rest.js";
import { confirmFirst, openDialog } from "../ui/dialog.js";
import { h, render } from "../ui/dom.js";
import { explanation, inWords, setTitle, toast } from "../ui/notices.js";
import { timeOfDay } from "../ui/words.js";
import { account, setAccount } from "./account.js";
import { profileAddress } from "./marks.js";
import { stopFollowingDuring } from "./me.js";
import { CODE, question } from "./question.js";
import { replaceRecoveryCode } from "./recovery.js";
import { askToSignIn } from "./signing.js";

const WARNING = "Link only a device that you have before you. It can do all that you can.";

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} code from a QR code */
export async function openAccount(root, signal, code) {
  const own = account();
  setTitle("Account");
  if (!own) {
    const why = code
      ? "This code links another device. Open it in a browser in which you are signed in."
      : "Take a name to keep your matches and ratings.";
    const signIn = h("button", { onclick: () => askToSignIn() }, "Sign in");
    return render(root, explanation("You are not signed in", why, signIn));
  }
  const { name, key } = own;
  /** @type {Device[]} */
  let devices = [];
  let failure = "";

  async function refresh() {
    try {
      [{ devices }, failure] = [await get("me/devices", key), ""];
    } catch (error) {
      failure = inWords(error);
    }
    draw();
  }

  /** @param {string} typed */
  async function approve(typed) {
    const { label } = await post("me/devices", { code: typed }, key);
    toast(`${label || "The device"} is linked.`);
    approval.reset();
    if (code && !signal.aborted) history.replaceState(null, "", "#/account");
    await refresh();
  }
  const approval = question({ label: "Its code", verb: "Link", ...CODE, value: code }, approve);

  /** @param {Device} device */
  function row({ device, label, created, current }) {
    const called = label || "A device";
    const revoke = () =>
      confirmFirst(`Revoke ${called}?`, "It is signed out at once.", "Revoke", () =>
        remove(`me/devices/${device}`, key).catch(toast).then(refresh),
      );
    return h(
      "li",
      { key: device },
      h("span.about", h("bdi", called), h("small", `since ${timeOfDay(created)}`)),
      current
        ? h("span.tag", "This one")
        : h("button", { onclick: revoke, "aria-label": `Revoke ${called}` }, "Revoke"),
    );
  }

  function draw() {
    const panels = [
      panel(
        "Link a device",
        h("p.note", "On the new device, choose Sign in and then Link a device. ", WARNING),
        approval,
      ),
      panel(
        "Your devices",
        h("ul.rows.devices", devices.map(row)),
        failure && [h("p.failure", failure), h("button", { onclick: refresh }, "Try again")],
      ),
      panel(
        "Recovery code",
        h("p.note", "It lets you back in when no device is left. A lost one can be replaced."),
        h("button", { onclick: replaceRecoveryCode }, "Get a new code"),
      ),
      panel(
        "Leaving",
        h(
          "div.buttons",
          h("button", { onclick: () => askToSignOut(key, devices) }, "Sign out"),
          h("button", { onclick: () => askToDelete(name, key) }, "Delete my account"),
        ),
      ),
    ];
    const profile = h("a.named", { href: profileAddress({ name }) }, h("bdi", name));
    const heading = [h("h1", "Account"), h("p.lead", "Signed in as ", profile)];
    render(root, h("div.page", heading, h("div.columns", panels)));
  }

  draw();
  await refresh();
}

/** @param {string} title @param {...Child} content */
function panel(title, ...content) {
  return h("section.panel.stack", h("h2", title), content);
}

/** @param {string} key @param {Device[]} devices as far as they are known */
function askToSignOut(key, devices) {
  async function revokeOwn() {
    /** @type {{devices: Device[]}} */
    const now = await get("me/devices", key);
    await remove(`me/devices/${now.devices.find(({ current }) => current)?.device}`, key);
  }
  // On a borrowed computer, signing out must work whatever the server says.
  async function signOut() {
    const unrevoked = "You are signed out, but this device is still in your list: revoke it later.";
    await stopFollowingDuring(async () => {
      await revokeOwn().catch(() => account() && toast(unrevoked));
      leave();
    });
  }
  const text =
    devices.length === 1
      ? "This is your only device, so you can get back in only with your recovery code."
      : "To get back in, you need another of your devices, or your recovery code.";
  confirmFirst("Sign out?", text, "Sign out", signOut);
}

/** @param {string} name @param {string} key */
function askToDelete(name, key) {
  const plain = (/** @type {string} */ text) =>
    text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
  const confirmation = question(
    { label: "Type your name to confirm", verb: "Delete for good", look: "danger" },
    async (typed) => {
      if (plain(typed) !== plain(name)) throw new Error(`your name is ${name}`);
      await stopFollowingDuring(() => remove("me", key).then(leave));
      confirmation.closest("dialog")?.close();
      toast("Your account is deleted.");
    },
  );
  const text =
    "This can't be undone. Your name is freed, your ratings go, and you forfeit your unfinished " +
    "matches. In past ones you become “Former player”. To keep their records, export them from " +
    "your profile first.";
  openDialog("Delete your account?", () => h("div.body", h("p", text), confirmation));
}

function leave() {
  location.hash = "#/";
  setAccount(null);
}
