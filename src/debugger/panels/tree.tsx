import type { JSX } from 'preact';
import type { ConditionReport, NodeReport } from '../../modules/brains/index.ts';
import { brief } from './parts.tsx';

function Verdict({ condition }: { condition: ConditionReport }): JSX.Element {
  return <small class={condition.holds ? 'yes' : 'no'}>{String(condition.holds)}</small>;
}

function labelOf({ type, name, condition }: NodeReport): string {
  return type === 'when' && name === type ? `when ${condition?.name}` : name;
}

/**
 * A node of a brain. A running one is unfolded, with the ways out of a state; the others unfold on a click,
 * so that what matters now fits the panel.
 */
export function Tree({ node }: { node: NodeReport }): JSX.Element {
  const { status, score, secondsLeft, condition, transitions = [], children, state } = node;
  const running = status === 'running';
  const numbers = Object.entries(state).map(
    ([key, value]) => `${key}: ${typeof value === 'number' ? brief(value) : value}`,
  );
  const row = (
    <span class={`row node ${status}`} title={[`${node.type}, ${status}`, ...numbers].join('\n')}>
      <i />
      <span class="grow cut">{labelOf(node)}</span>
      {secondsLeft !== undefined && <small>{secondsLeft.toFixed(1)} s</small>}
      {score !== undefined && <small>score {brief(score)}</small>}
      {condition && <Verdict condition={condition} />}
    </span>
  );
  if (children.length === 0) return row;
  return (
    <details key={running} open={running}>
      <summary>{row}</summary>
      <ul>
        {children.map((child) => (
          <li key={child.path}>
            <Tree node={child} />
          </li>
        ))}
        {transitions.map((way) => (
          <li key={`${way.to} ${way.condition.name}`} class="row node" title={way.condition.name}>
            <span class="grow cut">
              → {way.to} <small>if {way.condition.name}</small>
            </span>
            <Verdict condition={way.condition} />
          </li>
        ))}
      </ul>
    </details>
  );
}
