// The medians as bars on a logarithmic scale. It has a ground of its own, so that it reads on light and dark pages.
import { inMs } from './timing.js';

const COLOURS = ['#1d4ed8', '#64748b', '#cbd5e1'];
const WIDTH = 760;
const [LEFT, RIGHT, TOP] = [250, 700, 44];
const [BAR, GAP] = [16, 14];

const text = (x, y, words, anchor = 'start') =>
  `<text x="${x.toFixed(1)}" y="${y}" text-anchor="${anchor}">${words}</text>`;
const bar = (x, y, width, at) =>
  `<rect x="${x}" y="${y}" width="${width.toFixed(1)}" height="${BAR - 3}" fill="${COLOURS[at]}"/>`;

/** `jobs` each have a `name` and `medians`, in the order of `toolNames`. */
export function chartOf(toolNames, jobs) {
  const decades = Math.ceil(Math.log10(Math.max(...jobs.flatMap(({ medians }) => medians).filter(Boolean))));
  const xOf = (ms) => LEFT + ((RIGHT - LEFT) * Math.log10(Math.max(1, ms))) / decades;
  const step = toolNames.length * BAR + GAP;
  const bottom = TOP + jobs.length * step;
  const legend = toolNames.map((name, at) => bar(LEFT + at * 150, 14, 13, at) + text(LEFT + at * 150 + 19, 25, name));
  const grid = Array.from({ length: decades + 1 }, (_, power) => {
    const x = xOf(10 ** power);
    const line = `<path d="M${x.toFixed(1)} ${TOP - 6}V${bottom - 6}" stroke="#e2e8f0"/>`;
    return line + text(x, bottom + 10, `${inMs(10 ** power)} ms`, 'middle');
  });
  const groups = jobs.flatMap(({ name, medians }, row) => [
    text(LEFT - 10, TOP + row * step + (medians.length * BAR) / 2 + 3, name, 'end'),
    ...medians.map((ms, at) => {
      const y = TOP + row * step + at * BAR;
      if (!ms) return text(LEFT + 5, y + 11, 'cannot');
      return bar(LEFT, y, xOf(ms) - LEFT, at) + text(xOf(ms) + 5, y + 11, inMs(ms));
    }),
  ]);
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 24}" role="img" font-family="system-ui, sans-serif" font-size="12" fill="#0f172a">
<title>Median time of each job in milliseconds, on a logarithmic scale</title>
<rect width="100%" height="100%" rx="8" fill="#fff"/>
${[...legend, ...grid, ...groups].join('\n')}
</svg>
`;
}
