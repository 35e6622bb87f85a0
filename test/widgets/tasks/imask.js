import { clear, fails, type } from '../steps';

export default {
  phone: [type('textbox: Phone', '4155550123'), { Phone: '4155550123' }],
  'too long': [fails(type('textbox: Phone', '415555012399')), {}],
  clear: [type('textbox: Phone', '2125550199'), clear('textbox: Phone'), { Phone: '' }],
  amount: [type('textbox: Price', '12345.5'), { Price: '12345.5' }],
};
