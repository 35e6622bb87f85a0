import { append, CODE, reads, type } from '../steps';

export default {
  code: [type('textbox', CODE), reads('textbox', CODE), { code: CODE }],
  'open bracket': [type('textbox', 'a'), append('textbox', ' = f('), { code: 'a = f(' }],
};
