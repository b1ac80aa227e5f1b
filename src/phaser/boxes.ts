import type Phaser from 'phaser';
import { matterBodyOf, matterBox } from './matter.ts';

/** Any game object with a place: a sprite, an image, a shape, a zone or a container. */
export type Placed = Phaser.GameObjects.GameObject & {
  x: number;
  y: number;
  scaleX: number;
  scaleY: number;
  rotation: number;
  visible: boolean;
  width?: number;
  height?: number;
  originX?: number;
  originY?: number;
};

type Body = Phaser.Physics.Arcade.Body;
type StaticBody = Phaser.Physics.Arcade.StaticBody;

/** A centre and a size, in the scene's coordinates. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Phaser.Physics.Arcade.DYNAMIC_BODY and STATIC_BODY. */
const [DYNAMIC, STATIC] = [0, 1];

export const isDestroyed = (sprite: Placed): boolean => !sprite.scene;

/** A sprite's Arcade body. One of Matter counts as none, and so does one that was destroyed. */
export function bodyOf({ body }: Placed): Body | StaticBody | undefined {
  const type = (body as Body | null)?.gameObject && (body as Body).physicsType;
  return type === DYNAMIC || type === STATIC ? (body as Body | StaticBody) : undefined;
}

export function movingBodyOf(sprite: Placed): Body | undefined {
  const body = bodyOf(sprite);
  return body?.physicsType === DYNAMIC ? (body as Body) : undefined;
}

/** Where a body would be if Arcade Physics took it from its sprite now, as it does when each frame begins. */
function restingBox(body: Body): Box {
  body.updateBounds();
  const { offset, width, height } = body;
  const { x, y, scaleX, scaleY, displayOriginX, displayOriginY } = body.transform as Record<string, number>;
  return {
    x: x! + scaleX! * (offset.x - displayOriginX!) + width / 2,
    y: y! + scaleY! * (offset.y - displayOriginY!) + height / 2,
    width,
    height,
  };
}

function drawnBox(sprite: Placed): Box {
  const { width = 0, height = 0, originX = 0.5, originY = 0.5 } = sprite;
  const [across, down] = [width * sprite.scaleX, height * sprite.scaleY];
  const centre = { x: sprite.x + (0.5 - originX) * across, y: sprite.y + (0.5 - originY) * down };
  const parent = sprite.parentContainer?.getWorldTransformMatrix();
  const { x, y } = parent?.transformPoint(centre.x, centre.y) ?? centre;
  return { x, y, width: Math.abs(across * (parent?.scaleX ?? 1)), height: Math.abs(down * (parent?.scaleY ?? 1)) };
}

/**
 * A sprite's body, or else its picture. It is right at any point of a frame. With `rotated`, the box of a Matter body
 * encloses it at its present angle.
 */
export function boxOf(sprite: Placed, rotated = false): Box {
  const matterBody = matterBodyOf(sprite);
  if (matterBody) return matterBox(matterBody, rotated);
  const body = movingBodyOf(sprite);
  if (!body) {
    const { x, y, width, height } = bodyOf(sprite) ?? {};
    return width === undefined ? drawnBox(sprite) : { x: x! + width / 2, y: y! + height! / 2, width, height: height! };
  }
  const box = restingBox(body);
  // From its first step in a frame until that frame's end, a body is ahead of its sprite.
  if (body.enable && body.moves && body.world.stepsLastFrame > 0) {
    box.x += body.position.x - body.prevFrame.x;
    box.y += body.position.y - body.prevFrame.y;
  }
  return box;
}

/** Moves a sprite, and its body with it, so that the centre of its box is here. `body.reset` would ignore offsets. */
export function place(sprite: Placed, x: number, y: number, rotated: boolean): void {
  const body = movingBodyOf(sprite);
  const from = body ? restingBox(body) : boxOf(sprite, rotated);
  // A Matter body ignores its sprite's container.
  const parent = matterBodyOf(sprite) ? undefined : sprite.parentContainer?.getWorldTransformMatrix();
  const [start, end] = [parent?.applyInverse(from.x, from.y) ?? from, parent?.applyInverse(x, y) ?? { x, y }];
  sprite.x += end.x - start.x;
  sprite.y += end.y - start.y;
  if (body) {
    body.updateFromGameObject();
    body.prev.copy(body.position);
    body.prevFrame.copy(body.position);
  } else if (from.x !== x || from.y !== y) bodyOf(sprite)?.reset(sprite.x, sprite.y);
}
