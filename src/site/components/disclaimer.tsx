import type { ComponentChildren } from 'preact';
import { usePage } from '../context.ts';
import { Snippet } from './snippet.tsx';

export function Disclaimer(): ComponentChildren {
  const { disclaimer } = usePage().hub.config;
  return (
    disclaimer && (
      <div class="disclaimer" role="note" data-pagefind-ignore>
        <Snippet text={disclaimer} />
      </div>
    )
  );
}
