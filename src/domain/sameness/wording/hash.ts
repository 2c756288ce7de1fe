const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const DIGIT_VALUES = Uint8Array.from({ length: 128 }, (_, code) => DIGITS.indexOf(String.fromCharCode(code)));
export const HASH_LENGTH = 4;

/** FNV-1a, stirred and cut to 24 bits. A cryptographic hash would cost more than all the rest. */
export function hashOf(key: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> 8;
}

export function encode(hash: number): string {
  let text = '';
  for (let place = HASH_LENGTH - 1; place >= 0; place--) text += DIGITS[(hash >> (6 * place)) & 63];
  return text;
}

export function decode(text: string, from: number): number {
  let hash = 0;
  for (let at = from; at < from + HASH_LENGTH; at++)
    hash = hash * 64 + (DIGIT_VALUES[text.charCodeAt(at)] ?? 0);
  return hash;
}
