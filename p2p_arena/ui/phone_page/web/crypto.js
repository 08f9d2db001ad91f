// X25519 (RFC 7748) and ChaCha20-Poly1305 (RFC 8439). A page on plain HTTP has no `crypto.subtle`.
// This code is unaudited, and BigInt does not run in constant time. Each key is used for one connection.

const PRIME = 2n ** 255n - 19n;
const POLY_PRIME = 2n ** 130n - 5n;
const TAG_BYTES = 16;
const ROUND = [0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15].concat([
  0, 5, 10, 15, 1, 6, 11, 12, 2, 7, 8, 13, 3, 4, 9, 14,
]);

export const BASE_POINT = toBytes(9n, 32);

/** @param {Uint8Array} bytes little-endian */
function toNumber(bytes) {
  return bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
}

/** @param {bigint} number @param {number} length */
function toBytes(number, length) {
  return Uint8Array.from({ length }, (_, at) => Number((number >> BigInt(8 * at)) & 255n));
}

/** @param {Uint8Array} bytes */
function viewOf(bytes) {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** @param {Uint8Array} secret @param {Uint8Array} point */
export function x25519(secret, point) {
  const scalar = (toNumber(secret) & (2n ** 254n - 8n)) | (2n ** 254n);
  const u = toNumber(point) & (2n ** 255n - 1n);
  let low = [1n, 0n];
  let high = [u, 1n];
  for (let bit = 254n; bit >= 0n; bit--) {
    const set = (scalar >> bit) & 1n;
    const [[x, z], [otherX, otherZ]] = set ? [high, low] : [low, high];
    const plus = (x + z) ** 2n % PRIME;
    const minus = (x - z) ** 2n % PRIME;
    const first = ((otherX - otherZ) * (x + z)) % PRIME;
    const second = ((otherX + otherZ) * (x - z)) % PRIME;
    const gap = plus - minus;
    const doubled = [(plus * minus) % PRIME, (gap * (plus + 121665n * gap)) % PRIME];
    const added = [(first + second) ** 2n % PRIME, (u * (first - second) ** 2n) % PRIME];
    [low, high] = set ? [added, doubled] : [doubled, added];
  }
  // To divide by z, multiply by z to the power of PRIME - 2.
  let [result, square] = low;
  for (let exponent = PRIME - 2n; exponent; exponent >>= 1n) {
    if (exponent & 1n) result = (result * square) % PRIME;
    square = (square * square) % PRIME;
  }
  return toBytes((result + PRIME) % PRIME, 32);
}

/**
 * @param {Uint8Array} key @param {Uint8Array} nonce @param {number} firstBlock
 * @param {Uint8Array} data
 */
export function chacha20(key, nonce, firstBlock, data) {
  const seed = new Uint8Array(64);
  seed.set(new TextEncoder().encode("expand 32-byte k"));
  seed.set(key, 16);
  seed.set(nonce, 52);
  const start = Uint32Array.from({ length: 16 }, (_, at) => viewOf(seed).getUint32(4 * at, true));
  const words = new Uint32Array(16);
  /** @type {(sum: number, addend: number, turned: number, bits: number) => void} */
  const mix = (sum, addend, turned, bits) => {
    words[sum] += words[addend];
    const mixed = words[turned] ^ words[sum];
    words[turned] = (mixed << bits) | (mixed >>> (32 - bits));
  };
  const out = new Uint8Array(data);
  for (let offset = 0; offset < out.length; offset += 64) {
    start[12] = firstBlock + offset / 64;
    words.set(start);
    for (let step = 0; step < 10 * ROUND.length; step += 4) {
      const at = step % ROUND.length;
      mix(ROUND[at], ROUND[at + 1], ROUND[at + 3], 16);
      mix(ROUND[at + 2], ROUND[at + 3], ROUND[at + 1], 12);
      mix(ROUND[at], ROUND[at + 1], ROUND[at + 3], 8);
      mix(ROUND[at + 2], ROUND[at + 3], ROUND[at + 1], 7);
    }
    for (let at = 0; at < 64 && offset + at < out.length; at++) {
      out[offset + at] ^= (words[at >> 2] + start[at >> 2]) >>> (8 * (at & 3));
    }
  }
  return out;
}

/** @param {Uint8Array} key @param {Uint8Array} message a whole number of 16-byte blocks */
function poly1305(key, message) {
  const factor = toNumber(key.subarray(0, 16)) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
  const view = viewOf(message);
  let sum = 0n;
  for (let at = 0; at < message.length; at += 16) {
    const block = view.getBigUint64(at, true) | (view.getBigUint64(at + 8, true) << 64n);
    sum = ((sum + block + (1n << 128n)) * factor) % POLY_PRIME;
  }
  return toBytes(sum + toNumber(key.subarray(16, 32)), TAG_BYTES);
}

/**
 * @param {Uint8Array} key @param {Uint8Array} nonce @param {Uint8Array} encrypted
 * @param {Uint8Array} associated
 */
function tagOf(key, nonce, encrypted, associated) {
  const [first, second] = [associated, encrypted].map((part) => 16 * Math.ceil(part.length / 16));
  const message = new Uint8Array(first + second + 16);
  message.set(associated);
  message.set(encrypted, first);
  viewOf(message).setUint32(first + second, associated.length, true);
  viewOf(message).setUint32(first + second + 8, encrypted.length, true);
  return poly1305(chacha20(key, nonce, 0, new Uint8Array(32)), message);
}

/** @param {Uint8Array} key @param {Uint8Array} nonce @param {Uint8Array} plain */
export function encrypt(key, nonce, plain, associated = new Uint8Array()) {
  const encrypted = chacha20(key, nonce, 1, plain);
  const frame = new Uint8Array(plain.length + TAG_BYTES);
  frame.set(encrypted);
  frame.set(tagOf(key, nonce, encrypted, associated), plain.length);
  return frame;
}

/**
 * It gives null unless exactly this frame was made with this key and nonce.
 * @param {Uint8Array} key @param {Uint8Array} nonce @param {Uint8Array} frame
 */
export function decrypt(key, nonce, frame, associated = new Uint8Array()) {
  if (frame.length < TAG_BYTES) return null;
  const encrypted = frame.subarray(0, frame.length - TAG_BYTES);
  const tag = tagOf(key, nonce, encrypted, associated);
  const differs = tag.reduce((bits, byte, at) => bits | (byte ^ frame[encrypted.length + at]), 0);
  return differs ? null : chacha20(key, nonce, 1, encrypted);
}

/** @param {number} count of the frames before this one */
export function nonceFor(count) {
  return toBytes(BigInt(count), 12);
}

/** @param {number} length */
export function randomBytes(length) {
  return crypto.getRandomValues(new Uint8Array(length));
}

/** @param {Uint8Array} bytes */
export function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} hex */
export function fromHex(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}
