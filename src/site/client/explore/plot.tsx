import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { CanvasChart } from '../../../charts/chart.ts';
import type { Theme } from '../../../charts/palette.ts';
import { type Drawn, draw, heightOf } from './canvas.ts';
import type { View } from './exploration.ts';
import { nearestTarget, type Target, targetAfter, targetsOf } from './targets.ts';

const GAP = 14;

/** A plot up to this tall is seen whole, with a tooltip under it. */
const SHORT_PLOT = 360;

/** Puts a tooltip beside its target if there is room, and never past the plot's sides. */
function place(tip: HTMLElement, { x, y }: Target): void {
  const { offsetWidth: width, offsetHeight: height } = tip;
  const { clientWidth = 0, clientHeight = 0 } = tip.offsetParent ?? {};
  const beside = [x + GAP, x - GAP - width].find((left) => left >= 0 && left + width <= clientWidth);
  const left = beside ?? Math.max(0, Math.min(x - width / 2, clientWidth - width));
  const isUnder = y + GAP + height <= clientHeight || y < height + GAP;
  const near = isUnder ? y + GAP : y - GAP - height;
  // On a phone it would cover most of the plot.
  const top = beside === undefined && clientHeight <= SHORT_PLOT ? clientHeight + GAP / 2 : near;
  tip.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
}

function Tooltip({ target, about }: { target: Target; about: View['about'] }): VNode {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (box.current) place(box.current, target);
  }, [target]);
  const { title, lines, datum } = target.tip;
  const [value, ...details] = lines;
  const point = datum && about(datum);
  return (
    <>
      <span class="explore-ring" style={{ left: `${target.x}px`, top: `${target.y}px` }} />
      <div class="explore-tip" ref={box}>
        <p>{point?.title ?? title}</p>
        <p class="explore-value">{value}</p>
        {details.map((line) => (
          <p class="explore-detail">{line}</p>
        ))}
        {point?.standing && <p class="explore-standing">{point.standing}</p>}
      </div>
    </>
  );
}

/** A chart on a canvas, with a tooltip for the pointer, a finger or the arrow keys. */
export function Plot({ chart, theme, about }: { chart: CanvasChart; theme: Theme; about: View['about'] }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawn = useRef<{ instance: Drawn; rows?: Target[][] } | null>(null);
  const [target, setTarget] = useState<Target | undefined>(undefined);
  const description = useId();

  useLayoutEffect(() => {
    if (!canvas.current) return;
    const forget = (): void => {
      delete drawn.current?.rows;
      setTarget(undefined);
    };
    const instance = draw(canvas.current, chart, theme, { plugins: { legend: { display: false } }, onResize: forget });
    drawn.current = { instance };
    forget();
    return () => instance.destroy();
  }, [chart, theme]);

  function rows(): Target[][] {
    if (!drawn.current) return [];
    drawn.current.rows ??= targetsOf(chart, drawn.current.instance);
    return drawn.current.rows;
  }
  const point = ({ offsetX, offsetY }: PointerEvent): void => setTarget(nearestTarget(chart, rows(), offsetX, offsetY));
  function move(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const next = targetAfter(rows(), target, event.key);
    if (!next && !(target && event.key === 'Escape')) return;
    event.preventDefault();
    setTarget(next);
    requestAnimationFrame(() =>
      canvas.current?.parentElement?.querySelector('.explore-ring')?.scrollIntoView({ block: 'nearest' }),
    );
  }

  return (
    <div
      class="explore-plot"
      style={{ height: `${heightOf(chart)}px` }}
      role="application"
      aria-roledescription="chart"
      aria-label={`${chart.title}. The arrow keys move between its points.`}
      aria-describedby={description}
      tabindex={0}
      onKeyDown={move}
      onFocus={({ currentTarget }) => currentTarget.matches(':focus-visible') && setTarget(target ?? rows()[0]?.[0])}
      onBlur={() => setTarget(undefined)}
      onPointerDown={point}
      onPointerMove={point}
      // A finger leaves as soon as it is lifted.
      onPointerLeave={({ pointerType }) => pointerType === 'mouse' && setTarget(undefined)}
      onPointerCancel={() => setTarget(undefined)}
    >
      <canvas ref={canvas} />
      <span id={description} hidden>
        {chart.description}
      </span>
      <div role="status">{target && <Tooltip target={target} about={about} />}</div>
    </div>
  );
}
