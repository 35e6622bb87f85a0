import { topModal } from './actionability/modal';
import { Reach } from './actionability/reach';
import { Stability } from './actionability/stability';
import { ContextMenu } from './actions/context/context-menu';
import { App } from './app/app';
import { UntoldDialogs } from './dialogs';
import { Noise } from './evidence/noise';
import { LiveGraph } from './graph/live-graph';
import { CssHover } from './input/css-hover';
import { Pointer } from './input/pointer';
import { Presenter } from './presenter/presenter';
import { References } from './targets/references';
import { Resolver } from './targets/resolver';

const HOST_TAGS = /^(?:div|span|section|article|aside|main|nav|header|footer|p)$/;

/** What only an extension can find out about a document. */
export interface Privileges {
  closedRootOf(host: Element): ShadowRoot | null;
  /** Chrome leaves a content script running when its extension is updated or removed. */
  isOrphaned(): boolean;
}

/** All that we keep about one document, for as long as `signal` lasts. */
export class Page {
  readonly noise = new Noise();
  readonly presenter = new Presenter();
  readonly dialogs = new UntoldDialogs();
  readonly app: App;
  readonly hasClosedRoot: (element: Element) => boolean;
  readonly graph: LiveGraph;
  readonly contextMenu: ContextMenu;
  readonly cssHover: CssHover;
  readonly pointer: Pointer;
  readonly references: References;
  readonly resolver: Resolver;
  readonly reach: Reach;

  constructor(privileges: Privileges, signal: AbortSignal) {
    // Asking is slow, and a host is a custom element or has nothing else in it.
    const mayBeHost = (element: Element) =>
      element.localName.includes('-') || (!element.firstChild && HOST_TAGS.test(element.localName));
    this.hasClosedRoot = (element) =>
      mayBeHost(element) &&
      !element.shadowRoot &&
      element instanceof HTMLElement &&
      privileges.closedRootOf(element) !== null;
    this.graph = new LiveGraph(this.hasClosedRoot, signal);
    this.contextMenu = new ContextMenu(this.graph, signal);
    this.cssHover = new CssHover(this.graph, signal);
    this.pointer = new Pointer((element) => this.cssHover.follow(element));
    this.app = new App(signal);
    this.references = new References(this.graph);
    this.resolver = new Resolver(this.graph, this.references, () => topModal(this.graph));
    this.reach = new Reach(this.graph, this.resolver, new Stability(this.noise));
    signal.addEventListener('abort', () => this.presenter.hide());
  }
}
