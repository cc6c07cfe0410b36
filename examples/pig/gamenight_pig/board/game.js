// Pig on the page. `h` describes elements; a board may also return DOM nodes of its own making.

import { action, die, guidance, h, labelled, nameplate, offered } from "../../parts.js";

/** @param {BoardHost} host @returns {(scene: Scene) => Child} */
function board(host) {
  return (scene) => {
    const { scores, points } = scene.view;
    const roll = scene.events.findLast(({ type }) => type === "rolled");
    const player = (/** @type {number} */ score, /** @type {number} */ seat) =>
      h(
        "div.player",
        { class: { active: seat === scene.turn } },
        nameplate(scene, seat),
        h("span.score", `${score} of ${scene.options.target}`),
      );
    const button = (/** @type {string} */ type) => {
      const move = offered(scene, type);
      const look = { main: type === "roll", advised: scene.advised?.type === type };
      return action(type, labelled(type), move && (() => host.play(move)), look);
    };
    return h(
      "div.board",
      h("div.players", scores.map(player)),
      h("div.middle", roll && die(roll.face), h("strong", `${points} this turn`)),
      scene.live &&
        h(
          "div.tray",
          guidance(scene, scene.moves.length ? "A 1 loses this turn's points." : ""),
          h("div.actions", button("hold"), button("roll")),
        ),
    );
  };
}

/** What is left out here, such as the form for advice, is the plain board's. @type {Partial<Game>} */
export default {
  board,
  picture: () => [die(6), die(1)],
  howToPlay: ({ target }) =>
    h("p", `Roll as often as you dare, and hold to bank the sum. A 1 loses it. ${target} wins.`),
  tell(event, name) {
    if (event.type === "rolled") return `${name(event.seat)} rolled a ${event.face}.`;
    return event.type === "held" ? `${name(event.seat)} banked ${event.points}.` : null;
  },
  lingersOn: ["held"],
  scoreName: "Points",
};
