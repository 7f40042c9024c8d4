// Share links: #GAME/FORMAT/TEXT, where the text is a level or a house, deflated and in base64url.
// A link never holds code, and the part after # is never sent to a server.

import { byId, onClick } from "./dom.js";
import { Refused } from "./errors.js";

const FORMAT = "1";
export const MOST_BYTES = 2 * 1024 * 1024; // twice the largest house
const TOO_LARGE = "This link holds too much. The limit is 2 MB.";

async function packed(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpacked(payload) {
  const binary = atob(payload.replaceAll("-", "+").replaceAll("_", "/"));
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError("too large");
      output.enqueue(chunk);
    },
  });
  const bytes = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  return new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit))
    .text()
    .catch((error) => Promise.reject(size > MOST_BYTES ? new Refused(TOO_LARGE) : error));
}

/** The text inside the part of a link that follows "#GAME/". */
export async function readLink(link) {
  const [format, payload = ""] = link.split("/");
  if (Number(format) > Number(FORMAT)) throw new Refused("A newer outfox made this link.");
  try {
    // Chat programs often take the full stop or bracket after a link for a part of it.
    if (format === FORMAT) return await unpacked(payload.match(/^[\w-]*/)[0]);
  } catch (error) {
    // Any other is told below, in words that suit every way of being damaged.
    if (error instanceof Refused) throw error;
  }
  throw new Refused(
    "This link is damaged, or was cut short. Ask for it again, and copy all of it.",
  );
}

/** Take the link out of the address, once the player has moved on from what it shared. */
export function leaveLink(game) {
  if (location.hash.startsWith(`#${game}/`)) history.replaceState(history.state, "", `#${game}`);
}

/** The part of a link that follows "#GAME/". */
export const linkData = async (text) => `${FORMAT}/${await packed(text)}`;

export const isLocal = () => ["localhost", "127.0.0.1"].includes(location.hostname);

export async function share(game, text) {
  byId("share-link").value = new URL(`#${game}/${await linkData(text)}`, location.href);
  byId("share-local").hidden = !isLocal();
  byId("share-result").textContent = "";
  byId("share").showModal();
  byId("share-link").select();
}

export async function copy(field, result) {
  try {
    await navigator.clipboard.writeText(field.value);
    result.textContent = "Copied.";
  } catch {
    field.select();
    result.textContent = "Press Ctrl and C to copy it.";
  }
}

onClick("share-copy", () => copy(byId("share-link"), byId("share-result")));
