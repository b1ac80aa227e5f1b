// Runs the example that the page's query names, and gives its exports to the test.
const examples = {
  excalibur: () => import('../../examples/excalibur/main.ts'),
  kaplay: () => import('../../examples/kaplay/main.ts'),
};
document.body.innerHTML = '<div><canvas id="game"></canvas></div><p id="status"></p>';
globalThis.example = await examples[location.search.slice(1)]();
