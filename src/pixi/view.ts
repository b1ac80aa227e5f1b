/** What one frame shows of the world. */
export interface View {
  /** Its edges and the camera's centre, in world units. */
  left: number;
  top: number;
  right: number;
  bottom: number;
  centreX: number;
  centreY: number;
  /** Pixels of the render target in a world unit. */
  density: number;
}

/** Rounds a world coordinate to a whole pixel. Sprites and the camera round alike, so whom it follows never shakes. */
export function snap(value: number, density: number): number {
  return Math.floor(value * density + 0.5) / density;
}
