// The site that the soak works in. Its own server counts the effects.
import { type Action, byRole } from '../../src/client';
import type { Pages } from '../support/site';
import type { Block, Job } from './plan';

/** Without `no-store`, a page may go into the back/forward cache. */
export const cacheable = (content: string) => ({ content, headers: { 'cache-control': 'no-cache' } });

const json = (value: string) => cacheable(JSON.stringify(value));

const PAGE = `<main></main><script>
  const main = document.querySelector('main');
  async function show() {
    const { hash } = location;
    const rows = await (await fetch('/rows.json?block=' + hash.slice(1) + (parent === window ? '' : '&inner'))).json();
    if (hash === location.hash) main.innerHTML = rows;
  }
  async function count({ type, target }) {
    if (target.dataset?.on !== type || (type === 'input' && target.value !== 'done')) return;
    const body = JSON.stringify({ id: Number(target.dataset.job), at: Date.now() });
    const answer = await fetch('/effect.json', { method: 'POST', body, keepalive: true });
    target.closest('li').querySelector('span').textContent = await answer.json();
  }
  for (const type of ['click', 'change', 'input']) addEventListener(type, count);
  addEventListener('hashchange', show);
  show();
</script>`;

let visits = 0;

/** A new document each time, since an address that differs only in its fragment would load none. */
export const addressOf = (home: string, blockId: number) => `${home}/?visit=${++visits}#${blockId}`;

export const headingOf = (blockId: number) => `Block ${blockId} of jobs`;

function controlOf({ id, kind }: Job, blockId: number): { html: string; action: Action } {
  // Firefox refills the fields of a tab that it had discarded, with events that would count as effects.
  const on = (type: string) => `data-job="${id}" data-on="${type}" autocomplete="off"`;
  if (kind === 'toggle')
    return {
      html: `<input type="checkbox" aria-label="Pin job ${id}" ${on('change')}>`,
      action: { actionId: 'ui.toggle', target: byRole('checkbox', `Pin job ${id}`) },
    };
  if (kind === 'type')
    return {
      html: `<input aria-label="Note on job ${id}" ${on('input')}>`,
      action: { actionId: 'ui.enterText', target: byRole('textbox', `Note on job ${id}`), args: { text: 'done' } },
    };
  const name = `${{ press: 'Star', link: 'Open' }[kind as string] ?? 'Delete'} job ${id}`;
  return {
    html:
      kind === 'link'
        ? `<a href="${addressOf('', blockId)}" ${on('click')}>${name}</a>`
        : `<button ${on('click')}>${name}</button>`,
    action: { actionId: 'ui.activate', target: byRole(kind === 'link' ? 'link' : 'button', name) },
  };
}

export const actionOf = (job: Job) => controlOf(job, 0).action;

/** The page shows the block that its fragment names. It gets its answer when `onEffect` has settled. */
export function jobPages(blocks: Block[], onEffect: (jobId: number, at: number) => unknown): Pages {
  return {
    '/': cacheable(PAGE),
    '/away': cacheable('<h1>Elsewhere</h1>'),
    '/rows.json': ({ request, home }) => {
      const query = new URL(request.url ?? '', home).searchParams;
      const { id, jobs, isFramed } = blocks[Number(query.get('block'))] as Block;
      if (isFramed && !query.has('inner'))
        return json(`<iframe src="${addressOf('', id)}" width="600" height="700"></iframe>`);
      const rows = jobs.map((job) => `<li>${controlOf(job, id).html} <span></span></li>`);
      return json(`<h1>${headingOf(id)}</h1><ul>${rows.join('')}</ul>`);
    },
    '/effect.json': async ({ body }) => {
      const { id, at } = JSON.parse(body);
      await onEffect(id, at);
      return json(`Counted at ${at}`);
    },
  };
}
