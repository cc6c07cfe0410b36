// The organiser's dialogs for guests: entering a list of them, and each one's link.

import { post, postSurely } from "../api/rest.js";
import { account } from "../players/account.js";
import { linkField } from "../table/links.js";
import { confirmFirst, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { attempt, inWords, toast } from "../ui/notices.js";
import { qrCode } from "../ui/qr.js";
import { counted, listed } from "../ui/words.js";
import { addressOf, linkTo } from "./addresses.js";
import { keepKeys, keptKeys } from "./keys.js";
import { readPasted } from "./pasted.js";

/** @import { Following } from "./following.js" */

const MOST_NAMED = 5;

/** @param {Following} following */
export function addGuests(following) {
  let pasted = readPasted("");
  /** The columns that make up a name. @type {number[]} */
  let columns = [];
  let failure = "";
  /** @type {string[] | undefined} */
  let outcome;

  /** @param {string[]} row @param {number[]} some */
  const nameIn = (row, some) => some.flatMap((column) => row[column] || []).join(" ");
  const names = () => pasted.rows.map((row) => nameIn(row, columns)).filter(Boolean);

  /** @param {Loose} event */
  function oninput(event) {
    pasted = readPasted(event.target.value);
    [columns, failure] = [pasted.columns.slice(0, 1), ""];
    redraw();
  }

  function columnField() {
    const choices = [...pasted.columns.map((column) => [column]), pasted.columns.slice(0, 2)];
    const example = (/** @type {number[]} */ some) =>
      pasted.rows.map((row) => nameIn(row, some)).find(Boolean) ?? "";
    const chooser = select(
      choices.map((some) => [some, example(some)]),
      columns,
      (to) => {
        columns = to;
        redraw();
      },
    );
    return field("Names are like", chooser, "The rows have several columns.");
  }

  async function add() {
    const [path, sent, wanted] = [`tournaments/${following.id}/entrants`, pasted, names()];
    try {
      /** @type {Admissions} */
      const answer = await postSurely(path, { names: wanted }, account()?.key);
      keepKeys(following.id, answer.entrants);
      outcome = report(answer, sent, sent.rows.length - wanted.length);
      await following.refresh();
    } catch (error) {
      failure = `${inWords(error)} The list is still here.`;
    }
    redraw();
  }

  function form() {
    const found = names();
    const area = h("textarea", { rows: 7, autofocus: true, spellcheck: "false", oninput });
    return h(
      "form",
      { onsubmit: attempt(add) },
      h(
        "div.body",
        h("label.stack", "Names, one to a line, or a column from a spreadsheet", area),
        pasted.columns.length > 1 && columnField(),
        found.length > 0 && h("p.note", `${counted(found.length, "name")}: ${someOf(found)}.`),
      ),
      h(
        "div.footing",
        failure && h("p.failure", { role: "alert" }, failure),
        h("button.primary", { disabled: found.length === 0 }, "Add them"),
      ),
    );
  }

  const redraw = openDialog("Add guests", (close) =>
    outcome
      ? h(
          "div.body",
          outcome.map((line) => h("p", { role: "status" }, line)),
          h(
            "div.buttons",
            h("a.button", { href: addressOf(following.id, "links") }, "Print their links"),
            h("button.primary", { onclick: close }, "Done"),
          ),
        )
      : form(),
  );
}

/** @param {Admissions} answer @param {import("./pasted.js").Pasted} pasted @param {number} nameless */
function report({ entrants, skipped = [] }, { blank: blankRows, heading }, nameless) {
  const repeats = skipped.filter(({ why }) => why !== "blank").map(({ name }) => name);
  const blank = blankRows + skipped.length - repeats.length;
  return [
    `Added ${counted(entrants.length, "guest")}.`,
    heading.length > 0 && `Skipped the heading “${heading.join(", ")}”.`,
    blank > 0 && `Skipped ${counted(blank, "blank row")}.`,
    nameless > 0 && `Skipped ${counted(nameless, "row")} with nothing in the names' column.`,
    repeats.length > 0 &&
      `Skipped ${counted(repeats.length, "repeat")}: ${listed(repeats)}. If two people have one ` +
        "name, add the second with an initial.",
  ].flatMap((line) => line || []);
}

/** @param {string[]} names */
export function someOf(names) {
  const more = names.length - MOST_NAMED;
  return listed(more > 1 ? [...names.slice(0, MOST_NAMED), `${more} more`] : names);
}

/** @param {string} id @param {Entrant} guest @returns {Promise<Admitted>} */
export async function renewKey(id, { entrant }) {
  const admitted = await post(`tournaments/${id}/entrants/${entrant}/key`, {}, account()?.key);
  keepKeys(id, [admitted]);
  return admitted;
}

/** @param {Following} following @param {Entrant} guest */
export function showGuestsLink(following, guest) {
  let key = guest.withdrawn ? undefined : keptKeys(following.id)(guest);
  async function renew() {
    ({ key } = await renewKey(following.id, guest));
    redraw();
    await following.refresh();
  }
  const warning = "The old link stops working, on every device and on paper.";
  const replace = () =>
    confirmFirst(`A new link for ${guest.name}?`, warning, "Replace", () => renew().catch(toast));
  const without = guest.withdrawn
    ? "They have withdrawn. A new link enters them again."
    : "Their link was made in another browser, and the server doesn't keep it.";
  const redraw = openDialog(guest.name, () =>
    h(
      "div.body",
      key
        ? [
            h("p", "Whoever opens this plays under this name, on any device and in every round."),
            qrCode(linkTo(following.id, key)),
            linkField("Their link", linkTo(following.id, key)),
          ]
        : h("p", without),
      h("button", { onclick: replace }, "Make a new link"),
    ),
  );
}
