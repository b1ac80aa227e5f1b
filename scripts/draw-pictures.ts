// Draws the docs' SVG pictures with the command line itself.
import { runProgram } from '../src/cli/program.ts';

const PICTURES = {
  courtyard: 'run scenes/courtyard.json --ticks 620',
  'check-stealth': 'check scenes/stealth.tmj',
  crypt: 'run scenes/crypt.json --ticks 330',
  ring: 'run scenes/ring.json --ticks 400',
  doorway: 'run scenes/doorway.json --ticks 420',
  cave: 'run scenes/cave.json --ticks 330',
  horde: 'run scenes/horde.json --ticks 330',
};

for (const [name, command] of Object.entries(PICTURES)) {
  await runProgram(['node', 'foecraft', ...command.split(' '), '--svg', `docs/images/${name}.svg`]);
}
