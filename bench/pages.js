// The pages that are timed. Each says what was done to it, by which the benchmark checks that a tool did the job.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';

export const FIELDS = ['Name', 'Street', 'Town', 'Region', 'Country', 'Company', 'Team', 'Phone', 'Website', 'Remark'];

const times = (count, each) => Array.from({ length: count }, (_, at) => each(at + 1)).join('');

const form = `
  <form onsubmit="return false">
    ${FIELDS.map((name) => `<p><label>${name} <input name="${name}"></label></p>`).join('')}
    <button type="button" onclick="counted(this)">Preview</button>
  </form>`;

const row = (at) => `
  <tr><td>${at}</td><td><a href="/orders/${at}">Parcel ${at}</a></td><td>Depot ${at % 17}</td><td>${(at * 37) % 900} g</td>
  <td><button onclick="counted(this)">Track ${at}</button></td></tr>`;

const table = (rows) => `<table>${times(rows, row)}</table>`;

const widgets = `
  <script type="module">
    import { declareAction } from '/sdk.js';
    declareAction({ id: 'depot.count', description: 'Counts.', risk: 'safe', handler: () => counted() });
  </script>
  <label><input type="checkbox"> Fragile</label> <label>Weight <input type="range" max="1000"></label>
  <label>Carrier <select><option>Rail<option>Road</select></label> <label>Waybill <input type="file"></label>
  <details><summary>Terms</summary>None.</details>
  <button onclick="help.showModal()">Help</button>
  <dialog id="help" aria-label="Help"><button onclick="help.close()">Close</button></dialog>
  <button onmouseenter="counted()">North</button> <button onmouseenter="counted()">South</button>
  <form aria-label="Lookup" role="search" onsubmit="counted(); return false"><input aria-label="Lookup"><button>Search</button></form>
  <div id="crate" draggable="true">Crate</div>
  <div id="van" ondragover="return false" ondrop="counted()" style="height: 40px">Van</div>
  <div id="log" style="height: 60px; overflow: auto"><p id="first">First</p><div style="height: 900px"></div><p id="last">Last</p></div>`;

const card = (at) => `
  <parcel-card><template shadowrootmode="open"><style>:host { display: block } b { color: teal }</style>
  <b>Parcel ${at}</b> <slot></slot> <button>Track ${at}</button></template>Depot ${at % 17}</parcel-card>`;

const feed = (lines) => `
  <ul id="feed">${times(lines, (at) => `<li>Parcel ${at} left</li>`)}</ul>
  <script>
    let parcel = ${lines};
    setInterval(() => {
      for (let line = 0; line < 5; line++) {
        feed.insertAdjacentHTML('afterbegin', '<li>Parcel ' + ++parcel + ' left <a href="#">Follow</a></li>');
        feed.lastElementChild.remove();
      }
    }, 16);
  </script>`;

/** `redraw(ms)` writes the table anew in each frame, and gives the mean time from one to the next. */
const redrawn = (rows) => `
  <div id="list">${table(rows)}</div>
  <script>
    async function redraw(ms) {
      const [html, start] = [list.innerHTML, performance.now()];
      let draws = 0;
      while (performance.now() - start < ms) {
        list.innerHTML = html.replaceAll('Depot', 'Depot ' + ++draws);
        await new Promise(requestAnimationFrame);
      }
      return (performance.now() - start) / draws;
    }
  </script>`;

const KINDS = {
  table: (rows) => (rows > 0 ? table(rows) : form),
  widgets: (rows) => form + widgets + table(rows),
  deep: (depth) => times(depth, (at) => `<div><span>Level ${at}</span>`) + form,
  frames: (count) => form + times(count, () => '<iframe src="/?kind=part&size=5"></iframe>'),
  part: table,
  shadow: (count) => form + times(count, card),
  feed: (lines) => form + feed(lines),
  redrawn,
};

function html(kind, size) {
  return `<!doctype html><html lang="en"><title>Depot</title><h1>Depot</h1><p id="count">Count 0</p>
    <script>
      let clicks = 0;
      function counted(button) {
        clicks++;
        const filled = [...(button?.form ?? [])].filter(({ name, value }) => value === name + ' ' + clicks).length;
        count.textContent = 'Count ' + clicks + ': ' + (button?.textContent ?? 'other') + '. ' + filled + ' filled.';
        if (document.hidden) count.append(' Unseen.');
      }
    </script>${KINDS[kind]?.(size) ?? ''}`;
}

export async function servePages() {
  const sdk = await readFile('dist/sdk/index.js');
  const server = createServer((request, response) => {
    if (request.url === '/sdk.js') return response.setHeader('content-type', 'text/javascript').end(sdk);
    const query = new URL(request.url, 'http://bench').searchParams;
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' });
    response.end(html(query.get('kind'), Number(query.get('size'))));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    urlOf: (kind, size = 0) => `http://127.0.0.1:${server.address().port}/?kind=${kind}&size=${size}`,
    close: () => server.close().closeAllConnections(),
  };
}
