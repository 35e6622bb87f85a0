// A page, and changes to it that can be made one by one or all before the page is first read.

const START = `<style>.off{display:none} .dim>span{visibility:hidden} :checked+p{display:none} .box:has(.flag) h2{display:none}</style>
<style id="sheet"></style>
<main class="box"><h2>Beds</h2><div class="box"><span>north</span> <span>wall</span><button>Weed</button></div>
<form class="box" aria-label="Sowing"><label for="a">Crop</label><input id="a"><input id="b" aria-labelledby="c"><span id="c">Depth</span>
<input type="checkbox" aria-label="Covered"><p>Open air</p><select aria-label="Soil"><option>Clay<option>Sand</select>
<input type="radio" name="r" aria-label="Sun"><input type="radio" name="r" aria-label="Shade"></form>
<ul><li class="box">Pea <a href="/pea">more</a><li class="box">Bean <a href="/bean"><span>less</span></a></ul>
<details><summary>Notes</summary><div class="box"><p>Slugs</p></div></details>
<fieldset class="box"><legend>Tools</legend><button>Oil</button></fieldset></main>`;

/** Runs in the page. `a` and `b` pick what is changed. */
function changer() {
  const roots = [document.querySelector('main')];
  const all = (selector) =>
    roots.flatMap((root) => [...root.querySelectorAll(selector)]).filter((each) => each.isConnected);
  const pick = (selector, at) => all(selector)[at % all(selector).length] ?? document.createElement('div');
  const box = (at) => (at % 7 ? pick('.box', at) : roots[0]);
  const ANY = 'div, span, p, button, a, input, label, li, form, h2, iframe, legend';
  const sheet = document.querySelector('#sheet').sheet;
  const snippets = (n) => [
    `<p>Row <b>${n}</b></p>`,
    `<button>Tool ${n}</button>`,
    `<label>Size ${n}<input></label>`,
    `word${n} `,
    `<label for="b">Width ${n}</label>`,
    `<section class="box" aria-label="Plot ${n}"><span>soil</span></section>`,
  ];
  return {
    add: (a, b) => box(a).insertAdjacentHTML(b % 5 < 2 ? 'afterbegin' : 'beforeend', snippets(b)[b % 6]),
    remove: (a) => pick(ANY, a).remove(),
    move(a, b) {
      const [node, to] = [pick(ANY, a), box(b)];
      for (let at = to; at; at = at.parentNode ?? at.host) if (at === node) return;
      to.prepend(node);
    },
    retext: (a, b) => pick('span, label, button, legend, p', a).replaceChildren(`text${b}`),
    reclass: (a, b) => pick(ANY, a).classList.toggle(['off', 'dim', 'flag'][b % 3]),
    attribute: (a, b) => pick(ANY, a).toggleAttribute(['hidden', 'disabled', 'inert', 'required'][b % 4]),
    relabel: (a, b) => pick('label', a).setAttribute('for', 'ab'[b % 2]),
    rename: (a, b) => pick('span, input', a).setAttribute('id', 'abc'[b % 3]),
    value: (a, b) => Object.assign(pick('input:not([type])', a), { value: `value${b}` }),
    check: (a, b) => Object.assign(pick('input[type]', a), { checked: b % 3 > 0 }),
    select: (a, b) => Object.assign(pick('select', a), { selectedIndex: b % 2 }),
    unfold: (a, b) => pick(b % 2 ? 'details' : 'fieldset', a).toggleAttribute(b % 2 ? 'open' : 'disabled'),
    rule: (a, b) =>
      b % 3 === 0 && sheet.cssRules.length
        ? sheet.deleteRule(0)
        : sheet.insertRule(`${['p', 'a', 'label', 'li:first-child'][a % 4]}{display:${b % 2 ? 'none' : 'block'}}`),
    shadow(a, b) {
      const host = pick('div, section', a);
      if (host.shadowRoot) return;
      roots.push(host.attachShadow({ mode: 'open' }));
      host.shadowRoot.innerHTML = `<div class="box"><button>Inner ${b}</button></div>${b % 3 ? '<slot></slot>' : ''}`;
    },
    frame: (a, b) =>
      box(a).insertAdjacentHTML('afterbegin', `<iframe srcdoc="<p>Framed ${b}</p><button>In</button>"></iframe>`),
  };
}

export const KINDS =
  'add remove move retext reclass attribute relabel rename value check select unfold rule shadow frame'.split(' ');

/** Makes the changes `atOnce`, and then each that "/next.json" hands it, up to a null. */
export const changingPage = (atOnce) => `${START}<script>
  const changes = (${changer})();
  const change = ([kind, a, b]) => changes[kind](a, b);
  ${JSON.stringify(atOnce ?? [])}.forEach(change);
  if (${!atOnce}) (async () => {
    for (let next; (next = await (await fetch('/next.json')).json()); ) if (next.length > 0) change(next);
    report('changed');
  })();
</script>`;
