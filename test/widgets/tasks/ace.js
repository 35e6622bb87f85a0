import { append, CODE, clear, LONG_CODE, reads, type } from '../steps';

export default {
  code: [type('textbox', CODE), reads('textbox', CODE), { code: CODE }],
  'long code': [type('textbox', LONG_CODE), append('textbox', '\nend('), { code: `${LONG_CODE}\nend(` }],
  clear: [clear('textbox'), { code: '' }],
};
