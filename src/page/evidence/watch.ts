import { fromApp } from '../../messaging/app';
import type { Report, WatchSpec } from '../../messaging/frame';
import type { Cause, WorldToContent } from '../../messaging/world';
import type { Changes, NativeDialog } from '../../protocol/action';
import { CONTROLS } from '../../protocol/roles';
import { shorten } from '../../protocol/text';
import { panelsInTransit } from '../actionability/stability';
import { tidyDialog } from '../dialogs';
import { contains, focusedElement, originOf } from '../dom/tree';
import type { Change } from '../graph/catalog';
import { dialogsIn, toastsIn } from '../graph/happenings';
import type { GraphUpdate } from '../graph/live-graph';
import { rowBegunBy } from '../graph/rows';
import type { Page } from '../page';
import { mask } from '../secrets/mask';
import { isSecret } from '../secrets/secrets';
import { fromWorld, toWorld } from '../world/channel';
import { Appearance } from './appearance';
import { Attribution } from './attribution';
import { CanvasProbe } from './canvas';
import { Departure } from './departure';
import { PendingWork } from './pending-work';
import { SignalChecks } from './signal-checks';

const MOST_NOTED = 10;

/** Sees what happens in one document from a dispatch on, and tells what the action caused from what it did not. */
export class Watch {
  readonly #end = new AbortController();
  readonly #work = new PendingWork();
  readonly #attribution: Attribution;
  readonly #departure: Departure;
  readonly #appearance: Appearance;
  readonly #signals: SignalChecks;
  readonly #routes: string[] = [];
  readonly #toasts = new Set<string>();
  readonly #effects = new Set<string>();
  readonly #dialogs: NonNullable<Changes['dialogs']> = [];
  readonly #invalid: NonNullable<Report['invalid']> = [];
  #cause: Cause = 'untraced';
  readonly #canvas: CanvasProbe | undefined;
  #earlierDialogs: NativeDialog[] = [];
  #refused: string | undefined;
  /** Whether the page asked for files, and got them. */
  picker: 'answered' | 'unanswered' | undefined;
  #url: string;
  #dismissed: NativeDialog | undefined;
  #focusMovedTo: Element | undefined;
  #wasSubmitted = false;
  #hasRouted = false;
  #hasAdvanced = false;
  /** The action is about what the pointer or the focus brings, so that counts. */
  countsIncidentals = false;

  constructor(
    private readonly page: Page,
    readonly spec: WatchSpec,
    private readonly target: Node | undefined,
    onNews: () => void,
  ) {
    this.#departure = new Departure(this.#end.signal, onNews);
    const { signal } = this.#end;
    const { graph, noise } = page;
    this.#url = graph.route.url;
    this.#attribution = new Attribution(noise, Boolean(spec.isInert || spec.before), (changes) =>
      this.#noteToasts(changes),
    );
    this.#canvas = target instanceof HTMLCanvasElement ? new CanvasProbe(target) : undefined;
    this.#appearance = new Appearance(graph);
    this.#signals = new SignalChecks(page, spec, target);
    graph.listen(
      { updated: (update) => this.#take(update), mutated: (records) => this.#note(records), stirred: onNews },
      signal,
    );
    fromWorld.listen((message) => {
      this.#hear(message);
      if (!/^(?:cause|started|loading|internals)$/.test(message.type)) onNews();
    }, signal);
    addEventListener('invalid', (event) => this.#noteInvalid(event), { capture: true, signal });
    // A script may check validity for its own ends, and the form be sent all the same.
    addEventListener(
      'submit',
      () => {
        this.#wasSubmitted = true;
      },
      { capture: true, signal },
    );
    toWorld.send({ type: 'trace', on: true, dialog: spec.dialog, byPerson: spec.byPerson, mayLeave: spec.mayLeave });
    fromApp.listen((message) => {
      if (message.type !== 'signal') return;
      this.#signals.hear({ kind: 'custom', name: mask(String(message.name)) });
      if (this.#cause === 'action') this.noteEffect(`signal ${message.name}`);
      onNews();
    }, signal);
    // A dialog from before the action is news to the agent, but none of the action's doing, unless that loaded the page.
    const earlier = page.dialogs.takeUntold();
    if (spec.before) for (const dialog of earlier) this.#noteDialog(dialog, false);
    else this.#earlierDialogs = earlier;
  }

  get signal(): AbortSignal {
    return this.#end.signal;
  }

  get isWorking(): boolean {
    return this.#work.isWorking;
  }

  get isSettling(): boolean {
    return this.#work.isSettling;
  }

  /** Says why the code that runs next runs. */
  enter(cause: Cause): void {
    if (cause === 'action') this.#work.dispatched();
    // The hooks keep a cause at least until this task is over, and tell us when they drop it.
    if (cause === this.#cause) return;
    this.#become(cause);
    toWorld.send({ type: 'cause', cause });
  }

  noteEffect(what: string): void {
    if (this.#effects.size < MOST_NOTED) this.#effects.add(shorten(mask(what), 80));
  }

  /** Whether the action has brought a control or a row with just that name, and not in a message or a question. */
  hasBrought(name: string): boolean {
    const { net } = this.#attribution.log;
    const isIt = ({ before, after, item }: Change) =>
      !before &&
      after?.name === name &&
      (CONTROLS.has(after.role) || rowBegunBy(item)) &&
      !(item.look ?? item.parent?.look)?.inner.live;
    return net.some(isIt) && dialogsIn(net).length === 0;
  }

  end(): void {
    this.#end.abort();
    this.#attribution.end();
    toWorld.send({ type: 'trace', on: false });
  }

  report(): Omit<Report, 'touched'> {
    const { graph, references } = this.page;
    this.#catchUp();
    this.#attribution.judgeSuspects();
    const { log } = this.#attribution;
    const changes = log.summary((item) => {
      if (item.node === this.target) references.rememberActedOn(item);
      references.rememberChange(item);
      return references.freshIdFor(item);
    });

    const hasNewLook = log.net.length === 0 && this.#appearance.hasChanged(this.target as Element | undefined);
    const look = this.#appearance.hasNewTheme ? 'theme changed' : hasNewLook && 'appearance changed';
    const other = [...this.#effects, ...(look ? [look] : [])];
    const hasNewFocus =
      this.#focusMovedTo !== undefined && this.#focusMovedTo === focusedElement() && this.#invalid.length === 0;
    const seen = { toasts: [...this.#toasts], dialogs: this.#dialogs, other };
    const hasSeen = Object.values(seen).some((list) => list.length > 0);
    seen.dialogs = [...this.#earlierDialogs, ...this.#dialogs];
    return {
      watchId: this.spec.id,
      met: this.#signals.met(),
      before: this.#signals.before,
      routes: this.#routes,
      evidence: log.isEvidence(this.countsIncidentals) || hasSeen || hasNewFocus || this.#hasRouted,
      advanced: this.#hasAdvanced,
      // A dialog that fades out is gone only afterwards.
      settling: this.#work.isSettling || (hasNewLook && !document.hidden && panelsInTransit().length > 0),
      working: this.#work.isWorking || this.#attribution.hasSuspects,
      throttled: this.#work.isThrottled,
      leaving: this.#departure.isLeaving,
      hasSetOut: this.#departure.hasSetOut,
      invalid: this.#invalid.length > 0 && !this.#wasSubmitted ? this.#invalid : undefined,
      dismissed: this.#dismissed,
      // A page that is denied one way to copy often has another.
      refused: this.#departure.isBlocked
        ? 'a new window'
        : this.#effects.has('copied to the clipboard')
          ? undefined
          : this.#refused,
      newTabs: this.#departure.newTabs,
      changes: {
        ...changes,
        ...Object.fromEntries(Object.entries(seen).filter(([, list]) => list.length > 0)),
        ...(hasNewFocus && { focus: graph.focus }),
      },
    };
  }

  #catchUp(): void {
    this.page.graph.sync();
    if (this.#canvas?.hasChanged() && this.#cause === 'action') this.noteEffect('canvas redrawn');
  }

  #become(cause: Cause): void {
    if (cause === this.#cause) return;
    // What has changed so far belongs to the cause that ends here.
    this.#catchUp();
    this.#cause = cause;
  }

  #hear(message: WorldToContent): void {
    if (message.type === 'cause') this.#become(message.cause);
    if (message.type === 'started') this.#work.started(message.id, message.kind, message.delayMs);
    if (message.type === 'ended') this.#work.ended(message.id);
    if (message.type === 'effect') this.noteEffect(String(message.what));
    if (message.type === 'refused' && !this.spec.byPerson) this.#refused ??= shorten(String(message.what), 40);
    if (message.type === 'opening') this.#departure.expect();
    if (message.type === 'traversing') this.#departure.hasSetOut = true;
    if (message.type === 'picker') this.picker = message.answered ? 'answered' : 'unanswered';
    if (message.type === 'dialog') this.#noteDialog(tidyDialog(message.dialog), message.answered);
  }

  #noteDialog(dialog: NativeDialog, answered: boolean): void {
    const accepted = answered && dialog.type !== 'alert' && this.spec.dialog?.accept;
    if (this.#dialogs.length < MOST_NOTED) this.#dialogs.push(accepted ? { ...dialog, accepted } : dialog);
    if (dialog.type === 'alert') this.#signals.hear({ kind: 'toast.contains', text: dialog.message });
    else if (!answered) this.#dismissed ??= dialog;
  }

  #note(records: MutationRecord[]): void {
    if (this.#cause === 'action') this.#appearance.note(records);
    else this.#attribution.learn(records, this.#cause);
  }

  #noteInvalid(event: Event): void {
    const field = originOf(event);
    if (!(field instanceof HTMLElement) || this.#cause !== 'action' || this.#invalid.length >= MOST_NOTED) return;
    const message = isSecret(field)
      ? 'The value is not valid.'
      : mask((field as HTMLInputElement).validationMessage ?? '');
    this.#invalid.push({ name: this.page.resolver.identify(field).name ?? field.localName, message });
  }

  #take({ elements, route, focus }: GraphUpdate): void {
    this.#signals.see(elements);
    this.#hasAdvanced ||= elements.length > 0 || route !== undefined;
    // A link to `#` goes nowhere.
    if (route && route.url.replace(/#$/, '') !== this.#url.replace(/#$/, '')) {
      this.#routes.push(route.url);
      this.#hasRouted ||= this.#cause !== 'ambient';
    }
    if (route && route.url === this.#url && this.#cause === 'action') this.noteEffect('title changed');
    this.#url = route?.url ?? this.#url;
    const focused = focus?.id && this.#cause === 'action' ? focusedElement() : undefined;
    // A press brings the focus to its own target whatever else it does.
    if (focused && !(this.target && contains(focused, this.target))) this.#focusMovedTo = focused;
    this.#attribution.take(elements, this.#cause, this.#work.expectsAnswer);
  }

  #noteToasts(changes: Change[]): void {
    for (const toast of toastsIn(changes)) if (this.#toasts.size < MOST_NOTED) this.#toasts.add(shorten(toast, 500));
  }
}
