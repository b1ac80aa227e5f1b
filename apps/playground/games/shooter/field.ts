import { defineKind, type Entity, type World } from 'foecraft';
import { Fleeting } from '../round.ts';

/** The sky in which the ships may fly, from (0, 0). */
export const WIDTH = 384;
export const HEIGHT = 216;

export const explosion = defineKind('explosion', { components: () => [Fleeting({ life: 22 })] });

export function explode(world: World, entity: Entity): void {
  world.spawn(explosion, world.transform(entity).getPosition());
}
