// What this phone remembers: the lobby ID, and a token for each person who has played on it.

import { randomBytes, toHex } from "./crypto.js";

const KEY = "p2p-arena";
const FORMAT = 1;

/** @type {{format: number, lobbyId: string, name: string, token: string | null, tokens: [string, string][]}} */
let kept = { format: FORMAT, lobbyId: "", name: "", token: null, tokens: [] };

/** Another tab may have changed it. Where a browser forbids storage, it lasts as long as the page. */
export function recall() {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "null");
    if (stored?.format === FORMAT) kept = stored;
  } catch {}
  return kept;
}

/** @param {Partial<typeof kept>} changes */
export function remember(changes) {
  kept = { ...recall(), ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
  } catch {}
}

/** Another name is another person, so a friend who borrows the phone gets nobody's points. @param {string} name */
export function tokenFor(name) {
  const token = new Map(recall().tokens).get(folded(name)) ?? toHex(randomBytes(16));
  rememberPerson(name, token);
  return token;
}

/** After a rename, the token goes by the new name. @param {string} name @param {string} token */
export function rememberPerson(name, token) {
  const others = recall().tokens.filter((each) => each[0] !== folded(name) && each[1] !== token);
  remember({ name, token, tokens: [...others.slice(-30), [folded(name), token]] });
}

/** @param {string} name */
function folded(name) {
  return name.normalize().trim().replace(/\s+/g, " ").toLowerCase();
}
