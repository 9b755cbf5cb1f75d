import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PALETTE, THEMES } from '../../src/charts/palette.ts';
import { fileStyle } from '../../src/charts/svg/file-style.ts';
import { WIDTHS } from '../../src/charts/svg/render.ts';
import { FONT_SIZE } from '../../src/charts/svg/text.ts';
import { markerOf } from '../../src/charts/symbols.ts';
import { times } from './examples.ts';

const css = readFileSync(new URL('../../src/site/styles/chart.css', import.meta.url), 'utf8');

const dotProduct = (a: number[], b: number[]): number => a.reduce((sum, value, i) => sum + value * (b[i] ?? 0), 0);
const linear = (hex: string): number[] =>
  [1, 3, 5]
    .map((i) => Number.parseInt(hex.slice(i, i + 2), 16) / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
const LUMINANCE = [0.2126, 0.7152, 0.0722];

function contrast(a: string, b: string): number {
  const both = [a, b].map((hex) => dotProduct(linear(hex), LUMINANCE) + 0.05);
  return Math.max(...both) / Math.min(...both);
}

// Machado, Oliveira and Fernandes (2009), at full severity.
const VISIONS = {
  protanopia: [
    [0.152286, 1.052583, -0.204868],
    [0.114503, 0.786281, 0.099216],
    [-0.003882, -0.048116, 1.051998],
  ],
  deuteranopia: [
    [0.367322, 0.860646, -0.227968],
    [0.280085, 0.672501, 0.047413],
    [-0.01182, 0.04294, 0.968881],
  ],
  tritanopia: [
    [1.255528, -0.076749, -0.178779],
    [-0.078411, 0.930809, 0.147602],
    [0.004733, 0.691367, 0.3039],
  ],
};

function lab(hex: string, vision: number[][]): number[] {
  const seen = vision.map((row) => Math.min(1, Math.max(0, dotProduct(row, linear(hex)))));
  const [x = 0, y = 0, z = 0] = [[0.4339, 0.3762, 0.1899], LUMINANCE, [0.0177, 0.1095, 0.8728]]
    .map((row) => dotProduct(row, seen))
    .map((t) => (t > 0.008856 ? Math.cbrt(t) : 7.787 * t + 16 / 116));
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

test.each(Object.entries(THEMES))('%s: colours and text meet WCAG contrast', (_, { palette, surface, muted }) => {
  expect(palette.filter((index) => contrast(index, surface) < 3)).toEqual([]);
  expect(contrast(muted, surface)).toBeGreaterThan(4.5);
});

test.each(Object.entries(VISIONS))('any two colours stay apart with %s', (_, vision) => {
  for (const palette of Object.values(PALETTE)) {
    const seen = palette.map((index) => lab(index, vision));
    const distances = seen.flatMap((a, i) =>
      seen.slice(i + 1).map((b) => Math.hypot(...a.map((v, k) => v - (b[k] ?? 0)))),
    );
    expect(Math.min(...distances)).toBeGreaterThan(15);
  }
});

test('twelve series have twelve markers', () => {
  expect(new Set(times(12, (index) => JSON.stringify(markerOf(index)))).size).toBe(12);
});

test('the style sheet agrees with the code', () => {
  for (const [index, light] of PALETTE.light.entries())
    expect(css).toContain(`--ph-tone-${index}: light-dark(${light}, ${PALETTE.dark[index]});`);
  expect(css).toContain(`(min-width: ${WIDTHS.wide}px)`);
  expect(css).toContain(`font-size: ${FONT_SIZE}px`);
  const classesIn = (sheet: string) => new Set(sheet.match(/\.ph-(c-\w+|t\d)/g));
  expect(classesIn(fileStyle())).toEqual(new Set([...classesIn(css), '.ph-c-file', '.ph-c-card']));
});
