import { IntList } from '../../core/ecs/index.ts';
import type { FlowField } from '../paths/index.ts';

/** The swarmers of one team that have the same orders and need the same number of tiles, and so share a flow field. */
export class FieldGroup {
  readonly field: FlowField;
  /** The slots of the field's goals. */
  readonly players = new IntList();
  /** One of them, or -1 in a tick without any. */
  member = -1;
  /** How many they are. */
  size = 0;
  /** Whether it had any in the tick before. */
  wasUsed = false;
  /** The slot of the target that `setTarget` gave them, or -1. */
  forced = -1;
  key = 0;
  halfWidth = 0;
  halfHeight = 0;
  /** A little more than the greatest radius of its players. */
  widestPlayer = 0;

  constructor(field: FlowField) {
    this.field = field;
  }
}
