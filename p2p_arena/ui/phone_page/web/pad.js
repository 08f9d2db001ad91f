// The controls of a match, built from the computer's description of them.

import { Button, Cards, Dial, Slider, Stick } from "./controls.js";
import { Devices } from "./devices.js";
import { byId, write } from "./dom.js";

const BETWEEN_MOVES_MS = 16;
const BUZZ_MS = 120;

/** @type {Record<string, new (described: any, changed: (atOnce: boolean) => void) => import("./controls.js").Control>} */
const KINDS = { stick: Stick, slider: Slider, dial: Dial, button: Button, cards: Cards };

export class Pad {
  /** @param {() => void} sendTouch */
  constructor(sendTouch) {
    this.sendTouch = sendTouch;
    /** @type {import("./controls.js").Control[]} */
    this.controls = [];
    this.layout = this.sent = "";
    this.turn = this.hit = this.sentAt = this.polledAt = 0;
    this.active = false;
    this.devices = new Devices(
      () => this.active,
      () => this.poll(0, true),
    );
    // Safari would otherwise zoom, or show its magnifier.
    byId("play").addEventListener("touchstart", (event) => event.preventDefault(), {
      passive: false,
    });
    byId("play").oncontextmenu = (event) => event.preventDefault();
    byId("play").onanimationend = () => byId("play").classList.remove("hit");
    addEventListener("blur", () => this.release());
    setInterval(() => {
      const now = performance.now();
      if (this.active) this.poll(Math.min(0.1, (now - this.polledAt) / 1000), false);
      this.polledAt = now;
    }, BETWEEN_MOVES_MS);
  }

  /** @param {boolean} active */
  setActive(active) {
    if (this.active && !active) this.release();
    this.active = active;
  }

  clear() {
    this.layout = "";
    this.controls = [];
    byId("pad").replaceChildren();
    write(byId("status"), "");
  }

  /** @param {import("./messages.js").Controls} message */
  show({ match, panel, hit }) {
    const layout = [match, ...panel.controls.map((each) => each.kind)].join();
    if (layout !== this.layout) {
      this.layout = layout;
      this.hit = hit;
      this.controls = panel.controls.map((each) => new KINDS[each.kind](each, this.changed));
      byId("pad").replaceChildren(...this.controls.map((each) => each.element));
      byId("pad").classList.toggle("with-dial", layout.includes("dial"));
    }
    this.controls.forEach((each, n) => each.update(panel.controls[n], panel.turn !== this.turn));
    if (panel.turn !== this.turn) this.devices.keys.clear();
    this.turn = panel.turn;
    write(byId("status"), panel.status);
    if (hit > this.hit) {
      this.hit = hit;
      navigator.vibrate?.(BUZZ_MS);
      byId("play").classList.add("hit");
    }
  }

  /** @param {number} seconds @param {boolean} atOnce */
  poll(seconds, atOnce) {
    const pushed = this.devices.read();
    for (const control of this.controls) control.push(pushed, seconds);
    this.changed(atOnce);
  }

  /** A press or a release goes at once. A move may wait for the next poll. @param {boolean} atOnce */
  changed = (atOnce) => {
    const now = performance.now();
    const state = JSON.stringify(this.touch());
    if (state === this.sent || !(atOnce || now - this.sentAt >= BETWEEN_MOVES_MS)) return;
    this.sent = state;
    this.sentAt = now;
    this.sendTouch();
  };

  release() {
    this.devices.keys.clear();
    for (const control of this.controls) control.release();
    this.changed(true);
  }

  touch() {
    /** @type {import("./messages.js").Touch} */
    const touch = { stick: null, slider: null, dial: null, card: null, held: [], turn: this.turn };
    const pushed = this.devices.read();
    if (this.active) for (const control of this.controls) control.addTo(touch, pushed);
    return touch;
  }
}
