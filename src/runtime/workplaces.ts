// Which tab each session works in.
import { Fault } from '../protocol/fault';
import { WHY } from './actions/holding';
import type { Workplace } from './operations/operation';
import type { Session } from './session';
import type { Sessions } from './sessions';
import type { Loss, Tab } from './tab/tab';

function unavailable(message: string, reason: string): Fault {
  return new Fault('runtime_unavailable', message, { reason });
}

export class Workplaces {
  constructor(
    private readonly sessions: Sessions,
    /** The shared tabs, the latest last. */
    private readonly shared: () => Tab[],
  ) {}

  of(session: Session): Workplace {
    return { tabs: () => this.#open(), select: (tab) => this.#select(session, tab) };
  }

  /** The session's own tab, else the last that the person shared. */
  nearest(session: Session): Tab | undefined {
    const tabs = this.#open();
    return tabs.find(({ id }) => id === session.record.tabId) ?? tabs.findLast(({ opener }) => !opener) ?? tabs.at(-1);
  }

  /**
   * A session stays with its tab. Once that is lost, it must `look` before it can `act` in another, since the action
   * was meant for the old one. To `choose` a tab, any will do.
   */
  enter(session: Session, purpose: 'act' | 'look' | 'choose'): Tab {
    const { tabId, lost } = session.record;
    const own = this.shared().find(({ id }) => id === tabId);
    const tab = this.nearest(session);
    if (tab && purpose === 'choose') return tab;
    if (own ? own.hold === 'taken_over' : !tab && this.shared().length > 0)
      throw unavailable(`${WHY.taken_over} Wait until they hand it back.`, 'taken_over');
    const why = lost ? `${WHY[lost]} ` : '';
    if (!tab)
      throw unavailable(
        `${why}No tab is shared. Ask the person to open the UIAP Bridge popup and share one.`,
        lost ?? 'no_tab',
      );
    if (!own && tabId !== undefined && purpose === 'act')
      throw unavailable(
        `${why}Another tab is shared. Look at it first (web.state.get), or choose one with x.tabs.select.`,
        lost ?? 'closed',
      );
    this.#select(session, tab);
    return tab;
  }

  /** The sessions of a tab that was opened from a shared one go back to that. */
  leave(session: Session, tab: Tab, loss: Loss): void {
    const next = tab.successor ?? tab.opener;
    if (next && !next.loss) this.#select(session, next);
    else this.sessions.update(session, { lost: loss });
  }

  #open(): Tab[] {
    return this.shared().filter(({ hold }) => hold !== 'taken_over');
  }

  #select(session: Session, tab: Tab): void {
    if (session.record.tabId !== tab.id || session.record.lost)
      this.sessions.update(session, { tabId: tab.id, lost: undefined });
  }
}
