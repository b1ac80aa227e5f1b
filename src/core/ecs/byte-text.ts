// Bytes as plain ASCII, for the kernels that ship inside the source. Most bytes of WebAssembly take one character, and equal
// bytes always look alike, so it gzips to a tenth less than hexadecimal and far less than base64.

/** A byte's last character is one of this many, from "(" on. */
const BASE = 86;
const FIRST = 40;
/** A mark before that character adds BASE once or twice. */
const MARKS = '%&';
/** Added to each byte, so that the prefix of SIMD instructions, 253, needs no mark. */
const SHIFT = 3;

export function encodeBytes(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => {
    const value = (byte + SHIFT) & 255;
    return MARKS.charAt(Math.floor(value / BASE) - 1) + String.fromCharCode(FIRST + (value % BASE));
  }).join('');
}

export const decodeBytes = (text: string): Uint8Array =>
  Uint8Array.from(
    text.match(/[%&]?./g)!,
    (code) => BASE * (MARKS.indexOf(code[0]!) + 1) + code.charCodeAt(code.length - 1) - FIRST - SHIFT,
  );
