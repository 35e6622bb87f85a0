// The pages that are timed. Each keeps its own count, by which the benchmark checks that a tool did the job.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';

export const FIELDS = ['Name', 'Street', 'Town', 'Region', 'Country', 'Company', 'Team', 'Phone', 'Website', 'Remark'];

const form = `
  <form onsubmit="return false">
    ${FIELDS.map((name) => `<p><label>${name} <input name="${name}"></label></p>`).join('')}
    <button type="button" onclick="counted()">Preview</button>
  </form>`;

const row = (at) => `
  <tr><td>${at}</td><td><a href="/orders/${at}">Parcel ${at}</a></td><td>Depot ${at % 17}</td><td>${(at * 37) % 900} g</td>
  <td><button onclick="counted()">Track ${at}</button></td></tr>`;

const table = (rows) => `<table>${Array.from({ length: rows }, (_, at) => row(at + 1)).join('')}</table>`;

const widgets = `
  <script type="module">
    import { declareAction } from '/sdk.js';
    declareAction({ id: 'depot.count', description: 'Counts.', risk: 'safe', handler: counted });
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

function html({ rows, kind }) {
  const content = kind === 'widgets' ? form + widgets + table(rows) : rows > 0 ? table(rows) : form;
  return `<!doctype html><html lang="en"><title>Depot</title><h1>Depot</h1><p id="count">Count 0</p>${content}
    <script>let clicks = 0; function counted() { count.textContent = 'Count ' + ++clicks; }</script>`;
}

export async function servePages() {
  const sdk = await readFile('dist/sdk/index.js');
  const server = createServer((request, response) => {
    if (request.url === '/sdk.js') return response.setHeader('content-type', 'text/javascript').end(sdk);
    const query = new URL(request.url, 'http://bench').searchParams;
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' });
    response.end(html({ rows: Number(query.get('rows')), kind: query.get('kind') }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    urlOf: (rows, kind = '') => `http://127.0.0.1:${server.address().port}/?rows=${rows}&kind=${kind}`,
    close: () => server.close().closeAllConnections(),
  };
}
