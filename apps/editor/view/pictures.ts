import { signal } from '@preact/signals';
import type { LevelImage, TileImage } from 'foecraft/formats';

const WHITE = 0xffffff;

export type Picture = HTMLImageElement | HTMLCanvasElement;

export function createContext(width: number, height: number, willReadFrequently = false): CanvasRenderingContext2D {
  return Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', { willReadFrequently })!;
}

function recoloured(image: HTMLImageElement, tint: number, transparent: number | undefined): HTMLCanvasElement {
  const context = createContext(image.naturalWidth, image.naturalHeight, true);
  context.drawImage(image, 0, 0);
  const pixels = context.getImageData(0, 0, image.naturalWidth, image.naturalHeight);
  const { data } = pixels;
  for (let i = 0; i < data.length; i += 4) {
    if (((data[i]! << 16) | (data[i + 1]! << 8) | data[i + 2]!) === transparent) data[i + 3] = 0;
    for (let channel = 0; channel < 3; channel++) data[i + channel]! *= ((tint >> (16 - 8 * channel)) & 255) / 255;
  }
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}

interface Entry {
  image?: HTMLImageElement;
  /** By tint and transparent colour. */
  readonly variants: Map<string, Picture>;
}

/** Images by URL. One that hasn't come yet is undefined, and `revision` changes when it does. */
export class Pictures {
  readonly revision = signal(0);
  /** The URLs that gave no image. */
  readonly missing = signal<readonly string[]>([]);
  readonly #entries = new Map<string, Entry>();
  readonly #sample = createContext(4, 4, true);

  get({ url, transparentColor }: Pick<LevelImage, 'url' | 'transparentColor'>, tint = WHITE): Picture | undefined {
    if (!this.#entries.has(url)) this.#load(url);
    const { image, variants } = this.#entries.get(url)!;
    if (!image || (tint === WHITE && transparentColor === undefined)) return image;
    const key = `${tint} ${transparentColor}`;
    if (!variants.has(key)) variants.set(key, recoloured(image, tint, transparentColor));
    return variants.get(key);
  }

  /** A tile's mean red, green and blue from 0 to 255, and how much of it is covered, from 0 to 1. */
  meanOf({ image, x, y, width, height }: TileImage, tint: number): readonly number[] {
    const picture = this.get(image, tint);
    if (!picture) return [0, 0, 0, 0];
    this.#sample.clearRect(0, 0, 4, 4);
    this.#sample.imageSmoothingQuality = 'high';
    this.#sample.drawImage(picture, x, y, width || picture.width, height || picture.height, 0, 0, 4, 4);
    const { data } = this.#sample.getImageData(0, 0, 4, 4);
    const sum = (channel: number): number =>
      data.reduce(
        (total, value, i) => (i % 4 === channel ? total + value * (channel < 3 ? data[i | 3]! : 1) : total),
        0,
      );
    const alpha = sum(3) || 1;
    return [sum(0) / alpha, sum(1) / alpha, sum(2) / alpha, sum(3) / (16 * 255)];
  }

  /** Fetches the user's files again, and any that failed. The old pictures stay until the new have come. */
  reload(): void {
    for (const [url, { image }] of this.#entries) {
      if (url.startsWith('/files/') || (!image && url.startsWith('/'))) this.#load(url, `?${Date.now()}`);
    }
  }

  #load(url: string, query = ''): void {
    if (!this.#entries.has(url)) this.#entries.set(url, { variants: new Map() });
    const image = new Image();
    const settle = (found: boolean): void => {
      if (found) this.#entries.set(url, { image, variants: new Map() });
      this.missing.value = [...this.missing.value.filter((other) => other !== url), ...(found ? [] : [url])];
      this.revision.value++;
    };
    image.onload = () => settle(image.naturalWidth > 0);
    image.onerror = () => settle(false);
    image.src = url + query;
  }
}
