import 'flatpickr/dist/flatpickr.css';
import flatpickr from 'flatpickr';
import { add, dayOf, put } from './shared/app';

for (const [name, options] of Object.entries({ Start: {}, End: { allowInput: true, dateFormat: 'd.m.Y' } })) {
  const onChange = ([date]) => put(name, dayOf(date));
  flatpickr(add(`<input aria-label="${name}">`), { defaultDate: new Date(2031, 3, 1), onChange, ...options });
}
