// A player of the dungeon, who acts through world.setInput alone.
import {
  createPathfinder,
  currentAttack,
  type Entity,
  Health,
  inTelegraph,
  lengthOf,
  type Point,
  Projectile,
  sweepBox,
  type Telegraph,
  Transform,
  telegraphsOf,
  Velocity,
  type World,
} from 'foecraft';
import { touches } from '../../apps/playground/games/contact.ts';
import { Button, foesIn, HEALTH, Pickup, Quest, Room } from '../../apps/playground/games/dungeon/rules.ts';
import { roundOf } from '../../apps/playground/games/round.ts';
import { toward } from './bots.ts';

/** Ticks from a telegraph's first showing until the bot sees it: a person's reaction time. */
const REACTION = 15;
const WAYS = Array.from({ length: 8 }, (_, i) => ({ x: Math.cos((i * Math.PI) / 4), y: Math.sin((i * Math.PI) / 4) }));

const apart = (a: Point, b: Point): number => lengthOf(a.x - b.x, a.y - b.y);
const along = (from: Point, way: Point, length: number): Point => ({
  x: from.x + way.x * length,
  y: from.y + way.y * length,
});

/** The strip that a projectile will cross in the next moments, as a telegraph. */
function pathOf(world: World, projectile: Entity): Telegraph {
  const { x, y, headingX, headingY } = world.get(projectile, Transform);
  const velocity = world.get(projectile, Velocity);
  const length = 0.35 * lengthOf(velocity.x, velocity.y);
  return { shape: 'box', x, y, heading: { x: headingX, y: headingY }, length, width: 6, secondsLeft: 0.2 } as Telegraph;
}

/** Fights its way through the rooms in order. If it `heeds`, it also keeps out of telegraphs and from before projectiles. */
export function adventurer(world: World, heeds: boolean, buttons = Button.Sword | Button.Roll): () => void {
  const finder = createPathfinder(world.level.frozen());
  const at = (entity: Entity): Point => world.transform(entity).getPosition();
  let shownSince = new Map<string, number>();

  function dangers(): Telegraph[] {
    const hostile = telegraphsOf(world).filter(({ team }) => team !== 0);
    const keyOf = ({ entity, attack }: Telegraph): string => `${entity} ${attack}`;
    shownSince = new Map(hostile.map((each) => [keyOf(each), shownSince.get(keyOf(each)) ?? world.tick]));
    const seen = hostile.filter((each) => world.tick - shownSince.get(keyOf(each))! >= REACTION);
    return [...seen, ...world.query(Projectile).map((projectile) => pathOf(world, projectile))];
  }

  function fight(hero: Entity, room: Entity): Point & { buttons?: number } {
    const me = at(hero);
    const [foe] = foesIn(world, room).sort((a, b) => apart(at(a), me) - apart(at(b), me));
    if (!foe) {
      const hurt = world.get(hero, Health).current < HEALTH;
      const loot = world.query(Pickup).find((pickup) => hurt && touches(world, pickup, room));
      const next = world.query(Room).find((place) => !world.get(place, Room).visited);
      return toward(world, finder, hero, at(loot ?? next ?? hero));
    }
    const { x, y, headingX, headingY } = world.get(foe, Transform);
    const distance = apart({ x, y }, me) || 1;
    const to = { x: (x - me.x) / distance, y: (y - me.y) / distance };
    // A shield is passed by going round it.
    const shielded = world.kindOf(foe) === 'knight' && to.x * headingX + to.y * headingY < -0.2;
    if (shielded && distance < 24) return { x: to.x * 0.5 - to.y, y: to.y * 0.5 + to.x };
    if (distance < 28) return { x: 0.05 * to.x, y: 0.05 * to.y, buttons: Button.Sword };
    return toward(world, finder, hero, { x, y });
  }

  function dodge(hero: Entity, wanted: Point & { buttons?: number }): Point & { buttons?: number } {
    const me = at(hero);
    const all = dangers();
    const over = (point: Point): Telegraph[] => all.filter((danger) => inTelegraph(danger, point, [15, 15]));
    const here = over(me);
    if (here.length === 0) return over(along(me, wanted, 4)).length > 0 ? { x: 0, y: 0 } : wanted;
    const exits = WAYS.map((way) => {
      const free = sweepBox(world, me, along(me, way, 80), { size: [12, 12] })?.distance ?? 80;
      let length = 4;
      while (length <= free && over(along(me, way, length)).length > 0) length += 4;
      return { way, length: length > free ? 200 - free : length };
    });
    const { way, length } = exits.sort((a, b) => a.length - b.length)[0]!;
    const soonest = Math.min(...here.map(({ secondsLeft }) => secondsLeft));
    const speed = currentAttack(world, hero) ? 35 : 85;
    return { ...way, buttons: soonest <= 0.2 && length > speed * soonest ? Button.Roll : 0 };
  }

  return () => {
    const { hero, room } = world.get(roundOf(world), Quest);
    if (!world.isAlive(hero) || room === 0) return;
    const wanted = fight(hero, room);
    const input = heeds ? dodge(hero, wanted) : wanted;
    world.setInput(hero, { ...input, buttons: (input.buttons ?? 0) & buttons });
  };
}
