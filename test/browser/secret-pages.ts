// A page with a marked secret in every place that we know of.
import { readFileSync } from 'node:fs';

export const MARKS = {
  password: 'tulip-77-a',
  shown: 'tulip-77-b',
  shadow: 'tulip-77-c',
  framed: 'tulip-77-d',
  dotted: 'tulip-77-e',
  twin: 'tulip-77-f',
  late: 'tulip 77&g',
  code: '904417',
  boxed: '615283',
  drawn: '380921',
  told: '772046',
  card: '5555555555554444',
  cardInText: '4012 8888 8888 1881',
  cardInPieces: '6011 0009 9013 9424',
  cvc: '7391',
  cvcInText: '8264',
  phrase: 'nightshade cordial',
  word: 'nightshade',
};

const NUMBERS = Object.values(MARKS).filter((mark) => /^[\d ]+$/.test(mark));
const loosely = (digits) => [...digits.replaceAll(' ', '')].join('[ +-]?');
const MARK = new RegExp(`tulip|nightshade|(?<![\\w.-])(?:${NUMBERS.map(loosely).join('|')})(?![\\w-])`, 'i');

/** The first mark in the data, with what stands before it. A picture's bytes could spell anything. */
export function markIn(data) {
  const text = JSON.stringify(data, (key, value) => (key === 'base64' ? undefined : value)).replace(/\\[nt]/g, ' ');
  const at = text.search(MARK);
  return at < 0 ? undefined : text.slice(Math.max(0, at - 300), at + 30);
}

const each = (parts, draw) => [...parts].map(draw).join('');

const VAULT = ({ allowed, foreign }) => `<style>body { columns: 3 } .row { display: flex }</style>
<p id="early">You chose ${MARKS.shadow} and ${MARKS.twin}</p>
<form id="form" onsubmit="event.preventDefault(); history.pushState(0, '', '?' + new URLSearchParams(new FormData(this)))">
  <label>Password <input id="password" name="k" type="password" value="${MARKS.password}"></label>
  <label>Word <input id="shown" type="password" value="${MARKS.shown}"></label>
  <button id="show" type="button" onclick="shown.type = 'text'">Show</button>
  <input aria-label="Dotted" style="-webkit-text-security: disc" value="${MARKS.dotted}">
  <input type="password" hidden value="${MARKS.twin}"><input id="twin" aria-label="In the clear" value="${MARKS.twin}">
  <input id="late" aria-label="Later" type="password">
  <input id="code" name="c" aria-label="Code" autocomplete="one-time-code" value="${MARKS.code}">
  <fieldset><legend>Enter the code</legend>
    ${each(MARKS.boxed, (digit, at) => `<input id="box${at}" name="d${at}" size="1" maxlength="1" value="${digit}">`)}
  </fieldset>
  <div><div class="row">${each(MARKS.drawn, (digit) => `<div>${digit}</div>`)}</div>
    <div><input aria-label="Drawn" autocomplete="one-time-code" style="color: transparent" value="${MARKS.drawn}"></div></div>
  <input id="card" name="n" aria-label="Card" autocomplete="cc-number" value="${MARKS.card}">
  <label>Security code <input id="cvc" name="s" type="number" value="${MARKS.cvc}"></label>
  <select id="cards" aria-label="Cards"><option>${MARKS.cardInText}<option value="${MARKS.card}">Other</select>
  <input id="plain" aria-label="Note"><button id="pay">Pay now</button>
</form>
<p id="text">On file: ${MARKS.cardInText}, CVC <b>${MARKS.cvcInText}</b>. Your verification code is ${MARKS.told}.</p>
<div id="pieces" class="row">${each(MARKS.cardInPieces.split(' '), (group) => `<span>${group}</span>`)}</div>
<ul>
  <li id="item" draggable="true" ondragstart="event.dataTransfer.setData('text', this.textContent)">
    <span id="grip">Recipe</span> <b id="phrase" data-uiap-sensitive>${MARKS.phrase}</b>
    <button id="named" aria-labelledby="phrase">Copy</button><button title="Use ${MARKS.phrase}">…</button>
  <li><a id="link" href="${foreign}/in?k=${MARKS.password}&hint=${encodeURIComponent(MARKS.phrase)}">Open <i data-uiap-sensitive>${MARKS.word}</i></a>
  <li data-uiap-sensitive><textarea>${MARKS.word}</textarea><select id="herbs"><option>${MARKS.word}<option>rue</select>
    <input type="button" value="${MARKS.word}"><span><template shadowrootmode="open"><u title="${MARKS.word}">${MARKS.word}</u></template></span>
  <li id="key-${MARKS.password}">Key
</ul>
<div><template shadowrootmode="open"><input id="shadow" aria-label="Inner" type="password" value="${MARKS.shadow}">
  <p data-uiap-sensitive><slot></slot></p></template><s>${MARKS.word}</s></div>
<iframe src="${allowed}/framed" height="70"></iframe>
<iframe srcdoc="<input type=password value=${MARKS.word}>" height="40"></iframe>
<div id="editor" contenteditable aria-label="Letter">It is ${MARKS.password}</div>
<textarea id="zone" aria-label="Drop" ondragover="event.preventDefault()"
  ondrop="event.preventDefault(); this.value += event.dataTransfer.getData('text'); report('dropped')"></textarea>
<form><input id="mail" aria-label="Mail" type="email" value="${MARKS.password}"><button id="check">Check</button></form>
<p id="toast" role="status"></p>
<button id="tell" onclick="tell()">Tell</button>
<script type="module">
  import { declareAction, emitSignal } from '/sdk.js';
  window.tell = () => {
    late.value = '${MARKS.late}';
    const all = [late, password, code, card].map(({ value }) => value).join(', ') + ', ' + phrase.textContent;
    history.pushState(0, '', '/' + encodeURIComponent(late.value) + '?' + new URLSearchParams({ any: late.value }));
    late.value = '';
    toast.textContent = document.title = 'Saved ' + all;
    emitSignal('saved ' + password.value);
    alert(all);
    confirm(all);
    report('told');
  };
  declareAction({ id: 'vault.list', description: 'Lists ' + password.value, readOnly: true,
    handler: () => ({ card: Number(card.value), [code.value]: phrase.textContent, user: { password: 'tulip' }, cvc: ${MARKS.cvcInText} }) });
  declareAction({ id: 'vault.open', description: 'Opens it.', risk: 'safe', handler() { throw new Error('Not ' + password.value); } });
</script>`;

export const vault = [
  VAULT,
  {
    '/sdk.js': readFileSync('dist/sdk/index.js', 'utf8'),
    '/framed': `<input id="framed" aria-label="Framed" type="password" value="${MARKS.framed}"><p>Is ${MARKS.framed} right?</p>`,
  },
];
