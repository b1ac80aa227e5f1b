import { Gunzip, Unzlib } from 'fflate';
import { Decompress, decompress as decompressWhole } from 'fzstd';

/** Deflate grows a byte at most 1,032 times, so feeding it in slices bounds what a bomb can allocate. */
const SLICE = 4096;

/** Only streaming tells how much zstd data there was, but past this size it is too slow, and the header is trusted. */
const LARGEST_STREAM = 8 * 1024 * 1024;

export const COMPRESSIONS = ['zlib', 'gzip', 'zstd'] as const;

/** Unpacks one zstd frame. Its header is read first, since the decoder allocates whatever that asks for. */
function unpackZstd(bytes: Uint8Array, size: number, take: (part: Uint8Array) => void): void {
  const read = (at: number, count: number): number =>
    bytes.subarray(at, at + count).reduceRight((sum, byte) => sum * 256 + byte, 0);
  if (read(0, 4) !== 0xfd2fb528) throw new Error('it has no zstd header');
  const flags = read(4, 1);
  const windowless = (flags >> 5) & 1;
  const sizeAt = 6 - windowless + [0, 1, 2, 4][flags & 3]!;
  const sizeBytes = [windowless, 2, 4, 8][flags >> 6]!;
  const declared = sizeBytes > 0 ? read(sizeAt, sizeBytes) + (sizeBytes === 2 ? 256 : 0) : size;
  if (declared !== size) throw new Error(`it holds ${declared > size ? 'more' : 'less'} than the layer does`);
  let at = sizeAt + sizeBytes;
  // A stream's decoder moves its whole window for each block, so a swarm of tiny blocks would stall it.
  for (let blocksLeft = 16 + size / 4096, last = 0; !last; ) {
    if (at + 3 > bytes.length) throw new Error('it ends too soon');
    if (--blocksLeft < 0) throw new Error('it has too many blocks');
    const header = read(at, 3);
    last = header & 1;
    at += 3 + (((header >> 1) & 3) === 1 ? 1 : header >> 3);
  }
  if (at + (flags & 4) !== bytes.length) throw new Error('its length is wrong');
  if (sizeBytes > 0 && size > LARGEST_STREAM) take(decompressWhole(bytes, new Uint8Array(size)));
  else {
    // A window need be no larger than the data. The byte holds its exponent, less 10, in the top five bits.
    const frame = bytes.slice();
    if (!windowless) frame[5] = Math.min(frame[5]!, Math.max(7, 22 - Math.clz32(size)) << 3);
    new Decompress(take).push(frame, true);
  }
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
    unpackZstd(bytes, size, take);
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
