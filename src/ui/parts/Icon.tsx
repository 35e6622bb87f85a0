/** Strokes on a grid of 16. */
const SHAPES = {
  alert: 'M8 2 14.5 13.5h-13zM8 6.5v3M8 11.5v.01',
  check: 'M3 8.5 6.5 12 13 4.5',
  copy: 'M5.5 5.5h8v8h-8zM10.5 3v-.5h-8v8H3',
  cross: 'M4 4l8 8M12 4l-8 8',
  download: 'M8 2.5v8M4.5 7 8 10.5 11.5 7M3 13.5h10',
  eye: 'M1.5 8C3 5 5.3 3.5 8 3.5S13 5 14.5 8C13 11 10.7 12.5 8 12.5S3 11 1.5 8zM8 6.25a1.75 1.75 0 1 0 .01 0',
  info: 'M8 1.75a6.25 6.25 0 1 0 .01 0M8 7.5V11M8 5v.01',
  link: 'M6 2v3M10 2v3M4 5h8v2.5a4 4 0 0 1-8 0zM8 11.5V14',
  list: 'M6 4h7.5M6 8h7.5M6 12h7.5M2.75 4h.01M2.75 8h.01M2.75 12h.01',
  minus: 'M4 8h8',
  next: 'M6 3.5 10.5 8 6 12.5',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  person: 'M8 2.25a2.75 2.75 0 1 0 .01 0M2.75 13.75a5.6 5.6 0 0 1 10.5 0',
  play: 'M5 3v10l8-5z',
  previous: 'M10 3.5 5.5 8l4.5 4.5',
  settings: 'M2 4.5h6M12 4.5h2M10 2.5a2 2 0 1 0 .01 0M2 11.5h2M8 11.5h6M6 9.5a2 2 0 1 0 .01 0',
  shield: 'M8 1.75 13.25 3.5v4c0 3-2 5.5-5.25 6.75C4.75 13 2.75 10.5 2.75 7.5v-4z',
  site: 'M8 1.75a6.25 6.25 0 1 0 .01 0M2 8h12M8 1.75c-3.3 3.5-3.3 9 0 12.5 3.3-3.5 3.3-9 0-12.5',
  spinner: 'M8 2.5A5.5 5.5 0 1 1 2.5 8',
  stop: 'M4 4h8v8H4z',
};

export type IconName = keyof typeof SHAPES;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={SHAPES[name]} />
    </svg>
  );
}
