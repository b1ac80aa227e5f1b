// The game's own bitECS components. Only `Mind` knows of Foecraft.

const MOST_ENTITIES = 1024;
const floats = (): Float32Array => new Float32Array(MOST_ENTITIES);

export const Position = { x: floats(), y: floats() };
export const Motion = { x: floats(), y: floats() };
/** The velocity that a body strives for, from the keyboard or from its mind. */
export const Wish = { x: floats(), y: floats() };
/** A disc that walls stop and others push. */
export const Disc = { radius: floats() };
export const Life = { left: floats() };
/** `shooter` is a Foecraft entity. */
export const Bolt = { friendly: new Uint8Array(MOST_ENTITIES), shooter: new Float64Array(MOST_ENTITIES) };
export const Hero = {};
/** The Foecraft entity that stands for this one. */
export const Mind = { entity: new Float64Array(MOST_ENTITIES) };
