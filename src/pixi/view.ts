/** What one frame shows of the level's picture, whose pixels are world units unless the level is isometric. */
export interface View {
  /** Its edges and the camera's centre. */
  left: number;
  top: number;
  right: number;
  bottom: number;
  centreX: number;
  centreY: number;
  /** Pixels of the render target in one of the picture. */
  density: number;
}

/** Rounds a world coordinate to a whole pixel. Sprites and the camera round alike, so whom it follows never shakes. */
export function snap(value: number, density: number): number {
  return Math.floor(value * density + 0.5) / density;
}
