import { fails, set, type } from '../steps';

export default {
  phone: [type('textbox: Phone', '4155550123'), type('textbox: Phone', '(212) 555-0199'), { Phone: '2125550199' }],
  letters: [fails(type('textbox: Phone', 'call me')), {}],
  amount: [type('textbox: Price', '1234.50'), { Price: '1234.50' }],
  date: [set('textbox: Born', '1990-12-24'), { Born: '1990-12-24' }],
};
