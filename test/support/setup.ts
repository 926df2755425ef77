import fc from "fast-check";

fc.configureGlobal({ seed: 20_260_314 });

// No test may start spending because a key happens to be in the environment.
for (const name of Object.keys(process.env)) {
  if (/^(ANTHROPIC_|OPENAI_|COPPICE_(?!TEST_))/.test(name)) delete process.env[name];
}
