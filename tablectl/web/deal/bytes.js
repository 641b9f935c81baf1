/** @param {Iterable<number>} bytes */
export function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {unknown} hex
 * @param {number} [length] in bytes
 */
export function fromHex(hex, length) {
  const isHex = typeof hex === "string" && hex.length % 2 === 0 && !/[^0-9a-f]/.test(hex);
  if (!isHex || (length !== undefined && hex.length !== 2 * length)) throw new Error("not the expected bytes");
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** @param {string} text */
export function utf8(text) {
  return new TextEncoder().encode(text);
}
