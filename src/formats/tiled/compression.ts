import { Gunzip, Unzlib } from 'fflate';
import { Decompress } from 'fzstd';

/** Deflate grows a byte at most 1,032 times, so feeding it in slices bounds what a bomb can allocate. */
const SLICE = 4096;

/** Zstandard's levels up to 19 ask for a window of at most 8 MiB, whatever the size of the data. */
const USUAL_WINDOW = 8 * 1024 * 1024;

export const COMPRESSIONS = ['zlib', 'gzip', 'zstd'] as const;

/** Refuses a frame that would make the decoder allocate far more than `size`, and anything after one frame. */
function checkZstdFrame(bytes: Uint8Array, size: number): void {
  const read = (at: number, count: number): number =>
    bytes.subarray(at, at + count).reduceRight((sum, byte) => sum * 256 + byte, 0);
  if (read(0, 4) !== 0xfd2fb528) throw new Error('it has no zstd header');
  const flags = read(4, 1);
  const single = (flags >> 5) & 1;
  const sizeAt = 6 - single + [0, 1, 2, 4][flags & 3]!;
  const sizeBytes = [single, 2, 4, 8][flags >> 6]!;
  const declared = read(sizeAt, sizeBytes) + (sizeBytes === 2 ? 256 : 0);
  const window = single ? declared : ((1 << (read(5, 1) >> 3)) >>> 0) * 128 * (8 + (read(5, 1) & 7));
  if (declared > size || window > Math.max(2 * size, USUAL_WINDOW))
    throw new Error('it holds more than the layer does');
  let at = sizeAt + sizeBytes;
  // The decoder moves its whole window for each block, so a swarm of tiny blocks would stall it.
  for (let blocksLeft = 16 + size / 4096, last = 0; !last; ) {
    if (at + 3 > bytes.length) throw new Error('it ends too soon');
    if (--blocksLeft < 0) throw new Error('it has too many blocks');
    const header = read(at, 3);
    last = header & 1;
    at += 3 + (((header >> 1) & 3) === 1 ? 1 : header >> 3);
  }
  if (at + (flags & 4) !== bytes.length) throw new Error('its length is wrong');
}

function adler32(bytes: Uint8Array): number {
  let a = 1;
  let b = 0;
  for (let i = 0; i < bytes.length; a %= 65521, b %= 65521) {
    for (const end = Math.min(i + 2048, bytes.length); i < end; b += a) a += bytes[i++]!;
  }
  return b * 65536 + a;
}

function crc32(bytes: Uint8Array): number {
  const table = Int32Array.from({ length: 256 }, (_, byte) => {
    let value = byte;
    for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
    return value;
  });
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = table[(crc ^ bytes[i]!) & 255]! ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** Unpacks at most `size` bytes, or throws an `Error` that says what is wrong with the data. */
export function decompress(bytes: Uint8Array, compression: (typeof COMPRESSIONS)[number], size: number): Uint8Array {
  const output = new Uint8Array(size);
  let length = 0;
  const take = (part: Uint8Array): void => {
    if (length + part.length > size) throw new Error('it holds more than the layer does');
    output.set(part, length);
    length += part.length;
  };
  if (compression === 'zstd') {
    checkZstdFrame(bytes, size);
    new Decompress(take).push(bytes, true);
    return output.subarray(0, length);
  }
  if (bytes.length < 8) throw new Error('it ends too soon');
  // Tiled itself goes by the header, so some tools get away with the wrong label.
  const gzip = bytes[0] === 0x1f;
  const stream = gzip ? new Gunzip(take) : new Unzlib(take);
  for (let at = 0; at < bytes.length; at += SLICE)
    stream.push(bytes.subarray(at, at + SLICE), at + SLICE >= bytes.length);
  // fflate skips the checksums, and a damaged byte would silently move walls.
  const result = output.subarray(0, length);
  const trailer = new DataView(bytes.buffer, bytes.byteOffset + bytes.length - 8);
  if (gzip ? trailer.getUint32(0, true) !== crc32(result) : trailer.getUint32(4) !== adler32(result)) {
    throw new Error('its checksum is wrong');
  }
  return result;
}
