// A page, and changes to it that can be made while it is observed, or all before it is first read.
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect } from 'vitest';
import { replicaOf } from '../support/replica';

const START = `<style>.off{display:none} .dim>span{visibility:hidden} :checked+p{display:none} .box:has(.flag) h2{display:none}
.flag~ul a{display:none} [data-shut] button{display:none} .dim{cursor:pointer} legend{visibility:var(--sight,visible)}</style>
<style id="sheet"></style>
<main class="box"><h2>Beds</h2><div class="box"><span>north</span> <span>wall</span><button>Weed</button></div>
<form class="box" aria-label="Sowing"><label for="a">Crop</label><input id="a"><input id="b" aria-labelledby="c"><span id="c">Depth</span>
<input type="checkbox" aria-label="Covered"><p>Open air</p><select aria-label="Soil"><option>Clay<option>Sand</select>
<input type="radio" name="r" aria-label="Sun"><input type="radio" name="r" aria-label="Shade"><textarea aria-label="Log"></textarea></form>
<ul><li class="box">Pea <a href="/pea">more</a><li class="box">Bean <a href="/bean"><span>less</span></a></ul>
<details><summary>Notes</summary><div class="box"><p>Slugs</p></div></details>
<table><tr><th>Row<th>Yield<tr><td class="box">One<td><button>Pick</button></table>
<dialog class="box"><h2>Frost</h2><button>Cover</button></dialog><div popover="manual" class="box">Sow thinly</div>
<plant-tag class="box"><span>Tag</span></plant-tag>
<fieldset class="box"><legend>Tools</legend><button>Oil</button></fieldset></main>`;

/** Runs in the page. `a` and `b` pick what is changed. */
function changer() {
  const roots = [document.querySelector('main')];
  const all = (selector) =>
    roots.flatMap((root) => [...root.querySelectorAll(selector)]).filter((each) => each.isConnected);
  const pick = (selector, at) => all(selector)[at % all(selector).length] ?? document.createElement('div');
  const box = (at) => (at % 7 ? pick('.box', at) : roots[0]);
  const of = (choices, at) => choices[at % choices.length];
  const ANY = 'div, span, p, button, a, input, label, li, form, h2, iframe, legend, td, slot';
  const style = document.querySelector('#sheet');
  const shared = new CSSStyleSheet();
  const css = (a, b) =>
    `${of(['p', 'a', 'label', 'li:first-child', 'button', '.box>span', 'input+*', 'div:has(p)'], a)}{${of(['display:none', 'display:block', 'visibility:hidden'], b)}}`;
  const snippets = (n) => [
    `<p>Row <b>${n}</b></p>`,
    `<button>Tool ${n}</button>`,
    `<label>Size ${n}<input></label>`,
    `word${n} `,
    `<label>Loose ${n}</label>`,
    '<span><input></span>',
    `<label for="b">Width ${n}</label>`,
    `<section class="box" aria-label="Plot ${n}"><span>soil</span></section>`,
    `<style>${css(n >> 3, 0)}</style>`,
  ];
  function attach(host, n) {
    if (host.shadowRoot) return;
    roots.push(host.attachShadow({ mode: 'open' }));
    host.shadowRoot.innerHTML = `<div class="box"><button>Inner ${n}</button></div>${of(['', '<slot></slot>', '<slot name="x">Spare</slot><slot></slot>'], n)}`;
  }
  return {
    add: (a, b) => box(a).insertAdjacentHTML(b % 5 < 2 ? 'afterbegin' : 'beforeend', of(snippets(b), b)),
    remove: (a) => pick(`${ANY}, style`, a).remove(),
    move(a, b) {
      const [node, to] = [pick(ANY, a), box(b)];
      for (let at = to; at; at = at.parentNode ?? at.host) if (at === node) return;
      to.prepend(node);
    },
    retext: (a, b) => pick('span, label, button, legend, p', a).replaceChildren(`text${b}`),
    append: (a, b) => pick('span, label, button, li, h2, option', a).firstChild?.appendData?.(` ${b}`),
    reclass: (a, b) => pick(ANY, a).classList.toggle(of(['off', 'dim', 'flag'], b)),
    attribute: (a, b) =>
      pick(ANY, a).toggleAttribute(of(['hidden', 'disabled', 'inert', 'required', 'data-shut', 'data-uiap-scope'], b)),
    aria: (a, b) =>
      pick(ANY, a).setAttribute(
        ...of(
          [
            'role=button',
            'role=listitem',
            'aria-label=Named',
            'aria-hidden=true',
            'aria-disabled=true',
            'aria-labelledby=c',
            'data-uiap-risk=confirm',
          ],
          b,
        ).split('='),
      ),
    inline: (a, b) =>
      pick(`${ANY}, fieldset`, a).style.setProperty(
        ...of(
          [
            'display:none',
            'display:contents',
            'display:',
            'opacity:0',
            'visibility:visible',
            'font-size:0',
            '--sight:hidden',
          ],
          b,
        ).split(':'),
      ),
    relabel: (a, b) => pick('label', a).setAttribute('for', 'ab'[b % 2]),
    // An id changes hands. The graph does not follow which of two with one id comes first.
    rename(a, b) {
      for (const holder of all(`#${of('abc', b)}`)) holder.removeAttribute('id');
      pick('span, input', a).id = of('abc', b);
    },
    value: (a, b) => Object.assign(pick('input:not([type]), textarea', a), { value: `value${b}` }),
    check: (a, b) => Object.assign(pick('input[type]', a), { checked: b % 3 > 0 }),
    select: (a, b) =>
      b % 3
        ? Object.assign(pick('select', a), { selectedIndex: b % 2 })
        : Object.assign(pick('option', a), { selected: true }),
    reset: (a) => pick('form', a).reset?.(),
    unfold: (a, b) => pick(b % 2 ? 'details' : 'fieldset', a).toggleAttribute(b % 2 ? 'open' : 'disabled'),
    surface: (a, b) => (b % 2 ? pick('dialog', a).toggleAttribute('open') : all('[popover]')[0]?.togglePopover()),
    rule: (a, b) =>
      b % 4 === 0 && style.sheet.cssRules.length ? style.sheet.deleteRule(0) : style.sheet.insertRule(css(a, b)),
    sheet: (a, b) =>
      b % 2 ? style.append(css(a, b)) : Object.assign(style.sheet, { disabled: !style.sheet.disabled }),
    declaration: (a, b) =>
      of([...document.styleSheets[0].cssRules], a).style.setProperty('display', b % 2 ? 'none' : 'block'),
    adopt(a, b) {
      shared.replaceSync(css(a, b));
      const root = of([document, ...roots.slice(1)], b);
      if (b % 2) root.adoptedStyleSheets = [shared];
      else root.adoptedStyleSheets.push(shared);
    },
    shadow: (a, b) => attach(pick('div, section', a), b),
    slot: (a, b) => pick(ANY, a).setAttribute('slot', b % 3 ? 'x' : ''),
    define: (_, b) =>
      customElements.get('plant-tag') ??
      customElements.define(
        'plant-tag',
        class extends HTMLElement {
          connectedCallback() {
            attach(this, b);
          }
        },
      ),
    frame: (a, b) =>
      box(a).insertAdjacentHTML('afterbegin', `<iframe srcdoc="<p>Framed ${b}</p><button>In</button>"></iframe>`),
  };
}

const KINDS =
  `add remove move retext append reclass attribute aria inline relabel rename value check select reset unfold
  surface rule sheet declaration adopt shadow slot define frame`.split(/\s+/);

const change = fc.tuple(fc.constantFrom(...KINDS), fc.nat(999), fc.nat(999));
const turn = fc.array(change, { minLength: 1, maxLength: 3 });

/**
 * The first turn varies the page before it is observed. Each later one is made in one task. They are few, because
 * one that restyles the whole page would repair what an earlier one left stale.
 */
export const turnsOfChanges = fc
  .tuple(fc.array(change, { maxLength: 10 }), fc.array(turn, { minLength: 1, maxLength: 4 }))
  .map(([first, later]) => [first, ...later]);

/** One script builds the page and makes the changes `atOnce`. Then it takes turns from "/next.json", up to a null. */
const pageWith = (atOnce) => `<script>
  document.body.innerHTML = ${JSON.stringify(START)};
  const changes = (${changer})();
  const make = (turn) => turn.forEach(([kind, a, b]) => changes[kind](a, b));
  make(${JSON.stringify(atOnce)});
  (async () => {
    for (let turn; (turn = await (await fetch('/next.json')).json()); ) make(turn);
    report('changed');
  })();
</script>`;

/** Every field of a graph, with ids numbered by their first use, so that two loads of one page compare. */
export function essenceOf({ elements, scopes, documents }) {
  const ids = [];
  const numbered = (key, value) =>
    /^(?!stable).*Id$/.test(key) && value ? (ids.includes(value) ? ids.indexOf(value) : ids.push(value) - 1) : value;
  const line = (part) => JSON.stringify(Object.fromEntries(Object.entries(part).sort()), numbered);
  // A scope that holds no element is in a graph only by chance.
  const around = (id) =>
    scopes.filter(({ scopeId }) => scopeId === id).flatMap((scope) => [scope, ...around(scope.parentScopeId)]);
  const used = new Set(elements.flatMap(({ scopeId }) => around(scopeId)));
  return [
    ...elements.map(({ instanceId, ...rest }) => line(rest)),
    ...[...used].map(line),
    `${documents.length} documents`,
  ];
}

/** The graph of a new document that has had all the changes before its first reading, so no cache has a part in it. */
export async function freshGraphAfter(turns, { agent, visit }) {
  await visit(pageWith(turns.flat()), { '/next.json': 'null' });
  const isComplete = ({ documents }) => documents.every(({ opaque, loading }) => !opaque && !loading);
  await expect.poll(async () => isComplete(await agent.graph())).toBe(true);
  return agent.graph();
}

/** Observes the page through the changes. Gives a function for the base plus the deltas so far. */
export async function observeThrough([first, ...turns], { agent, visit, site }) {
  const left = [];
  const next = async () => {
    await sleep(5);
    return JSON.stringify(left.length > 0 ? left.shift() : []);
  };
  await visit(pageWith(first), { '/next.json': next });
  const from = agent.events.length;
  const { graph: base } = (await agent.send('web.observe.start')).payload;
  left.push(...turns, null);
  await expect.poll(site.reports, { interval: 10 }).toEqual(['changed']);
  return () => replicaOf(base, agent.events.slice(from));
}
