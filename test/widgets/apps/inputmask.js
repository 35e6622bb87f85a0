import Inputmask from 'inputmask';
import { add, put } from './shared/app';

function field(name, options) {
  const input = add(`<label>${name} <input></label>`).firstElementChild;
  (Inputmask.default ?? Inputmask)(options).mask(input);
  input.addEventListener('input', () => put(name, input.inputmask.unmaskedvalue()));
}
field('Phone', { mask: '(999) 999-9999' });
field('Price', { alias: 'currency', prefix: '$ ' });
field('Born', { alias: 'datetime', inputFormat: 'dd/MM/yyyy', outputFormat: 'yyyy-MM-dd', placeholder: 'dd/mm/yyyy' });
