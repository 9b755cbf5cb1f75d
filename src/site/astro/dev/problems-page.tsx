import { renderToString } from 'preact-render-to-string';
import { type Diagnostic, formatDiagnostic, isError } from '../../../base/diagnostics.ts';
import { countOf } from '../../../base/text.ts';
import { reloader } from './reloader.ts';

const MAX_SHOWN = 200;

function Problems({ diagnostics }: { diagnostics: Diagnostic[] }) {
  return (
    <>
      {diagnostics.slice(0, MAX_SHOWN).map((diagnostic) => (
        <pre
          style={`white-space:pre-wrap;overflow-wrap:anywhere;margin:1em 0;padding:.25em 1em;font:14px/1.5 ui-monospace,monospace;border-left:4px solid ${isError(diagnostic) ? '#d33' : '#c80'}`}
        >
          {formatDiagnostic(diagnostic)}
        </pre>
      ))}
      {diagnostics.length > MAX_SHOWN && <p>The terminal lists the rest.</p>}
    </>
  );
}

function appendToBody(html: string, added: string): string {
  const end = html.lastIndexOf('</body>');
  return end < 0 ? `${html}${added}` : `${html.slice(0, end)}${added}${html.slice(end)}`;
}

/** Stands in for every page while the hub has errors. */
export function problemsPage(diagnostics: Diagnostic[], version: string): string {
  const errors = diagnostics.filter(isError);
  const title = `The hub has ${countOf(errors.length, 'error')}`;
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width" />
        <meta name="color-scheme" content="light dark" />
        <link rel="icon" href="data:," />
        <title>{title}</title>
      </head>
      <body style="max-width:60rem;margin:3rem auto;padding:0 1rem;font:16px/1.5 system-ui,sans-serif">
        <main>
          <h1>{title}</h1>
          <p>This page reloads when you save a file.</p>
          <Problems diagnostics={[...errors, ...diagnostics.filter((diagnostic) => !isError(diagnostic))]} />
        </main>
      </body>
    </html>
  );
  return appendToBody(`<!doctype html>${renderToString(page)}`, reloader(version, 'problems'));
}

/** A page that reloads itself on a change, with the hub's warnings folded into a corner. */
export function withDevTools(html: string, warnings: Diagnostic[], version: string): string {
  const corner = warnings.length > 0 && (
    <details style="position:fixed;z-index:99;right:1rem;bottom:1rem;max-width:min(48rem,90vw);max-height:60vh;overflow:auto;padding:.4rem .8rem;border:1px solid #c80;border-radius:6px;background:Canvas;color:CanvasText">
      <summary style="cursor:pointer">{countOf(warnings.length, 'warning')}</summary>
      <Problems diagnostics={warnings} />
    </details>
  );
  return appendToBody(html, `${corner ? renderToString(corner) : ''}${reloader(version, 'page')}`);
}
