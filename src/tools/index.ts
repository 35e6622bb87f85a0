import { checkArguments } from './arguments';
import { capped } from './budget';
import { actTool } from './definitions/act';
import { confirmTool } from './definitions/confirm';
import { fillTool } from './definitions/fill';
import { chooseTool, clickTool, pressTool, typeTool } from './definitions/input';
import { readTool, screenshotTool, snapshotTool } from './definitions/looking';
import { navigateTool, tabsTool } from './definitions/moving';
import { waitTool } from './definitions/wait';
import { replyToError } from './failures';
import type { Call, Reply, Tool } from './tool';

export const TOOLS: readonly Tool[] = [
  snapshotTool,
  clickTool,
  typeTool,
  fillTool,
  chooseTool,
  pressTool,
  navigateTool,
  readTool,
  waitTool,
  screenshotTool,
  tabsTool,
  actTool,
  confirmTool,
];

/** Never throws: whatever goes wrong is a reply too. */
export async function callTool(tool: Tool, args: Record<string, unknown>, call: Call): Promise<Reply> {
  let reply: Reply;
  try {
    reply = await tool.run(checkArguments(tool.parameters, args), call);
  } catch (error) {
    reply = replyToError(error, call);
  }
  return { ...reply, text: capped(reply.text) };
}
