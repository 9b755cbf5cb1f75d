import type { VNode } from 'preact';
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { CanvasChart, Chart } from '../../../charts/chart.ts';
import { suitsCanvas } from '../../../charts/chartjs.ts';
import { namesIn } from '../../../charts/names.ts';
import { notesOf } from '../../../charts/notes.ts';
import type { Theme } from '../../../charts/palette.ts';
import { inlineChart } from '../../../charts/svg/render.ts';
import type { About } from './about.ts';
import { type Drawn, draw, heightOf } from './canvas.ts';
import { canvasTargets, nearestTarget, svgTargets, type Target, targetAfter } from './targets.ts';
import { useUniqueId } from './unique-id.ts';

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

function Tooltip({ target, about }: { target: Target; about: About }): VNode {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (box.current) place(box.current, target);
  }, [target]);
  const { title, lines, datum } = target.tip();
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

interface Props<Kind extends Chart = Chart> {
  chart: Kind;
  theme: Theme;
  about: About;
}

interface FrameProps extends Pick<Props, 'chart' | 'about'> {
  height?: number;
  /** Where the points are now. It is asked again once it changes, or the frame's width does. */
  find(frame: Element): Target[][];
  children: VNode;
}

/** Gives a drawing a tooltip for the pointer, a finger or the arrow keys. */
function Frame({ chart, about, height, find, children }: FrameProps): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const found = useRef<Target[][] | null>(null);
  const [target, setTarget] = useState<Target | undefined>(undefined);
  const description = useUniqueId();

  useLayoutEffect(() => {
    const forget = (): void => {
      found.current = null;
      setTarget(undefined);
    };
    // The observer's first call gives the width. Asking here would lay the page out before it is complete.
    let width: number | undefined;
    const sizes = new ResizeObserver(() => {
      if (width !== undefined && width !== frame.current?.clientWidth) forget();
      width = frame.current?.clientWidth;
    });
    if (frame.current) sizes.observe(frame.current);
    forget();
    return () => sizes.disconnect();
  }, [find]);

  function rows(): Target[][] {
    found.current ??= frame.current && find(frame.current);
    return found.current ?? [];
  }
  function point({ clientX, clientY }: PointerEvent): void {
    const { left = 0, top = 0 } = frame.current?.getBoundingClientRect() ?? {};
    setTarget(nearestTarget(rows(), clientX - left, clientY - top));
  }
  function move(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const next = targetAfter(rows(), target, event.key);
    if (!next && !(target && event.key === 'Escape')) return;
    event.preventDefault();
    setTarget(next);
    requestAnimationFrame(() => frame.current?.querySelector('.explore-ring')?.scrollIntoView({ block: 'nearest' }));
  }

  return (
    <div
      class="explore-plot"
      ref={frame}
      style={height === undefined ? undefined : { height: `${height}px` }}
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
      {children}
      <span id={description} hidden>
        {chart.description}
      </span>
      <div role="status">{target && <Tooltip target={target} about={about} />}</div>
    </div>
  );
}

function CanvasPlot({ chart, theme, about }: Props<CanvasChart>): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawn = useRef<Drawn | null>(null);
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const instance = draw(canvas.current, chart, theme);
    drawn.current = instance;
    return () => instance.destroy();
  }, [chart, theme]);
  const find = useCallback(() => (drawn.current ? canvasTargets(chart, drawn.current) : []), [chart]);
  const notes = [...notesOf(chart), chart.kind === 'stack' ? '' : namesIn([chart]).remark].filter(Boolean);
  return (
    <>
      <Frame chart={chart} about={about} height={heightOf(chart)} find={find}>
        <canvas ref={canvas} />
      </Frame>
      {notes.length > 0 && <p class="explore-note">{notes.join(' ')}</p>}
    </>
  );
}

function SvgPlot({ chart, about }: Props): VNode {
  const id = useUniqueId();
  const { html, find } = useMemo(() => {
    const { note, within } = svgTargets();
    return { html: inlineChart(chart, id, note), find: within };
  }, [chart, id]);
  return (
    <Frame chart={chart} about={about} find={find}>
      {/* The renderer escapes every text. */}
      <div dangerouslySetInnerHTML={{ __html: html }} />
    </Frame>
  );
}

/** A chart with its notes. Chart.js draws those that suit it, and the others are drawn as on the page. */
export const Plot = ({ chart, ...rest }: Props): VNode =>
  suitsCanvas(chart) ? <CanvasPlot chart={chart} {...rest} /> : <SvgPlot chart={chart} {...rest} />;
