// The two ways to the computer. Each carries whole frames in order, until it ends.

const KEY_BYTES = 16;
const BETWEEN_POSTS_MS = 30;

/**
 * @typedef {{send: (frame: Uint8Array) => void, close: () => void}} Transport
 * @typedef {{receive: (frame: Uint8Array) => void, ended: () => void}} Listener
 */

/** @param {Uint8Array} first @param {Listener} listener @returns {Transport} */
export function openSocket(first, listener) {
  const socket = new WebSocket(`ws://${location.host}/socket`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => socket.send(first);
  socket.onmessage = (event) => listener.receive(new Uint8Array(event.data));
  socket.onclose = listener.ended;
  return {
    send: (frame) => socket.readyState === WebSocket.OPEN && socket.send(frame),
    close() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}

/**
 * One POST at a time takes all the frames that wait, and its answer brings those for this page.
 * @param {Uint8Array} first @param {Listener} listener @returns {Transport}
 */
export function openPosts(first, listener) {
  const stop = new AbortController();
  let key = new Uint8Array(KEY_BYTES);
  /** @type {Uint8Array[]} */
  const waiting = [];
  let busy = false;

  async function exchange() {
    const body = new Blob([key, ...waiting.splice(0)]);
    const response = await fetch("post", { method: "POST", body, signal: stop.signal });
    if (!response.ok) throw new Error(response.statusText);
    const answer = await response.arrayBuffer();
    key = new Uint8Array(answer, 0, KEY_BYTES);
    for (let at = KEY_BYTES; at < answer.byteLength && !stop.signal.aborted; ) {
      const length = new DataView(answer).getUint32(at);
      listener.receive(new Uint8Array(answer, at + 4, length));
      at += 4 + length;
    }
  }

  /** @param {Uint8Array} frame */
  async function send(frame) {
    waiting.push(Uint8Array.of(0, 0, frame.length >> 8, frame.length), frame);
    if (busy) return;
    busy = true;
    try {
      while (waiting.length) {
        await exchange();
        await new Promise((resolve) => setTimeout(resolve, BETWEEN_POSTS_MS));
      }
      busy = false;
    } catch {
      if (!stop.signal.aborted) listener.ended();
    }
  }

  send(first);
  return { send, close: () => stop.abort() };
}
