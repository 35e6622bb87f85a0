import { click, set } from '../steps';

export default {
  calendar: [click('textbox: Start'), click('generic: April 17, 2031'), { Start: '2031-04-17' }],
  typed: [set('textbox: End', '09.05.2031'), { End: '2031-05-09' }],
  'in the format of the field': [set('textbox: End', '2032-06-20'), { End: '2032-06-20' }],
};
