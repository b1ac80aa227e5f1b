import { FoecraftError } from '../core/math/index.ts';
import { type Fetch, fetchBytes } from '../formats/files.ts';

export type Picture = ImageBitmap | HTMLCanvasElement;

/** An image's URL, and a colour of it to draw as transparent. */
export interface PictureName {
  readonly url: string;
  readonly transparentColor?: number;
}

const keyOf = ({ url, transparentColor }: PictureName): string => `${transparentColor} ${url}`;

async function decode(url: string, bytes: Uint8Array): Promise<ImageBitmap> {
  try {
    // Editors show a file's own numbers, whatever colour profile it carries.
    return await createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]), { colorSpaceConversion: 'none' });
  } catch {
    throw new FoecraftError(`${url} is not an image that this browser reads. Save it as a PNG.`);
  }
}

function withoutColor(image: ImageBitmap, color: number): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: image.width, height: image.height });
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  context.drawImage(image, 0, 0);
  const pixels = context.getImageData(0, 0, image.width, image.height);
  const { data } = pixels;
  for (let i = 0; i < data.length; i += 4) {
    if (((data[i]! << 16) | (data[i + 1]! << 8) | data[i + 2]!) === color) data[i + 3] = 0;
  }
  context.putImageData(pixels, 0, 0);
  return canvas;
}

/** The images that one renderer has asked for. Each is fetched once. */
export class Pictures {
  readonly #fetch: Fetch | undefined;
  readonly #asked = new Map<string, Promise<void>>();
  readonly #settled = new Map<string, Picture | Error>();

  constructor(fetch: Fetch | undefined) {
    this.#fetch = fetch;
  }

  /** The image, or why it couldn't be had, or undefined until `load` has finished. */
  find(name: PictureName): Picture | Error | undefined {
    return this.#settled.get(keyOf(name));
  }

  /** It never rejects: `find` tells of failure. */
  load(name: PictureName): Promise<void> {
    const key = keyOf(name);
    if (!this.#asked.has(key)) {
      const settle = (result: Picture | Error): void => void this.#settled.set(key, result);
      this.#asked.set(key, this.#read(name).then(settle, settle));
    }
    return this.#asked.get(key)!;
  }

  async #read({ url, transparentColor }: PictureName): Promise<Picture> {
    const image = await decode(url, await fetchBytes(url, this.#fetch));
    return transparentColor === undefined ? image : withoutColor(image, transparentColor);
  }
}
