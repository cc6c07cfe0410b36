// The line above a board: where you are, how things stand, and the tools.

import { unusualRules } from "../home/options.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * @param {[href: string, label: string]} back
 * @param {string} title
 * @param {Child} status
 * @param {...Child} tools
 */
export function bar([href, label], title, status, ...tools) {
  return h(
    "div.bar",
    h("a.button.quiet", { href, "aria-label": label, title: label }, icon("back")),
    h("div.where", h("h1", title), status),
    h("div.tools", h("waiting-count"), tools),
  );
}

/** @param {string} sign @param {string} label @param {Props} props */
export function tool(sign, label, props) {
  return h("button.quiet", { title: label, ...props }, icon(sign), h("span.label", label));
}

/** @param {GameInfo & Game} game @param {Options} options */
export function howToPlayTool(game, options) {
  const unusual = unusualRules(game, options);
  const text = () =>
    h(
      "div.body.prose",
      { tabindex: 0, role: "document", autofocus: true },
      game.howToPlay(options),
      unusual.length > 0 && [
        h("h3", "House rules here"),
        h(
          "ul",
          unusual.map((rule) => h("li", rule)),
        ),
      ],
    );
  return tool("help", "How to play", {
    onclick: () => openDialog(`How to play ${game.name}`, text),
  });
}
