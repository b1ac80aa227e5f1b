import type { Properties, TileLayer } from '../loaded-level.ts';
import type { References } from '../routes.ts';
import type { Classes } from './classes.ts';
import type { FlatLayer } from './layer-tree.ts';
import type { TiledObject } from './objects.ts';
import { readProperties } from './properties.ts';

/** What the solid rules need of a layer or group. A level keeps these for its earlier readings, and not the file. */
export interface SolidLayer {
  readonly name: string;
  readonly className: string;
  /** What messages call it. */
  readonly noun: string;
  readonly place: string;
  readonly properties: Properties;
  readonly group?: SolidLayer;
  tiles?: TileLayer;
  objects?: readonly TiledObject[];
}

/** Describes each layer that can hold solids, still without its tiles or objects. */
export function describeLayers(
  layers: readonly FlatLayer[],
  classes: Classes,
  references: References,
): Map<FlatLayer, SolidLayer> {
  const described = new Map<FlatLayer, SolidLayer>();
  const describe = (layer: FlatLayer): SolidLayer => {
    const { fields, type, look } = layer;
    if (!described.has(layer)) {
      const className = fields.text('class', '');
      const group = layer.group && describe(layer.group);
      const properties = classes.complete(readProperties(fields, references), className, [fields]);
      const noun = type === 'group' ? 'group' : type === 'objectgroup' ? 'object layer' : 'layer';
      described.set(layer, { name: look.name, className, noun, place: fields.place, properties, group });
    }
    return described.get(layer)!;
  };
  for (const layer of layers) if (layer.type === 'tilelayer' || layer.type === 'objectgroup') describe(layer);
  return described;
}
