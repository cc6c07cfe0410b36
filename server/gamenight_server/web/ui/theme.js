// Light or dark follows the system, until somebody chooses the other.

import { h, render } from "./dom.js";
import { icon } from "./icons.js";
import { inBrowser } from "./storage.js";

/** @param {HTMLElement} place */
export function offerThemes(place) {
  const apply = () => {
    document.documentElement.dataset.theme = inBrowser.read("theme") ?? "";
  };
  const toggle = () => {
    const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
    inBrowser.write("theme", inBrowser.read("theme") === opposite ? null : opposite);
    apply();
  };
  const label = "Switch between light and dark";
  render(
    place,
    h("button.quiet", { onclick: toggle, "aria-label": label, title: label }, icon("theme")),
  );
  apply();
}
