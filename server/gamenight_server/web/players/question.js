// A form of one field, which shows its own failure and keeps what was typed.

import { h, render } from "../ui/dom.js";
import { attempt, inWords } from "../ui/notices.js";

/** For a code that is copied by eye. */
export const CODE = {
  class: { code: true },
  maxlength: 100,
  autocapitalize: "characters",
  autocorrect: "off",
  spellcheck: "false",
};

/**
 * @param {{label: string, verb: string, look?: string} & Props} props the rest are the input's
 * @param {(text: string) => Promise<unknown>} answer
 */
export function question({ label, verb, look = "primary", ...props }, answer) {
  const form = Object.assign(document.createElement("form"), { className: "question" });
  const input = h("input", { type: "text", required: true, autocomplete: "off", ...props });
  const draw = (failure = "") =>
    render(
      form,
      h("label", label, input),
      h(`button.${look}`, verb),
      failure && h("p.failure", { role: "alert" }, failure),
    );
  form.onsubmit = attempt(async () => {
    draw();
    await answer(form.querySelector("input")?.value.trim() ?? "").catch((error) =>
      draw(inWords(error)),
    );
  });
  draw();
  return form;
}
