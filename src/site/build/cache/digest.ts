import { hash } from 'node:crypto';

/** A short name for some content. */
export const digestOf = (content: string | Uint8Array): string => hash('sha256', content, 'base64url').slice(0, 22);

export const DIGEST_LENGTH = 22;

/** A text, or its digest if that is shorter. */
export const shortened = (text: string): string => (text.length > DIGEST_LENGTH + 1 ? `#${digestOf(text)}` : text);
