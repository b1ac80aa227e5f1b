import { NeighbourGrid } from './neighbour-grid.ts';

/** An axis is searched for empty stretches in this many bands. */
const BANDS = 256;
/** With fewer entries than this, squares that are too large cost little. */
const MIN_COUNT = 256;
/** Packing is used only if it leaves at most this share of the area. */
const MAX_AREA_SHARE = 0.25;

/** A coordinate axis with its empty stretches cut short. It keeps the order of places, and lengthens no distance. */
class PackedAxis {
  /** The packed coordinates, by slot. */
  values = new Float32Array(0);
  /** The share of the axis that is left. */
  share = 1;
  #start = 0;
  #scale = 0;
  /** By band: the least and the greatest coordinate in it, and what packing takes off them. */
  readonly #least = new Float64Array(BANDS);
  readonly #greatest = new Float64Array(BANDS);
  readonly #shifts = new Float64Array(BANDS);

  /** Packs some slots' coordinates, which lie from `start` to `start + length`, leaving `gap` of each empty stretch. */
  fit(slots: Int32Array, count: number, places: Float32Array, start: number, length: number, gap: number): void {
    const least = this.#least.fill(Infinity);
    const greatest = this.#greatest.fill(-Infinity);
    this.#start = start;
    this.#scale = BANDS / length;
    for (let i = 0; i < count; i++) {
      const place = places[slots[i]!]!;
      const band = this.#bandOf(place);
      least[band] = Math.min(least[band]!, place);
      greatest[band] = Math.max(greatest[band]!, place);
    }
    let end = start;
    let shift = start;
    for (let band = 0; band < BANDS; band++) {
      if (least[band] === Infinity) least[band] = greatest[band] = end;
      shift += Math.max(0, least[band]! - end - gap);
      this.#shifts[band] = shift;
      end = greatest[band]!;
    }
    this.share = (end - shift + gap) / (end - start + gap);
  }

  fill(slots: Int32Array, count: number, places: Float32Array): void {
    if (this.values.length < places.length) this.values = new Float32Array(places.length);
    for (let i = 0; i < count; i++) this.values[slots[i]!] = this.pack(places[slots[i]!]!);
  }

  pack(place: number): number {
    const band = this.#bandOf(place);
    return Math.max(this.#least[band]!, Math.min(this.#greatest[band]!, place)) - this.#shifts[band]!;
  }

  #bandOf(place: number): number {
    return Math.max(0, Math.min(BANDS - 1, (place - this.#start) * this.#scale)) | 0;
  }
}

/**
 * A grid whose squares stay small when its entries stand in groups far apart: it leaves out the empty stretches between
 * them. `left`, `top`, `columnAt` and `rowAt` are in packed coordinates, and `x` and `y` are the true places.
 */
export class PackedGrid extends NeighbourGrid {
  protected isPacked = false;
  readonly #xs = new PackedAxis();
  readonly #ys = new PackedAxis();

  /** Places within `reach` of each other keep their distance. */
  override build(
    slots: Int32Array,
    count: number,
    place: { x: Float32Array; y: Float32Array },
    size: number,
    reach = size,
  ): void {
    super.build(slots, count, place, size);
    this.isPacked = false;
    if (count < MIN_COUNT || 2 * size * this.scale > 1) return;
    const [xs, ys] = [this.#xs, this.#ys];
    xs.fit(slots, count, place.x, this.left, this.columns / this.scale, 2 * reach);
    ys.fit(slots, count, place.y, this.top, this.rows / this.scale, 2 * reach);
    this.isPacked = xs.share * ys.share <= MAX_AREA_SHARE;
    if (!this.isPacked) return;
    xs.fill(slots, count, place.x);
    ys.fill(slots, count, place.y);
    super.build(slots, count, { x: xs.values, y: ys.values }, size);
    for (let entry = 0; entry < count; entry++) {
      this.x.view[entry] = place.x[this.slots.view[entry]!]!;
      this.y.view[entry] = place.y[this.slots.view[entry]!]!;
    }
  }

  /** A place as `columnAt` and `rowAt` take it. */
  packX(x: number): number {
    return this.isPacked ? Math.fround(this.#xs.pack(x)) : x;
  }

  packY(y: number): number {
    return this.isPacked ? Math.fround(this.#ys.pack(y)) : y;
  }

  protected override packedBox(): Float64Array {
    return this.isPacked ? this.box.map((edge, i) => (i & 1 ? this.packY(edge) : this.packX(edge))) : this.box;
  }
}
