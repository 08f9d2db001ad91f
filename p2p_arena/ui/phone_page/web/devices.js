// A keyboard and a gamepad, for a Chromebook or a laptop that has only this page.

const DEAD_ZONE = 0.2;

/** @typedef {{x: number, y: number, buttons: Set<string>}} Pushed */

/** By position, so they suit every layout. @type {Record<string, string[]>} */
const KEYS = {
  west: ["ArrowLeft", "KeyA"],
  east: ["ArrowRight", "KeyD"],
  north: ["ArrowUp", "KeyW"],
  south: ["ArrowDown", "KeyS"],
  fire: ["Space", "Enter"],
  left: ["KeyQ"],
  right: ["KeyE"],
  "card 0": ["Digit1"],
  "card 1": ["Digit2"],
  "card 2": ["Digit3"],
  "card 3": ["Digit4"],
};
/** In the standard mapping. @type {Record<string, number>} */
const BUTTONS = {
  fire: 0,
  "next card": 2,
  left: 4,
  right: 5,
  north: 12,
  south: 13,
  west: 14,
  east: 15,
};

export class Devices {
  /** @param {() => boolean} isActive @param {() => void} changed */
  constructor(isActive, changed) {
    /** @type {Set<string>} */
    this.keys = new Set();
    addEventListener("keydown", (event) => {
      const known = Object.values(KEYS).flat().includes(event.code);
      if (!known || !isActive() || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (event.repeat) return;
      this.keys.add(event.code);
      changed();
    });
    addEventListener("keyup", (event) => this.keys.delete(event.code) && changed());
  }

  /** @returns {Pushed} */
  read() {
    const pad = [...(navigator.getGamepads?.() ?? [])].find(Boolean);
    const buttons = new Set([
      ...Object.keys(KEYS).filter((name) => KEYS[name].some((code) => this.keys.has(code))),
      ...Object.keys(BUTTONS).filter((name) => pad?.buttons[BUTTONS[name]]?.pressed),
    ]);
    const [across = 0, down = 0] = pad?.axes ?? [];
    if (Math.hypot(across, down) > DEAD_ZONE) return { x: across, y: -down, buttons };
    /** @param {string} name */
    const one = (name) => Number(buttons.has(name));
    return { x: one("east") - one("west"), y: one("north") - one("south"), buttons };
  }
}
