import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { LevelFile } from '../files/level-file.ts';
import { ABSENT } from '../files/server.ts';
import type { Editor } from '../state/editor.ts';
import { Button } from './button.tsx';

export function Banner({ file }: { file: LevelFile }): JSX.Element | null {
  const notice = file.notice.value;
  if (!notice) return null;
  const dismiss = <Button icon="close" label="Dismiss" onClick={() => file.dismiss()} />;
  if (notice.type === 'restored') {
    return (
      <div class="banner calm" role="status">
        <span>Your unsaved work is back.</span>
        <Button look="solid" onClick={() => file.revert()}>
          Discard it
        </Button>
        {dismiss}
      </div>
    );
  }
  if (notice.type === 'abandoned') {
    const { draft } = notice;
    return (
      <div class="banner calm" role="status">
        <span>
          A closed tab left other unsaved work{draft.time && `, from ${new Date(draft.time).toLocaleString()}`}.
        </span>
        <Button look="solid" tip="Undo brings this version back" onClick={() => file.restore(draft)}>
          Open it
        </Button>
        <Button look="solid" onClick={() => file.discard(draft)}>
          Discard it
        </Button>
        {dismiss}
      </div>
    );
  }
  if (notice.type === 'converted') {
    const { original } = notice;
    return (
      <div class={original.newer ? 'banner' : 'banner calm'} role="status">
        <span>
          This is {file.name}, where your edits to {original.name} are saved.
          {original.newer && ` ${original.name} has changed since.`}
        </span>
        <Button look="solid" tip="Undo brings this version back" onClick={() => file.convertAgain(original)}>
          Start again from {original.name}
        </Button>
        {dismiss}
      </div>
    );
  }
  if (notice.type !== 'conflict') {
    return (
      <div class="banner" role="alert">
        <span>{notice.type === 'failure' ? `That didn’t work. ${notice.text}` : notice.text}</span>
        <Button look="solid" onClick={() => file.download()}>
          Download my version
        </Button>
        {notice.type === 'failure' && dismiss}
      </div>
    );
  }
  const gone = notice.version === ABSENT;
  const status = file.status.value;
  const converted = status?.source !== undefined && status.source !== status.url;
  return (
    <div class="banner" role="alert">
      <span>
        {file.name}{' '}
        {gone ? 'is no longer on disk.' : converted ? 'exists already.' : 'has changed on disk since you began.'}
      </span>
      {!gone && !converted && (
        <Button look="solid" tip="Undo brings yours back" onClick={() => file.revert()}>
          Load from disk
        </Button>
      )}
      <Button look="solid" onClick={() => file.save(notice.version)}>
        {gone ? 'Save it again' : 'Overwrite with mine'}
      </Button>
      <Button look="solid" onClick={() => file.download()}>
        Download mine
      </Button>
      {dismiss}
    </div>
  );
}

export function Toast({ editor: { toast } }: { editor: Editor }): JSX.Element {
  const message = toast.value;
  useEffect(() => {
    const timer = setTimeout(() => (toast.value = undefined), 1500 + 60 * (message?.text.length ?? 0));
    return () => clearTimeout(timer);
  }, [message]);
  return <div role="status">{message && <p class="toast">{message.text}</p>}</div>;
}
