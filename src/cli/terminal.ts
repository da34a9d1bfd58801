export interface Terminal {
  readonly stdout: (line: string) => void;
  readonly stderr: (line: string) => void;
}

/** Names come from files, and control characters in them would steer the terminal. */
function writeLine(stream: NodeJS.WriteStream, line: string): void {
  stream.write(`${line.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD")}\n`);
}

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

/** That of this process. */
export const TERMINAL: Terminal = {
  stdout: (line) => writeLine(process.stdout, line),
  stderr: (line) => writeLine(process.stderr, line),
};
