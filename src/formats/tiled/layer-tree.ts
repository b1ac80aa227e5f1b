import { checkChoice } from '../../core/math/index.ts';
import { Fields } from '../fields.ts';
import type { LayerAppearance } from '../loaded-level.ts';

const MAX_GROUP_DEPTH = 64;
const TYPES = ['tilelayer', 'objectgroup', 'imagelayer', 'group'] as const;

/** A layer with what it takes from the groups round it. */
export interface FlatLayer {
  readonly fields: Fields;
  readonly type: (typeof TYPES)[number];
  readonly group?: FlatLayer;
  readonly look: LayerAppearance;
  /** In pixels of the picture. */
  readonly offsetX: number;
  readonly offsetY: number;
}

function multiplyColors(a: number, b: number): number {
  const channel = (shift: number): number => Math.round((((a >> shift) & 255) * ((b >> shift) & 255)) / 255) << shift;
  return channel(16) | channel(8) | channel(0);
}

function readLayer(fields: Fields, group?: FlatLayer): FlatLayer {
  // Tiled takes a tint without its "#" for none.
  const tint = (fields.text('tintcolor', '').startsWith('#') ? fields.color('tintcolor') : undefined) ?? {
    rgb: 0xffffff,
    alpha: 1,
  };
  const opacity = Math.min(1, Math.max(0, fields.number('opacity', 1)));
  return {
    fields,
    type: checkChoice(`${fields.place}: "type"`, fields.text('type').toLowerCase(), TYPES) as FlatLayer['type'],
    group,
    offsetX: fields.number('offsetx', 0) + (group?.offsetX ?? 0),
    offsetY: fields.number('offsety', 0) + (group?.offsetY ?? 0),
    look: {
      name: fields.text('name', ''),
      visible: fields.flag('visible', true) && (group?.look.visible ?? true),
      opacity: opacity * tint.alpha * (group?.look.opacity ?? 1),
      tint: multiplyColors(tint.rgb, group?.look.tint ?? 0xffffff),
      parallaxX: fields.number('parallaxx', 1) * (group?.look.parallaxX ?? 1),
      parallaxY: fields.number('parallaxy', 1) * (group?.look.parallaxY ?? 1),
    },
  };
}

/** Lists a map's layers from back to front, each group before its members. */
export function flattenLayers(map: Fields): FlatLayer[] {
  const layers: FlatLayer[] = [];
  const visit = (parent: Fields, depth: number, group?: FlatLayer): void => {
    if (depth > MAX_GROUP_DEPTH) map.fail(`its groups nest more than ${MAX_GROUP_DEPTH} deep. Flatten them.`);
    for (const fields of new Fields(parent.values, map.place).children('layers', 'layer', 'name')) {
      const layer = readLayer(fields, group);
      layers.push(layer);
      if (layer.type === 'group') visit(fields, depth + 1, layer);
    }
  };
  visit(map, 0);
  return layers;
}
