import { type ChildProcess, execFile } from 'node:child_process';

/** Never rejects. The code of a program that a signal ended is -1. */
export function runProgram(file: string, args: string[], env = process.env) {
  let child: ChildProcess | undefined;
  const ended = new Promise<{ code: number; out: string; err: string }>((resolve) => {
    child = execFile(file, args, { env }, (error, out, err) =>
      resolve({ code: error ? Number(error.code ?? -1) : 0, out, err }),
    );
  });
  return Object.assign(ended, { child: child as ChildProcess });
}
