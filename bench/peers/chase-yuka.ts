import { EntityManager, SeekBehavior, Vector3, Vehicle } from 'yuka';
import { type Chase, DT, type Layout, SPEED } from '../chase/layout.ts';

/** Vehicles that seek, with orientation and neighbourhoods off, and a mass that makes them turn at once. */
export function yukaChase(layout: Layout): Chase {
  const manager = new EntityManager();
  const players = layout.players.map(({ x, y }) => new Vector3(x, 0, y));
  const chasers = layout.chasers.map(({ x, y }) => {
    const vehicle = Object.assign(new Vehicle(), {
      maxSpeed: SPEED,
      maxForce: Infinity,
      mass: DT,
      updateOrientation: false,
    });
    const seek = new SeekBehavior();
    vehicle.position.set(x, 0, y);
    vehicle.steering.add(seek);
    manager.add(vehicle);
    return { vehicle, seek };
  });
  return {
    tick() {
      for (const { vehicle, seek } of chasers) {
        let best = Infinity;
        for (const player of players) {
          const squared = vehicle.position.squaredDistanceTo(player);
          if (squared < best) seek.target = player;
          if (squared < best) best = squared;
        }
      }
      manager.update(DT);
    },
    position: (i) => ({ x: chasers[i]!.vehicle.position.x, y: chasers[i]!.vehicle.position.z }),
  };
}
