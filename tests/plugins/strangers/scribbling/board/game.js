// Plain DOM, with a class name that one of the server's own boards has too. It fails in mid-game.

export default {
  board: () => (scene) => {
    if (scene.view.sticks < 13) throw new Error("broken in play");
    const textContent = "Thirteen sticks";
    return Object.assign(document.createElement("h2"), { className: "river", textContent });
  },
  picture() {
    throw new Error("broken picture");
  },
};
