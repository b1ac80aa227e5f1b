import { expect, test } from 'vitest';
import { decodeBytes, encodeBytes } from '../../src/core/ecs/byte-text.ts';

test('every byte comes back from its text, which is printable ASCII', () => {
  const bytes = Uint8Array.from({ length: 512 }, (_, i) => (i < 256 ? i : 77 * i));
  expect(encodeBytes(bytes)).toMatch(/^[!-~]+$/);
  expect(decodeBytes(encodeBytes(bytes))).toEqual(bytes);
});
