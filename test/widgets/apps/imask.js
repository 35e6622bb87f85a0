import IMask from 'imask';
import { add, put } from './shared/app';

function field(name, options) {
  const mask = IMask(add(`<label>${name} <input></label>`).firstElementChild, options);
  mask.on('accept', () => put(name, mask.unmaskedValue));
}
field('Phone', { mask: '+1 (000) 000-0000', lazy: false });
field('Price', { mask: Number, thousandsSeparator: ',', radix: '.' });
