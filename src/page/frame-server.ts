import { fromApp } from '../messaging/app';
import type {
  BackgroundToFrame,
  Favour,
  FrameMethod,
  FrameToBackground,
  Header,
  Notice,
  ParamsOf,
  Preparation,
  PrepareRequest,
  ResultOf,
  WatchSpec,
} from '../messaging/frame';
import type { WorldToContent } from '../messaging/world';
import { messageOf, Problem } from '../protocol/problem';
import { shorten } from '../protocol/text';
import { announceToParent, ChildFrames } from './child-frames';
import { tidyDialog } from './dialogs';
import { afterTask } from './dom/tasks';
import { guardsUnsavedWork, markArrival } from './evidence/departure';
import { Favours } from './favours';
import { textOf } from './graph/text';
import { observe } from './observation';
import { Page, type Privileges } from './page';
import { isPlainlyOver, Performance } from './performance';
import { concealParameters, hearAddress, watchAddresses } from './secrets/lookout';
import { maskedJson } from './secrets/mask';
import { secretParameters } from './secrets/secrets';
import { isMalformed } from './targets/selectors';
import { tellExcerpt } from './targets/telling';
import type { Ticket } from './ticket';
import { TicketDesk } from './ticket-desk';
import { layoutOf } from './vision/layout';
import { fromWorld, toWorld } from './world/channel';

type Handlers = { [Method in FrameMethod]: (params: ParamsOf<Method>) => ResultOf<Method> | Promise<ResultOf<Method>> };

/** Answers the background on behalf of one document. */
export class FrameServer {
  readonly #life = new AbortController();
  readonly #page: Page;
  readonly #frames: ChildFrames;
  readonly #desk: TicketDesk;
  readonly #favours = new Favours((notice) => this.#tell(notice));
  readonly #load = performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined;
  #isFetching = false;
  #post: ((message: FrameToBackground) => void) | undefined;
  #performance: Performance | undefined;
  #observation: AbortController | undefined;
  /** The background is waiting for a target, and wants to hear when the page changes. */
  #isAwaited = false;

  constructor(privileges: Privileges) {
    const { signal } = this.#life;
    this.#page = new Page(privileges, signal);
    this.#desk = new TicketDesk(this.#page);
    const { graph, noise } = this.#page;
    const stir = () => this.#tell({ type: 'stirred' });
    this.#frames = new ChildFrames(graph, stir, signal);
    graph.listen(
      {
        mutated: (records) => {
          noise.noteRestyles(records);
          if (!this.#performance) noise.learn(records);
        },
        reading: () => this.#tell({ type: 'reading' }),
        stirred: () => {
          if (this.#isAwaited) afterTask(stir);
          this.#isAwaited = false;
        },
      },
      signal,
    );
    addEventListener(
      'DOMContentLoaded',
      () => {
        graph.sync();
        stir();
      },
      { signal },
    );
    addEventListener('load', stir, { signal });
    watchAddresses(stir, signal);
    fromWorld.listen((message) => (privileges.isOrphaned() ? this.#retire() : this.#hear(message)), signal);
    fromApp.listen(({ type }) => type === 'actions' && stir(), signal);
    markArrival(false);
    toWorld.send({ type: 'shared', on: true });
  }

  get documentId(): string {
    return this.#page.graph.ids.documentId;
  }

  connect(post: (message: FrameToBackground) => void): void {
    this.#post = post;
    this.#page.graph.sync();
    this.#tell({ type: 'stirred' });
  }

  /** The graph is kept for a background that comes back, but nothing that it had begun goes on. */
  disconnect(): void {
    if (this.#performance) this.#tell({ type: 'report', report: this.#performance.report() });
    this.#post = undefined;
    this.#desk.clear();
    this.#release();
    this.#observation?.abort();
  }

  close(): void {
    this.disconnect();
    this.#life.abort();
    toWorld.send({ type: 'shared', on: false });
  }

  async handle({ id, method, params }: BackgroundToFrame): Promise<void> {
    // A later background numbers its calls anew, and must not take this answer for one of its own.
    const asker = this.#post;
    const post = () => (this.#post === asker ? asker : undefined);
    try {
      const value = await (this.#handlers[method] as (params: unknown) => unknown)(params);
      if (id) post()?.({ type: 'answer', id, value, header: this.#header() });
    } catch (error) {
      post()?.({ type: 'problem', id, error: Problem.from(error).error, header: this.#header() });
    }
  }

  readonly #handlers: Handlers = {
    excerpt: async (request) => {
      const excerpt = await tellExcerpt(this.#page, this.#frames, request);
      this.#countRequests();
      return excerpt;
    },
    observe: async ({ on, replay = false }) => {
      const { graph } = this.#page;
      this.#observation?.abort();
      if (!on) return { instanceIds: [], scopeIds: [] };
      this.#observation = new AbortController();
      const { signal } = this.#observation;
      await graph.readAll();
      if (!signal.aborted) observe(this.#page, replay, (notice) => this.#tell(notice), signal);
      return { instanceIds: [...graph.catalog.listed.keys()], scopeIds: [...graph.catalog.scopes.keys()] };
    },
    conceal: (parameters) => {
      concealParameters(parameters);
      this.#page.graph.sync();
      this.#tell({ type: 'stirred' });
      return null;
    },
    expectAddress: (url) => {
      hearAddress(url);
      return null;
    },
    malformed: (selectors) => selectors.filter(isMalformed),
    find: async (target) => {
      this.#takeTurn();
      const { graph, resolver } = this.#page;
      await graph.readAll();
      this.#isAwaited = true;
      return resolver.findings(resolver.find(target));
    },
    prepare: (request) => this.#prepare(request),
    text: async () => {
      await this.#page.graph.readAll();
      return this.#page.graph.root.children.map(textOf).join('');
    },
    appActions: async () => {
      await this.#page.app.refresh();
      return JSON.parse(maskedJson(this.#page.app.actions));
    },
    layout: () => {
      this.#page.presenter.hide();
      return layoutOf(this.#frames, this.#page.hasClosedRoot);
    },
    guardsUnsavedWork,
    present: (hints) => ({ durationMs: this.#page.presenter.show(this.#desk.element, hints, true) }),
    perform: async (request) => {
      const { watch, notAfter, next } = request;
      const { turn } = this.#desk;
      const performance = this.#begin(watch, await this.#desk.take(request));
      if (watch.byPerson) performance.awaitPerson();
      else await performance.run(notAfter);
      try {
        const report = performance.report();
        const goesOn = next && isPlainlyOver(report) && this.#page.graph.isComplete && this.#desk.isAt(turn);
        return { report, next: goesOn ? await this.#prepare(next).catch(() => undefined) : undefined };
      } catch (error) {
        // A `Problem` would tell the runtime that nothing has happened.
        throw new Error(messageOf(error));
      }
    },
    watch: async (spec) => {
      const turn = this.#takeTurn();
      if (!spec.routeOnly) await this.#page.graph.readAll();
      if (!this.#desk.isAt(turn)) throw new Problem('internal_runtime_error', 'A later action has begun in the page.');
      return this.#begin(spec).report();
    },
    report: (watchId) => {
      if (this.#performance?.watch.spec.id === watchId) return this.#performance.report();
      throw new Problem('internal_runtime_error', 'The page no longer follows this action.');
    },
    halt: () => {
      this.#desk.clear();
      this.#performance?.halt();
      return null;
    },
    resume: ({ favourId, error }) => {
      this.#favours.settle(favourId, error);
      return null;
    },
    release: (watchId) => {
      if (this.#performance?.watch.spec.id !== watchId) return null;
      this.#release();
      // An agent that has loaded a page looks at it next, and thinks for a while first.
      void this.#page.graph.readAhead();
      return null;
    },
    announce: () => {
      announceToParent(this.documentId);
      return null;
    },
    locate: ({ documentId, point }) => this.#frames.locate(documentId, point, this.#page.reach),
  };

  /** Without a word to the hooks, which a newer content script may have claimed. */
  #retire(): void {
    this.#post = undefined;
    this.#life.abort();
    this.disconnect();
  }

  #hear(message: WorldToContent): void {
    if (message.type === 'ready') toWorld.send({ type: 'shared', on: true });
    if (message.type === 'loading') this.#isFetching = message.requests > 0;
    if (message.type !== 'dialog' || this.#performance) return;
    const dialog = tidyDialog(message.dialog);
    this.#page.dialogs.add(dialog);
    if (document.documentElement)
      this.#page.presenter.show(
        undefined,
        { narration: `UIAP Bridge closed a dialog of this page: ${shorten(dialog.message, 200)}` },
        true,
      );
  }

  async #prepare(request: PrepareRequest): Promise<Preparation> {
    this.#release();
    this.#isAwaited = false;
    const ticket = await this.#desk.issue(request).catch((error) => {
      this.#isAwaited = true;
      throw error;
    });
    return ticket.preparation;
  }

  #begin(spec: WatchSpec, ticket?: Ticket): Performance {
    this.#release();
    this.#page.graph.sync();
    const audience = {
      tell: (report: ResultOf<'report'>) => this.#tell({ type: 'report', report }),
      ask: (favour: Favour) => this.#favours.ask(favour),
    };
    this.#performance = new Performance(this.#page, spec, audience, ticket);
    return this.#performance;
  }

  #takeTurn(): number {
    this.#release();
    return this.#desk.clear();
  }

  #release(): void {
    this.#performance?.end();
    this.#performance = undefined;
    this.#favours.settleAll();
  }

  #tell(notice: Notice): void {
    if (notice.type !== 'report') this.#countRequests();
    this.#post?.({ ...notice, header: this.#header() });
  }

  /** Only a graph tells whether a document is fetching, so an action's messages need not ask. */
  #countRequests(): void {
    toWorld.send({ type: 'count' });
  }

  #header(): Header {
    const { version, route, focus } = this.#page.graph;
    return {
      version,
      route,
      focus,
      secretParameters: [...secretParameters],
      origin: window.origin,
      loading: document.readyState === 'loading',
      fetching: this.#isFetching || document.readyState !== 'complete',
      hasAppActions: this.#page.app.actions.length > 0,
      httpStatus: this.#load?.responseStatus || undefined,
      frames: this.#frames.list(),
    };
  }
}
