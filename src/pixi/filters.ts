import * as PIXI from 'pixi.js';
import { Filter, type UniformData } from 'pixi.js';
import { checkInteger, checkKeys, checkNumber, FoecraftError } from '../core/math/index.ts';
import { checkPixiVersion } from './version.ts';

const MAX_COLORS = 64;

/** `body` changes `color`, and may read `pixel`, the place in the frame. */
function shaderOf(
  name: string,
  uniforms: Record<string, UniformData>,
  declarations: string,
  body: string,
): ConstructorParameters<typeof Filter>[0] {
  checkPixiVersion();
  const fragment = `
    in vec2 vTextureCoord;
    out vec4 finalColor;
    uniform sampler2D uTexture;
    uniform vec4 uInputSize;
    uniform vec4 uOutputFrame;
    ${declarations}
    void main() {
      vec4 color = texture(uTexture, vTextureCoord);
      vec2 pixel = vTextureCoord * uInputSize.xy;
      ${body}
      finalColor = color;
    }`;
  const glProgram = PIXI.GlProgram.from({
    name,
    vertex: PIXI.defaultFilterVert,
    fragment,
    preferredFragmentPrecision: 'highp',
  });
  return { glProgram, resources: { settings: uniforms }, resolution: 'inherit' };
}

function channelsOf(what: string, color: number): number[] {
  checkInteger(what, color, 0, 0xffffff);
  return [16, 8, 0].map((shift) => ((color >> shift) & 255) / 255);
}

/** A filter whose effect can be faded. */
export class FadingFilter extends Filter {
  /** From 0, for no effect, to 1. */
  get strength(): number {
    return this.resources.settings.uniforms.uStrength;
  }

  set strength(strength: number) {
    this.resources.settings.uniforms.uStrength = checkNumber("A filter's strength", strength, 0, 1);
  }
}

/** Darkens every other row of pixels. `strength` is 0.25 by default. */
export class ScanlineFilter extends FadingFilter {
  constructor(options: { strength?: number } = {}) {
    checkKeys('The options of ScanlineFilter', options, ['strength']);
    const body = 'color.rgb *= 1.0 - uStrength * mod(floor(pixel.y), 2.0);';
    super(shaderOf('foecraft-scanlines', { uStrength: { value: 0, type: 'f32' } }, 'uniform float uStrength;', body));
    this.strength = options.strength ?? 0.25;
  }
}

/** Washes the frame with a colour, by default red, most at its edges. `strength` is 0.5 by default. */
export class AlarmFilter extends FadingFilter {
  constructor(options: { color?: number; strength?: number } = {}) {
    checkKeys('The options of AlarmFilter', options, ['color', 'strength']);
    const wash = channelsOf("The alarm's color", options.color ?? 0xff2020);
    const body = `
      vec2 outward = 2.0 * pixel / uOutputFrame.zw - 1.0;
      color.rgb = mix(color.rgb, uWash * color.a, uStrength * (0.15 + 0.3 * dot(outward, outward)));`;
    const uniforms = { uStrength: { value: 0, type: 'f32' }, uWash: { value: wash, type: 'vec3<f32>' } } as const;
    super(shaderOf('foecraft-alarm', uniforms, 'uniform float uStrength; uniform vec3 uWash;', body));
    this.strength = options.strength ?? 0.5;
  }
}

/** Replaces every colour by the nearest of up to 64, each as 0xRRGGBB. `strength` is 1 by default. */
export class PaletteFilter extends FadingFilter {
  constructor(options: { colors: readonly number[]; strength?: number }) {
    checkKeys('The options of PaletteFilter', options, ['colors', 'strength']);
    const { colors } = options;
    if (!Array.isArray(colors) || colors.length < 1 || colors.length > MAX_COLORS) {
      throw new FoecraftError(
        `A palette's "colors" must be a list of 1 to ${MAX_COLORS}, such as [0x000000, 0xffffff].`,
      );
    }
    const entries = colors.map((color) => channelsOf("A palette's color", color).map((c) => c.toFixed(6)));
    const declarations = `
      uniform float uStrength;
      vec4 nearer(vec4 best, vec3 color, vec3 entry) {
        float gap = dot((color - entry) * (color - entry), vec3(0.3, 0.59, 0.11));
        return gap < best.w ? vec4(entry, gap) : best;
      }`;
    const body = `
      vec4 best = vec4(2.0);
      ${entries.map((entry) => `best = nearer(best, color.rgb, vec3(${entry.join()}));`).join('\n')}
      color.rgb = mix(color.rgb, best.rgb * color.a, uStrength);`;
    super(shaderOf('foecraft-palette', { uStrength: { value: 0, type: 'f32' } }, declarations, body));
    this.strength = options.strength ?? 1;
  }
}
