import * as PIXI from 'pixi.js';
import { Geometry, Mesh, Shader } from 'pixi.js';
import type { Atlas } from './atlas.ts';
import { DataTexture, ROW_TEXELS } from './data-texture.ts';
import type { Occlusion } from './occlusion.ts';

// Each vertex fetches its quad's record. Instancing would do too, but software WebGL draws instances one by one.
const vertex = `
in vec2 aPosition;
uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform mat3 uTransformMatrix;
uniform vec4 uWorldColorAlpha;
uniform vec4 uColor;
uniform highp sampler2D uQuads;
uniform highp sampler2D uFrames;
out vec2 vPoint;
flat out vec4 vCut;
flat out vec4 vTint;
#if DEPTH
uniform vec3 uView;
out vec2 vPixel;
flat out float vDepth;
#endif

vec4 part(highp sampler2D table, int record, int which) {
  int at = 2 * record + which;
  return texelFetch(table, ivec2(at % ${ROW_TEXELS}, at / ${ROW_TEXELS}), 0);
}

void main() {
  int corner = int(aPosition.y);
  vec4 axes = part(uQuads, int(aPosition.x), 0);
  vec4 quad = part(uQuads, int(aPosition.x), 1);
  int frame = int(quad.z) >> 8;
  int tint = int(quad.w);
  vCut = part(uFrames, frame, 0);
  vPoint = vec2(corner & 1, corner >> 1) * vCut.zw;
  vec2 local = vPoint - part(uFrames, frame, 1).xy;
  vec2 world = quad.xy + axes.xy * local.x + axes.zw * local.y;
  vec3 screen = (uWorldTransformMatrix * uTransformMatrix) * vec3(world, 1.0);
  gl_Position = vec4((uProjectionMatrix * screen).xy, 0.0, 1.0);
  float opacity = float(int(quad.z) & 255) / 255.0;
  vTint = vec4(vec3(tint >> 16, (tint >> 8) & 255, tint & 255) / 255.0, 1.0) * opacity * uColor * uWorldColorAlpha;
#if DEPTH
  vPixel = (world - uView.xy) * uView.z;
  // Quarters of a pixel down the frame, in 16 bits, with room above it.
  vDepth = clamp(floor(4.0 * ((DEPTH == 1 ? quad.w : quad.y) - uView.y) * uView.z + 0.5) + 16384.0, 0.0, 65535.0);
#endif
}`;

// The clamp is why no neighbour in the atlas ever bleeds in, at any zoom.
const fragment = `
in vec2 vPoint;
flat in vec4 vCut;
flat in vec4 vTint;
uniform sampler2D uAtlas;
out vec4 finalColor;
#if DEPTH
uniform sampler2D uDepths;
in vec2 vPixel;
flat in float vDepth;
#endif

void main() {
  finalColor = texelFetch(uAtlas, ivec2(vCut.xy + clamp(floor(vPoint), vec2(0.0), vCut.zw - 1.0)), 0) * vTint;
#if DEPTH == 1
  if (finalColor.a < 0.5) discard;
  finalColor = vec4(floor(vDepth / 256.0) / 255.0, mod(vDepth, 256.0) / 255.0, 0.0, 1.0);
#elif DEPTH == 2
  vec2 depth = floor(255.0 * texelFetch(uDepths, ivec2(vPixel), 0).rg + 0.5);
  if (256.0 * depth.x + depth.y > vDepth) discard;
#endif
}`;

/** What quads do about an `Occlusion`: nothing, write their depths to it, or hide behind it. The shaders' `DEPTH`. */
const DEPTH_MODES = ['ignore', 'write', 'test'] as const;
type DepthMode = (typeof DEPTH_MODES)[number];

const CORNERS = [0, 1, 2, 2, 1, 3];

/** The most quads in one batch. Their records then fit a texture 8,192 rows high. */
export const MAX_QUADS = 3_000_000;

/**
 * One draw call of quads from an atlas. A quad's record is where the frame's x and y axes point (two numbers each),
 * where its origin lies (two), `256 * frame + opacity` with opacity up to 255, and its tint. Quads that write
 * depths have the depth in place of the tint, and those that test them are as deep as their origin's y.
 */
export class Quads {
  readonly mesh: Mesh<Geometry, Shader>;
  readonly #records = new DataTexture();
  readonly #atlas: Atlas;
  #indices = new Uint32Array(0);

  constructor(atlas: Atlas) {
    this.#atlas = atlas;
    const geometry = new Geometry({
      attributes: { aPosition: { buffer: new Float32Array(2), format: 'float32x2' } },
      indexBuffer: new Uint32Array(1),
    });
    this.mesh = new Mesh({ geometry, shader: this.#shaderFor('ignore'), visible: false, eventMode: 'none' });
  }

  /** From now on it writes its depths to `occlusion`, or hides behind it, or without one does neither. */
  useDepth(mode: 'write' | 'test', occlusion: Occlusion | undefined): void {
    this.mesh.shader?.destroy();
    this.mesh.shader = this.#shaderFor(occlusion ? mode : 'ignore', occlusion);
  }

  /** Returns room for the records of `count` quads, with those written so far. */
  reserve(count: number): Float32Array {
    this.#records.resize(count);
    return this.#records.values;
  }

  /** Draws the first `count` records from now on. */
  commit(count: number): void {
    this.mesh.visible = count > 0;
    if (count === 0) return;
    if (6 * count > this.#indices.length) this.#growGeometry(this.#records.capacity);
    this.#setIndexCount(6 * count);
    this.#records.source.update();
  }

  destroy(): void {
    const { geometry, shader } = this.mesh;
    this.mesh.destroy();
    geometry.destroy(true);
    shader?.destroy();
    this.#records.source.destroy();
  }

  #shaderFor(mode: DepthMode, occlusion?: Occlusion): Shader {
    const head = `#version 300 es\n#define DEPTH ${DEPTH_MODES.indexOf(mode)}`;
    const { frames, source } = this.#atlas;
    const sources = { vertex: head + vertex, fragment: head + fragment };
    return new Shader({
      glProgram: PIXI.GlProgram.from({ name: 'foecraft-quads', ...sources, preferredFragmentPrecision: 'highp' }),
      resources: {
        ...{ uQuads: this.#records.source, uFrames: frames.source, uAtlas: source },
        ...(occlusion && { view: occlusion.uniforms }),
        ...(mode === 'test' && { uDepths: occlusion!.texture.source }),
      },
    });
  }

  #setIndexCount(count: number): void {
    const { geometry } = this.mesh;
    if (geometry.indexCount !== undefined) geometry.indexCount = count;
    // PixiJS before 8.21 has no `indexCount`, and always draws the whole index buffer.
    else if (geometry.indexBuffer.data.length !== count) geometry.indexBuffer.data = this.#indices.subarray(0, count);
  }

  #growGeometry(capacity: number): void {
    const vertices = new Float32Array(8 * capacity);
    const indices = new Uint32Array(6 * capacity);
    for (let quad = 0; quad < capacity; quad++) {
      for (let i = 0; i < 6; i++) {
        const corner = 4 * quad + CORNERS[i]!;
        indices[6 * quad + i] = corner;
        vertices[2 * corner] = quad;
        vertices[2 * corner + 1] = CORNERS[i]!;
      }
    }
    this.mesh.geometry.getBuffer('aPosition').data = vertices;
    this.mesh.geometry.indexBuffer.data = indices;
    this.#indices = indices;
  }
}
