import { channel } from '../../messaging/channel';
import { type ContentToWorld, FROM_WORLD, TO_WORLD, type WorldToContent } from '../../messaging/world';

export const toWorld = channel<ContentToWorld>(TO_WORLD);
export const fromWorld = channel<WorldToContent>(FROM_WORLD);
