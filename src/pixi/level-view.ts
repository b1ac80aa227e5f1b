import { Container, Matrix } from 'pixi.js';
import type { Level } from '../core/space/index.ts';
import type { World } from '../core/world/index.ts';
import type { LevelImage, LevelLayer, LoadedLevel, PlacedTile } from '../formats/index.ts';
import { overhangOf } from '../formats/place-tiles.ts';
import { kindOfObject } from '../formats/scene/kind-names.ts';
import { projectionOf } from '../modules/layouts/index.ts';
import type { TileArea } from './cell-image.ts';
import { cellTiles, standingTiles } from './depth-layers.ts';
import { GridLayer } from './grid-layer.ts';
import { PictureLayer } from './image-layer.ts';
import type { LayerContext, LayerView } from './layer-view.ts';
import type { Occlusion } from './occlusion.ts';
import { OutlinesLayer } from './outlines-layer.ts';
import type { Pictures } from './pictures.ts';
import { PlacedLayer, placedTiles } from './placed-layer.ts';
import { SolidsLayer } from './solids-layer.ts';
import { TileEdits } from './tile-edits.ts';
import { TileFaces } from './tile-faces.ts';
import { snap, type View } from './view.ts';

/** A level that may have come from a file. */
export type DrawnLevel = Level & Partial<LoadedLevel>;

export interface LevelViewOptions {
  pictures: Pictures;
  largestSide: number;
  overLayers: readonly string[] | undefined;
  /** Where to draw the depths of tall tiles, in a level that is not orthogonal. */
  occlusion: Occlusion | undefined;
}

const OVER_NAME = /^(?:above|over|overhead|foreground|roofs?|canopy)(?![a-z])/i;

/** Every image that a level may draw. */
export function imagesOf({ tilesets = [], layers = [] }: DrawnLevel): LevelImage[] {
  return [
    ...tilesets.flatMap(({ image }) => image ?? []),
    ...tilesets.flatMap(({ images }) => [...images.values()].map(({ image }) => image)),
    ...layers.flatMap((layer) => (layer.type === 'image' ? layer.source.image : [])),
  ];
}

/** Whether a level has pictures of its ground, and none of its images is missing. */
function showsItself(level: DrawnLevel, pictures: Pictures): boolean {
  const images = imagesOf(level);
  if (images.length === 0 || images.some((image) => pictures.find(image) instanceof Error)) return false;
  // In Tiled a whole level may be made of tile objects. In LDtk those are only the entities' icons.
  const isGround = ({ object }: PlacedTile): boolean => object === undefined || level.format === 'tiled';
  return level.layers!.some((layer) => layer.visible && (layer.type !== 'placed' || layer.tiles.some(isGround)));
}

/** All the layers of one level. Its images must have been asked for. */
export class LevelView {
  readonly level: DrawnLevel;
  /** What lies behind the sprites, and in front of them. */
  readonly back = new Container();
  readonly front = new Container();
  readonly #context: LayerContext;
  readonly #views: { view: LayerView; layer?: LevelLayer }[] = [];
  readonly #outlines = new OutlinesLayer();
  #world: World | undefined;

  constructor(level: DrawnLevel, { pictures, largestSide, overLayers, occlusion }: LevelViewOptions) {
    const { tilesets = [], layers = [] } = level;
    const faces = new TileFaces(tilesets, pictures, largestSide);
    this.level = level;
    this.#context = { level, faces, pictures, edits: new TileEdits(level), spawned: new Set() };
    const bare = !showsItself(level, pictures);
    if (level.bounded && bare) this.#add(this.#addGround(), new SolidsLayer(this.#context, true));
    const ground = layers.find(({ type, visible }) => type === 'tiles' && visible);
    const overhang = overhangOf(tilesets);
    // Those after it go with it, or the level would not look as it does in its editor.
    const firstOver = layers.findIndex(({ name }, index) => index > 0 && OVER_NAME.test(name));
    for (const [index, layer] of layers.entries()) {
      const view = this.#viewOf(layer, overhang);
      const over = overLayers ? overLayers.includes(layer.name) : firstOver > 0 && index >= firstOver;
      if (view) this.#add(over ? this.front : this.back, view, layer);
      if (!view || !occlusion || over || layer.type === 'image') continue;
      const standing = standingTiles(layer, this.#context, layer === ground);
      this.#add(occlusion.tiles, new PlacedLayer(standing, this.#context, occlusion), layer);
    }
    if (level.bounded && !bare) this.#add(this.#addGround(), new SolidsLayer(this.#context, false));
    this.#addGround().addChild(this.#outlines.graphics);
  }

  draw(view: View, world: World | undefined, seconds: number): void {
    if (world !== this.#world) this.#meet(world);
    const edited = this.#context.edits.follow(world?.level);
    if (edited) this.invalidate(edited);
    for (const { view: layerView, layer } of this.#views) {
      const { container } = layerView;
      container.visible = layer?.visible ?? true;
      if (!container.visible) continue;
      const x = snap(view.centreX * (1 - (layer?.parallaxX ?? 1)), view.density);
      const y = snap(view.centreY * (1 - (layer?.parallaxY ?? 1)), view.density);
      container.position.set(x, y);
      container.alpha = layer?.opacity ?? 1;
      container.tint = layer?.tint ?? 0xffffff;
      layerView.draw({
        ...view,
        left: view.left - x,
        right: view.right - x,
        top: view.top - y,
        bottom: view.bottom - y,
      });
    }
    this.#outlines.draw(world);
    this.#context.faces.animate(seconds);
  }

  invalidate(area?: TileArea): void {
    for (const { view } of this.#views) view.invalidate(area);
  }

  destroy(): void {
    for (const { view } of this.#views) view.destroy();
    this.#outlines.graphics.destroy();
    this.#context.faces.atlas.destroy();
    this.back.destroy({ children: true });
    this.front.destroy();
  }

  #add(parent: Container, view: LayerView, layer?: LevelLayer): void {
    parent.addChild(view.container);
    this.#views.push({ view, layer });
  }

  /** Adds a container for what is drawn in world units, and so lies on the ground. */
  #addGround(): Container {
    const ground = this.back.addChild(new Container());
    ground.setFromMatrix(new Matrix(...projectionOf(this.level)));
    return ground;
  }

  #viewOf(layer: LevelLayer, overhang: number): LayerView | undefined {
    const context = this.#context;
    if (layer.type === 'placed')
      return layer.tiles.length > 0 ? new PlacedLayer(placedTiles(layer, context), context) : undefined;
    if (layer.type === 'tiles' && this.level.layout) return new PlacedLayer(cellTiles(layer, context), context);
    if (layer.type === 'tiles') return new GridLayer(layer, context, overhang);
    const picture = this.#context.pictures.find(layer.source.image);
    return picture && !(picture instanceof Error) ? new PictureLayer(layer, picture) : undefined;
  }

  /** An object that names one of the world's kinds is drawn as that entity, and not also as a tile. */
  #meet(world: World | undefined): void {
    const { spawned } = this.#context;
    const before = spawned.size;
    this.#world = world;
    spawned.clear();
    for (const object of this.level.objects ?? [])
      if (world && kindOfObject(object, world.kinds)) spawned.add(object.id);
    if (before + spawned.size > 0)
      for (const { view, layer } of this.#views) if (layer?.type === 'placed') view.invalidate();
  }
}
