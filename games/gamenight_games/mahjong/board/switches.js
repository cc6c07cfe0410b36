// The switches that answer for a player: pass every call, and take every win.

import { h, memoryOf, offered } from "../../parts.js";

const LABELS = { pass: "Pass calls", win: "Take wins" };
/** The server's false pauses begin here. A quicker pass would show that there was a call to pass. */
const LEAST_MS = 800;
const SPREAD_MS = 600;

export class Switches {
  #timer = 0;
  /** The decision that the timer is for. */
  #decision = "";
  /** Each is answered only once, even if that is refused. */
  #answered = "";
  #memory;
  #host;

  /** @param {BoardHost} host */
  constructor(host) {
    this.#host = host;
    this.#memory = memoryOf(host, "switches");
  }

  /** @param {Scene} scene */
  follow(scene) {
    const move = this.#moveIn(scene);
    const step = scene.events.findLast((event) => "actor" in event)?.version;
    const decision = move ? `${step} ${move.type}` : "";
    if (decision === this.#decision) return;
    clearTimeout(this.#timer);
    this.#decision = decision;
    if (!move || decision === this.#answered) return;
    const watched = scene.seats.filter(({ kind }) => kind === "player").length > 1;
    const wait = move.type === "none" && watched ? LEAST_MS + SPREAD_MS * Math.random() : 0;
    this.#timer = setTimeout(() => {
      this.#answered = decision;
      this.#host.play(move);
    }, wait);
  }

  /** A win is never passed. @param {Scene} scene */
  #moveIn(scene) {
    const { pass, win } = this.#memory.read() ?? {};
    const hora = offered(scene, "hora");
    if (hora) return win ? hora : undefined;
    return pass ? offered(scene, "none") : undefined;
  }

  draw() {
    const set = this.#memory.read() ?? {};
    const button = (/** @type {[string, string]} */ [name, label]) => {
      const onclick = () => {
        this.#memory.write({ ...set, [name]: !set[name] });
        this.#host.redraw();
      };
      return h("button", { role: "switch", "aria-checked": Boolean(set[name]), onclick }, label);
    };
    return h("span.switches", Object.entries(LABELS).map(button));
  }
}
