import { expect, test } from 'vitest';
import { readText, repository } from '../support/hub.ts';
import { score } from './hub.ts';

test.each(['development.txt', 'development-more.txt', 'held-out.txt'])(
  'of %s, nine in ten false lines are caught, and at most one in fifty true ones is doubted',
  (file) => {
    const { holding, truths, lies, doubted, missed } = score(file);
    expect(holding).toBe(truths + lies);
    expect(missed.length).toBeLessThanOrEqual(0.1 * lies);
    expect(doubted.length).toBeLessThanOrEqual(0.02 * truths);
    expect(readText(repository, 'docs/reference/words.md')).toContain(
      `\`${file}\` | ${lies - missed.length} of ${lies} | ${doubted.length} of ${truths} |`,
    );
  },
);
