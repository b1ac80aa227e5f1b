/** Every colour of the art, by the letter that stands for it in a grid. A dot is transparent. */
export const palette: Readonly<Record<string, number>> = {
  k: 0x14101e, // ink
  n: 0x262038, // night
  d: 0x38324f, // dusk
  s: 0x474264, // slate
  t: 0x69658a, // stone
  l: 0x9492b4, // light stone
  p: 0xcbcadf, // pale
  w: 0xf7f4ec, // white
  m: 0x6e2140, // maroon
  r: 0xd43d4c, // red
  o: 0xf0853c, // orange
  y: 0xffd65e, // yellow
  u: 0x462c30, // umber
  b: 0x734836, // brown
  a: 0xb07843, // tan
  f: 0xf4c096, // skin
  e: 0x1d4a3e, // evergreen
  g: 0x368a50, // green
  i: 0x8cce5c, // lime
  v: 0x22407c, // navy
  c: 0x327ccc, // blue
  q: 0x6cd6ea, // aqua
  x: 0x6c389c, // purple
  z: 0xcc6cd0, // orchid
};
