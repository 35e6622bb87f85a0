import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BindingClient } from '../../../src/binding/client';
import { countValues, nestsDeeperThan } from '../../../src/binding/server/body';
import { catalogue } from '../../../src/protocol/catalogue';
import { Author, parseEnvelope } from '../../../src/protocol/envelope';
import { Fault, parse } from '../../../src/protocol/fault';
import { check } from '../../support/properties';

const author = new Author({ role: 'agent', id: 'test' });
const json = fc.jsonValue({ stringUnit: fc.constantFrom(...'a"\\,[{é😀') });
const childrenOf = (value) => (value && typeof value === 'object' ? Object.values(value) : undefined);

test('the scan of a body counts its values, whatever its strings hold', () => {
  const countOf = (value) => {
    const children = childrenOf(value);
    return children ? children.reduce((sum, child) => sum + countOf(child), Math.max(1, children.length)) : 0;
  };
  check(
    fc.property(json, fc.nat(20), (value, enough) => {
      expect(countValues(Buffer.from(JSON.stringify(value)), enough)).toBe(Math.min(countOf(value), enough + 1));
    }),
  );
});

test('nesting is refused from exactly one level past the limit', () => {
  const depthOf = (value) => (childrenOf(value) ? 1 + Math.max(0, ...childrenOf(value).map(depthOf)) : 0);
  check(fc.property(json, fc.nat(3), (value, levels) => nestsDeeperThan(value, levels) === depthOf(value) > levels));
});

function faultOf(read) {
  try {
    read();
  } catch (error) {
    expect(error).toBeInstanceOf(Fault);
    return error;
  }
}

test('an envelope with any one field spoilt is taken, or refused by the name of that field', () => {
  const sound = author.request('session.ping', {}, 'sess_1');
  check(
    fc.property(fc.constantFrom(...Object.keys(sound)), json, (field, value) => {
      const fault = faultOf(() => parseEnvelope({ ...sound, [field]: value }));
      expect(fault?.detail.field.split('.')[0] ?? field).toBe(field);
    }),
  );
});

test("any value for an action's argument is taken, or refused by name", () => {
  const fields = Object.values(catalogue).flatMap(({ args }) => Object.keys(args.shape).map((name) => [args, name]));
  check(
    fc.property(fc.constantFrom(...fields), json, ([schema, name], value) => {
      expect(faultOf(() => parse(schema, { [name]: value }, 'args'))?.message ?? 'args: ').toMatch(/^args[\w.]*: /);
    }),
  );
});

test('an event stream gives the same events however it is cut, with any line ending', async () => {
  const ending = fc.constantFrom('\n', '\r\n');
  await check(
    fc.asyncProperty(fc.array(json), ending, fc.integer({ min: 1, max: 40 }), async (values, end, size) => {
      const sent = values.map((value) => JSON.stringify(author.event('web.signal', { value }, 'sess_1')));
      const stream = sent.map((data, id) =>
        `: beat\n\nevent: uiap\nid: ${id}\ndata: ${data}\n\n`.replaceAll('\n', end),
      );
      const whole = stream.join('');
      const read = async (take) => {
        for (let at = 0; at < whole.length; at += size) take(whole.slice(at, at + size));
      };
      const client = new BindingClient({ baseUrl: 'http://127.0.0.1', token: '' }, async () => ({ status: 200, read }));
      const heard = [];
      await client.listen('sess_1', { onEvent: (event, cursor) => heard.push([cursor, event]) });
      expect(heard).toEqual(sent.map((data, id) => [String(id), JSON.parse(data)]));
    }),
  );
});
