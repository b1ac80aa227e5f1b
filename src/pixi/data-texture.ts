import * as PIXI from 'pixi.js';

/** Texels in a row. Shaders find a record from its index by it. */
export const ROW_TEXELS = 1024;

/** Floats in a record: two texels. */
export const RECORD = 8;

const ROW_RECORDS = ROW_TEXELS / 2;

/** Records of eight floats that a vertex shader can read. */
export class DataTexture {
  values = new Float32Array(RECORD * ROW_RECORDS);
  readonly source = new PIXI.BufferImageSource({
    resource: this.values,
    width: ROW_TEXELS,
    height: 1,
    format: 'rgba32float',
    scaleMode: 'nearest',
    alphaMode: 'no-premultiply-alpha',
  });

  get capacity(): number {
    return this.values.length / RECORD;
  }

  /** Makes room for `count` records, keeping those that fit. All of it is uploaded each time, so it shrinks too. */
  resize(count: number): void {
    const rows = Math.ceil((1.25 * count + 1) / ROW_RECORDS);
    if (count <= this.capacity && 3 * rows * ROW_RECORDS > this.capacity) return;
    const values = new Float32Array(RECORD * ROW_RECORDS * rows);
    values.set(this.values.subarray(0, values.length));
    // Older versions of PixiJS keep the GPU's storage when only the height changes.
    this.source.unload();
    this.source.resource = this.values = values;
    this.source.resize(ROW_TEXELS, rows);
  }
}
