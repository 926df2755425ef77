#!/usr/bin/env node
import { CommanderError } from "commander";
import { messageOf } from "../run/run";
import { EXIT } from "./exit";
import { buildProgram } from "./program";
import { plain } from "./style";

// `coppice show … | head` closes the pipe early, which is no fault.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);

try {
  // Left to itself, Commander misreads the arguments in the editor's Node, which is Electron.
  await buildProgram().parseAsync(process.argv);
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.finished : EXIT.wrongInput;
  } else {
    process.stderr.write(`coppice: ${plain(messageOf(error))}\n`);
    process.exitCode = EXIT.wrongInput;
  }
}
