// The felt on which a game's board is drawn, at the table and in a replay.

import { all, render } from "../ui/dom.js";
import { gliding } from "../ui/motion.js";
import { keepingInSight } from "../ui/sight.js";

export class Stage {
  element = document.createElement("section");
  /** @type {Scene | undefined} */
  #scene;
  #draw;
  #keepInSight = keepingInSight(this.element);

  /** @param {Game} game @param {Omit<BoardHost, "redraw">} [host] a replay needs none */
  constructor(game, host = { play() {}, ready() {}, memory: { read() {}, write() {} } }) {
    this.#draw = game.board({ ...host, redraw: () => this.#scene && this.show(this.#scene) });
    Object.assign(this.element, { className: "stage", tabIndex: -1, ariaLabel: "Board" });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const hadFocus = this.element.contains(focused);
    gliding(this.element, () => {
      render(this.element, this.#draw(scene));
      if (hadFocus) this.#keepFocus(focused);
      this.#keepInSight();
    });
  }

  /**
   * Focus follows a piece that has moved, or else goes to the control that the board marks
   * `data-next`. Between turns it waits on the stage.
   * @param {HTMLElement} focused
   */
  #keepFocus(focused) {
    const stays = focused !== this.element && focused.isConnected && !focused.matches(":disabled");
    const { piece } = focused.dataset;
    const [target = this.element] = stays
      ? [focused]
      : [
          ...all(this.element, "button:enabled").filter(
            (each) => piece && each.dataset.piece === piece,
          ),
          ...all(this.element, "[data-next]:enabled"),
        ];
    target.focus({ preventScroll: true });
    if (!stays && target !== this.element) target.scrollIntoView({ block: "nearest" });
  }
}
