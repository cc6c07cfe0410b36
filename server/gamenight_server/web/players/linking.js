// A new device's half of a link: it shows a code, and asks until that has been approved.

import { ApiError, post } from "../api/rest.js";
import { h, render } from "../ui/dom.js";
import { inWords } from "../ui/notices.js";
import { qrCode } from "../ui/qr.js";
import { deviceLabel } from "./label.js";

const ASK_EVERY_MS = 1500;

/**
 * Returns what draws it. No code is asked for until that is first called.
 * @param {(signedIn: Account) => void} enter
 * @param {AbortSignal} signal
 */
export function linkRequest(enter, signal) {
  const place = Object.assign(document.createElement("div"), { className: "linking" });

  async function begin() {
    render(place, h("p.empty", "Asking for a code…"));
    try {
      const { code, secret } = await post("links", { label: deviceLabel() });
      while (!signal.aborted) {
        await collect(code, secret);
        await new Promise((resume) => setTimeout(resume, ASK_EVERY_MS));
      }
    } catch (error) {
      render(
        place,
        h("p.failure", { role: "alert" }, inWords(error)),
        h("button", { onclick: begin }, "Get a new code"),
      );
    }
  }

  /** @param {string} code @param {string} secret */
  async function collect(code, secret) {
    try {
      const { signed_in } = await post("links/collect", { secret });
      if (signed_in) enter(signed_in);
      else render(place, instructions(code));
    } catch (error) {
      if (!(error instanceof ApiError && error.passing)) throw error;
      render(place, instructions(code), h("p.failure", { role: "alert" }, inWords(error)));
    }
  }

  return () => {
    if (!place.hasChildNodes()) begin();
    return place;
  };
}

/** @param {string} code */
function instructions(code) {
  return [
    h("p", "On a device that is signed in, open Account and type this code, or scan it."),
    h("output.code", { "aria-label": "Link code" }, code),
    qrCode(`${location.origin}${location.pathname}#/account/${code}`),
    h("p.note", "It works for ten minutes. Keep this open until you are signed in."),
  ];
}
