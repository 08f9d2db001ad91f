// One class for each kind of control. Each follows one finger, and adds its part to the touch.

import { make, press, write } from "./dom.js";

const STICK_REACH = 56;
const DEGREES_A_PIXEL = 0.3;
const POWER_A_PIXEL = 0.25;

/**
 * @typedef {import("./messages.js").Touch} Touch
 * @typedef {import("./devices.js").Pushed} Pushed
 * @typedef {(atOnce: boolean) => void} Changed
 */

/** @param {number} value @param {number} low @param {number} high */
function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/** @param {number} value */
function brief(value) {
  return Math.round(100 * value) / 100;
}

export class Control {
  /** @param {HTMLElement} element @param {string} label @param {Changed} changed */
  constructor(element, label, changed) {
    this.element = element;
    this.changed = changed;
    /** @type {number | null} */
    this.finger = null;
    element.setAttribute("aria-label", label);
    /** @param {PointerEvent} event */
    const place = (event) => {
      const box = element.getBoundingClientRect();
      return [event.clientX - box.left, event.clientY - box.top];
    };
    element.onpointerdown = (event) => {
      this.finger = event.pointerId;
      element.setPointerCapture(event.pointerId);
      element.classList.add("held");
      this.down(place(event));
      changed(true);
    };
    element.onpointermove = (event) => {
      if (event.pointerId !== this.finger) return;
      this.move(place(event));
      changed(false);
    };
    element.onpointerup = element.onpointercancel = (event) => {
      if (event.pointerId !== this.finger) return;
      this.release();
      changed(true);
    };
  }

  /** @param {number[]} place */
  down(place) {
    this.move(place);
  }

  /** @param {number[]} _place */
  move(_place) {}

  release() {
    this.finger = null;
    this.element.classList.remove("held");
  }

  /** @param {any} _described @param {boolean} _isNewTurn */
  update(_described, _isNewTurn) {}

  /** Keys or a gamepad, for some seconds. @param {Pushed} _pushed @param {number} _seconds */
  push(_pushed, _seconds) {}

  /** @param {Touch} _touch @param {Pushed} _pushed */
  addTo(_touch, _pushed) {}
}

/** @param {string} kind @param {string} label @param {...HTMLElement} parts */
function zone(kind, label, ...parts) {
  const element = make("div", `zone ${kind}`, make("p", "hint", label), ...parts);
  element.setAttribute("role", "application");
  return element;
}

/** It floats: its middle is where the thumb lands, and is pulled along past its reach. */
export class Stick extends Control {
  /** @param {import("./messages.js").Zone} described @param {Changed} changed */
  constructor({ label }, changed) {
    const knob = make("span", "knob");
    const base = make("div", "base", knob);
    super(zone("stick", label, base), label, changed);
    this.base = base;
    this.knob = knob;
    this.middle = this.offset = [0, 0];
  }

  /** @param {number[]} place */
  down(place) {
    this.middle = place;
    this.move(place);
  }

  /** @param {number[]} place */
  move(place) {
    const way = place.map((each, axis) => each - this.middle[axis]);
    const scale = Math.min(1, STICK_REACH / Math.hypot(...way));
    this.offset = way.map((each) => each * scale);
    this.middle = place.map((each, axis) => each - this.offset[axis]);
    [this.base.style.left, this.base.style.top] = this.middle.map((each) => `${each}px`);
    this.knob.style.margin = `${this.offset[1]}px 0 0 ${this.offset[0]}px`;
  }

  release() {
    super.release();
    this.base.style.left = this.base.style.top = this.knob.style.margin = "";
  }

  /** @param {Touch} touch @param {Pushed} pushed */
  addTo(touch, { x, y }) {
    const [across, down] = this.offset.map((each) => each / STICK_REACH);
    if (this.finger !== null) touch.stick = [brief(across), brief(-down)];
    else if (x || y) touch.stick = [brief(x), brief(y)];
  }
}

export class Slider extends Control {
  /** @param {import("./messages.js").Zone} described @param {Changed} changed */
  constructor({ label }, changed) {
    const knob = make("span", "knob");
    const track = make("div", "track", knob);
    super(zone("slider", label, track), label, changed);
    this.track = track;
    this.knob = knob;
    this.value = 0;
  }

  /** @param {number[]} place */
  move([, y]) {
    const fraction = clamp((y - this.track.offsetTop) / this.track.offsetHeight, 0, 1);
    this.value = 1 - 2 * fraction;
    this.knob.style.top = `${100 * fraction}%`;
  }

  /** @param {Touch} touch @param {Pushed} pushed */
  addTo(touch, { y }) {
    if (this.finger !== null) touch.slider = brief(this.value);
    else if (y) touch.slider = Math.sign(y);
  }
}

/** It works like a trackpad, so a thumb can land anywhere and adjust the last aim. */
export class Dial extends Control {
  /** @param {import("./messages.js").Dial} described @param {Changed} changed */
  constructor(described, changed) {
    const needle = make("div", "needle");
    const figures = make("output", "");
    super(
      zone("dial", described.label, make("div", "gauge", needle), figures),
      described.label,
      changed,
    );
    this.needle = needle;
    this.figures = figures;
    this.described = described;
    /** @type {number[] | null} It is null until it is moved in this turn. */
    this.aim = null;
    this.last = [0, 0];
  }

  /** @param {number[]} place */
  down(place) {
    this.last = place;
  }

  /** @param {number[]} place */
  move(place) {
    const [left, up] = place.map((each, axis) => this.last[axis] - each);
    this.last = place;
    this.turnBy(left * DEGREES_A_PIXEL, up * POWER_A_PIXEL);
  }

  /** @param {Pushed} pushed @param {number} seconds */
  push({ x, y }, seconds) {
    if (x || y) this.turnBy(-35 * x * seconds, 25 * y * seconds);
  }

  /** @param {number} degrees @param {number} more */
  turnBy(degrees, more) {
    if (!this.described.enabled) return;
    const [angle, power] = this.shown;
    this.aim = [clamp(angle + degrees, 0, 180), clamp(power + more, 0, 100)];
    this.draw();
  }

  get shown() {
    return this.aim ?? [this.described.angle, this.described.power];
  }

  /** @param {import("./messages.js").Dial} described @param {boolean} isNewTurn */
  update(described, isNewTurn) {
    this.described = described;
    if (isNewTurn || !described.enabled) this.aim = null;
    this.element.setAttribute("aria-disabled", String(!described.enabled));
    this.draw();
  }

  /** As on the big screen, the angle is above the horizon whichever way the barrel points. */
  draw() {
    const [angle, power] = this.shown.map(Math.round);
    this.needle.style.transform = `rotate(${-angle}deg)`;
    this.needle.style.width = `${16 + 0.62 * power}px`;
    write(this.figures, `${Math.min(angle, 180 - angle)}° · Power ${power}`);
  }

  /** @param {Touch} touch */
  addTo(touch) {
    touch.dial = this.aim?.map(Math.round) ?? null;
  }
}

export class Button extends Control {
  /** @param {import("./messages.js").Button} described @param {Changed} changed */
  constructor({ id, label }, changed) {
    const note = make("small", "");
    super(make("button", id, make("span", "face", make("b", "", label), note)), label, changed);
    this.id = id;
    this.note = note;
    this.enabled = true;
    // A screen reader clicks with no finger.
    this.element.onclick = (event) => {
      if (event.detail) return;
      for (this.finger of [-1, null]) changed(true);
    };
  }

  /** @param {import("./messages.js").Button} described */
  update({ label, note, enabled }) {
    // A thumb that is still on Fire must not fire the next turn's shot.
    if (enabled && !this.enabled) this.release();
    this.enabled = enabled;
    write(this.note, note);
    this.element.setAttribute("aria-label", `${label}: ${note}`);
    this.element.setAttribute("aria-disabled", String(!enabled));
  }

  /** @param {Touch} touch @param {Pushed} pushed */
  addTo(touch, { buttons }) {
    if (this.enabled && (this.finger !== null || buttons.has(this.id))) touch.held.push(this.id);
  }
}

export class Cards extends Control {
  /** @param {import("./messages.js").Cards} described @param {Changed} changed */
  constructor(described, changed) {
    super(make("div", "cards"), described.label, changed);
    this.element.setAttribute("role", "group");
    this.element.onpointerdown = null;
    this.described = described;
    /** @type {number | null} */
    this.picked = null;
    this.cycling = false;
    for (const n of described.cards.keys()) {
      const card = make("button", "", make("span", ""), make("small", ""));
      card.onpointerdown = card.onclick = () => this.pick(n);
      this.element.append(card);
    }
  }

  /** @param {number} n */
  pick(n) {
    if (!this.described.cards[n]?.enabled || n === this.picked) return;
    this.picked = n;
    this.update(this.described, false);
    this.changed(true);
  }

  /** @param {Pushed} pushed */
  push({ buttons }) {
    const { cards, chosen } = this.described;
    const usable = [...cards.keys()].filter((n) => cards[n].enabled);
    for (const n of usable) if (buttons.has(`card ${n}`)) this.pick(n);
    if (buttons.has("next card") && !this.cycling) {
      this.pick(usable.find((n) => n > (this.picked ?? chosen ?? -1)) ?? usable[0]);
    }
    this.cycling = buttons.has("next card");
  }

  /** @param {import("./messages.js").Cards} described @param {boolean} isNewTurn */
  update(described, isNewTurn) {
    this.described = described;
    if (isNewTurn) this.picked = null;
    described.cards.forEach(({ label, note, enabled }, n) => {
      const card = this.element.children[n];
      write(card.children[0], label);
      write(card.children[1], note);
      card.setAttribute("aria-disabled", String(!enabled));
      press(card, n === (this.picked ?? described.chosen));
    });
  }

  /** @param {Touch} touch */
  addTo(touch) {
    touch.card = this.picked;
  }
}
