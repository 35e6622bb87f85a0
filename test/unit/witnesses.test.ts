import { expect, test } from 'vitest';
import { Frame } from '../../src/runtime/tab/frame';
import { Tab } from '../../src/runtime/tab/tab';
import { Witnesses } from '../../src/runtime/verification/witnesses';

const PLACE = { access: 'allowed', origin: 'https://garden.example' };

test.for([
  ['the page began it', { hasSetOut: true }, {}, true],
  ['the page began it on the press', { hasSetOut: true, isCutShort: true }, {}, true],
  ['it came before the click was whole', { hasSetOut: false, isCutShort: true }, {}, false],
  ['the person reloaded', { hasSetOut: false }, { isSummoned: true }, false],
])('whether a page load is evidence if %s', ([, report, how, isEvidence]) => {
  const tab = new Tab(1, {}, PLACE);
  const frame = new Frame(
    'top',
    true,
    { frames: [], route: { url: PLACE.origin, title: '' } },
    () => {},
    async () => {},
  );
  tab.attach(frame);
  const witnesses = new Witnesses(tab, { id: 'watch', signals: [] });
  witnesses.actor = frame;
  witnesses.reports.set(frame, { touched: true, ...report });
  tab.detach(frame);
  tab.arrive({ ...PLACE, ...how });
  expect(witnesses.hasEvidence).toBe(isEvidence);
});
