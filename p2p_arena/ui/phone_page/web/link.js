// The encrypted connection to the computer, which comes back by itself after every break.

import {
  BASE_POINT,
  chacha20,
  decrypt,
  encrypt,
  fromHex,
  nonceFor,
  randomBytes,
  toHex,
  x25519,
} from "./crypto.js";
import { openPosts, openSocket } from "./transports.js";

const BEAT_MS = 80;
const ECHO_EVERY_MS = 300;
const SILENT_MS = 1500;
const FROZEN_MS = 1000;
const SLOWEST_RETRY_MS = 1500;

/**
 * @typedef {object} Page
 * @property {() => void} opened
 * @property {(message: import("./messages.js").Message) => void} receive
 * @property {(version: string) => void} outdated the computer has that other version
 * @property {(milliseconds: number | null) => void} lag it is null with no connection
 * @property {() => void} slept no finger can be trusted to be down any more
 * @property {() => import("./messages.js").Touch} touch
 */

export class Link {
  /** @param {string} version @param {Page} page */
  constructor(version, page) {
    this.version = version;
    this.page = page;
    /** @type {import("./transports.js").Transport | null} */
    this.transport = null;
    /** @type {{out: Uint8Array, in: Uint8Array, sent: number, received: number} | null} */
    this.keys = null;
    this.stopped = this.socketsWork = false;
    this.failures = this.failedSockets = 0;
    this.heardAt = this.beatAt = this.stampedAt = this.retryAt = 0;
    setInterval(() => this.beat(), BEAT_MS);
    document.addEventListener("visibilitychange", () => this.start());
    addEventListener("pageshow", (event) => event.persisted && this.start());
  }

  /** It connects afresh, unless nobody can see the page. */
  start() {
    this.drop();
    this.page.slept();
    this.stopped = false;
    this.failures = this.retryAt = 0;
    this.beatAt = performance.now();
    if (!document.hidden) this.connect();
  }

  /** Until the next `start`. */
  stop() {
    this.stopped = true;
    this.drop();
  }

  /** @type {import("./messages.js").Send} */
  send = (message) => {
    if (!this.keys) return;
    const plain = new TextEncoder().encode(JSON.stringify(message));
    this.transport?.send(encrypt(this.keys.out, nonceFor(this.keys.sent++), plain));
  };

  sendTouch() {
    const now = performance.now();
    const due = now - this.stampedAt >= ECHO_EVERY_MS;
    if (due) this.stampedAt = now;
    this.send({ is: "touching", touch: this.page.touch(), stamp: due ? Math.ceil(now) : 0 });
  }

  /** Steady traffic also keeps a phone's radio awake. */
  beat() {
    const now = performance.now();
    if (now - this.beatAt > FROZEN_MS) this.page.slept();
    this.beatAt = now;
    if (this.transport && now - this.heardAt > SILENT_MS * (1 + Math.min(2, this.failures))) {
      this.fail();
    }
    if (this.transport) this.sendTouch();
    else if (!this.stopped && !document.hidden && now >= this.retryAt) this.connect();
  }

  connect() {
    const secret = randomBytes(32);
    const greeting = { version: this.version, key: toHex(x25519(secret, BASE_POINT)) };
    const open = this.failedSockets < 2 ? openSocket : openPosts;
    this.heardAt = performance.now();
    try {
      this.transport = open(new TextEncoder().encode(JSON.stringify(greeting)), {
        receive: (frame) => this.receive(secret, frame),
        ended: () => this.fail(),
      });
    } catch {
      this.fail();
    }
  }

  /** If POSTs fail too, the computer is away, and a WebSocket gets another chance. */
  fail() {
    if (!this.keys && !this.socketsWork) {
      this.failedSockets = this.failedSockets < 2 ? this.failedSockets + 1 : 1;
    }
    this.retryAt = performance.now() + Math.min(SLOWEST_RETRY_MS, 100 * (this.failures++) ** 2);
    this.drop();
  }

  drop() {
    this.transport?.close();
    this.transport = this.keys = null;
    this.page.lag(null);
  }

  /** @param {Uint8Array} secret @param {Uint8Array} frame */
  receive(secret, frame) {
    this.heardAt = performance.now();
    const keys = this.keys;
    const plain = keys ? decrypt(keys.in, nonceFor(keys.received++), frame) : frame;
    if (!plain) return this.fail();
    const message = JSON.parse(new TextDecoder().decode(plain));
    if (message.is === "echo") {
      this.failures = 0;
      return this.page.lag(this.heardAt - message.stamp);
    }
    if (message.is) return this.page.receive(message);
    if (message.version !== this.version) return this.page.outdated(message.version);
    const shared = x25519(secret, fromHex(message.key));
    const stream = chacha20(shared, nonceFor(0), 1, new Uint8Array(64));
    this.keys = { out: stream.subarray(0, 32), in: stream.subarray(32), sent: 0, received: 0 };
    this.socketsWork = this.failedSockets < 2;
    this.stampedAt = 0;
    this.page.opened();
    this.sendTouch();
  }
}
