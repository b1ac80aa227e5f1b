// What each engine runs, bundled and minified: every bundled scene, on both kinds of kernel.
import { loadScene, worldFromScene } from 'foecraft/formats';

export async function hashScenes(files, ticks) {
  const fetch = async (url) => ({
    ok: url in files,
    arrayBuffer: async () => Uint8Array.from(files[url], (letter) => letter.charCodeAt(0)).buffer,
  });
  const results = {};
  for (const name of Object.keys(files).filter((path) => !path.includes('/'))) {
    const scene = await loadScene(name, { fetch, checkImages: false });
    for (const kernels of ['simd', 'scalar']) {
      const world = worldFromScene(scene, { kernels });
      for (let tick = 0; tick < ticks; tick++) world.step();
      results[name] = { ...results[name], [world.kernels]: world.hash() };
    }
  }
  return JSON.stringify(results);
}
