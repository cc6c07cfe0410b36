// Modal dialogs, on the browser's own element, which traps focus and closes on Escape.

import { h, render } from "./dom.js";
import { icon } from "./icons.js";

const DOUBLE_TAP_MS = 500;

/** @param {string} title @param {(close: () => void) => Child} draw @param {() => void} [closed] */
export function openDialog(title, draw, closed) {
  const dialog = document.createElement("dialog");
  const close = () => dialog.close();
  // The page's own toasts would lie behind the dialog.
  const toasts = Object.assign(document.createElement("div"), { className: "toasts" });
  toasts.setAttribute("role", "status");
  const redraw = () =>
    render(
      dialog,
      h(
        "div.heading",
        h("h2", title),
        h("button.quiet", { onclick: close, "aria-label": "Close" }, icon("close")),
      ),
      draw(close),
      toasts,
    );
  dialog.setAttribute("aria-label", title);
  dialog.onclose = () => {
    dialog.remove();
    removeEventListener("hashchange", close);
    closed?.();
  };
  // Only the backdrop is the dialog itself: its children fill it.
  dialog.onpointerdown = (event) => event.target === dialog && close();
  addEventListener("hashchange", close);
  redraw();
  document.body.append(dialog);
  dialog.showModal();
  return redraw;
}

/** @param {string} title @param {string} text @param {string} verb @param {() => void} act */
export function confirmFirst(title, text, verb, act) {
  // The second half of a double tap may land on the button that agrees.
  let armed = false;
  const redraw = openDialog(title, (close) => {
    const agree = () => {
      close();
      act();
    };
    return h(
      "div.body",
      h("p", text),
      h(
        "div.buttons",
        h("button", { onclick: close, autofocus: true }, "Cancel"),
        h("button.danger", { onclick: agree, disabled: !armed }, verb),
      ),
    );
  });
  setTimeout(() => {
    armed = true;
    redraw();
  }, DOUBLE_TAP_MS);
}
