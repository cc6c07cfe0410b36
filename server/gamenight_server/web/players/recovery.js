// The recovery code, which is shown once and is never stored in the browser.

import { postSurely } from "../api/rest.js";
import { confirmFirst, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { copy, saveFile } from "../ui/keeping.js";
import { attempt, toast } from "../ui/notices.js";
import { account, noteAccount } from "./account.js";

/** Until the player says that they have kept it, the page reminds them. @param {string} code */
export function showRecoveryCode(code) {
  const name = account()?.name;
  const note = [
    `The recovery code of ${name} at ${location.origin}${location.pathname}`,
    code,
    "To get back in, choose Sign in and then Recover. Whoever has this code can play as you.\n",
  ].join("\n\n");
  const save = () => saveFile("gamenight-recovery-code.txt", new Blob([note]));
  /** @param {Loose} event */
  function copyIt(event) {
    getSelection()?.selectAllChildren(event.target.closest("dialog").querySelector("output"));
    return attempt(() => copy(code, "code"))(event);
  }
  /** @param {() => void} close */
  function kept(close) {
    noteAccount({ codeUnkept: false });
    document.querySelector(".reminder")?.remove();
    close();
  }
  openDialog("Keep your recovery code", (close) =>
    h(
      "div.body",
      h(
        "p",
        "If you lose your devices, or their browsers are cleared, only this code lets you be ",
        h("bdi", name),
        " again. It is shown only now.",
      ),
      h("output.code.recovery", { "aria-label": "Recovery code" }, code),
      h(
        "div.buttons",
        h("button", { onclick: copyIt, autofocus: true }, "Copy"),
        h("button", { onclick: save }, "Save as a file"),
      ),
      h("button.primary", { onclick: () => kept(close) }, "I have kept it"),
    ),
  );
}

export function replaceRecoveryCode() {
  async function replace() {
    const { recovery } = await postSurely("me/recovery", undefined, account()?.key);
    noteAccount({ codeUnkept: true });
    showRecoveryCode(recovery);
  }
  confirmFirst("Get a new recovery code?", "The old one stops working.", "Replace", () =>
    replace().catch(toast),
  );
}

/** For a player who closed the dialog without a word. */
export function recoveryReminder() {
  return (
    account()?.codeUnkept &&
    h(
      "section.panel.reminder",
      h("p", "Without your recovery code, clearing this browser may lose you your name."),
      h("button", { onclick: replaceRecoveryCode }, "Get a new code"),
    )
  );
}
