/** A user's preset, with nothing but cc-tree's keys, and no word in common with the bundled ones. */
export const HAZARDS = `---
name: hazards
description: What could hurt the people who run this code.
use-when: Before it goes on call.
root_kind: code
subject_label: hazard
verdict_enum: { advances: URGENT, kept: WATCH, pruned: HARMLESS, blocked: UNCLEAR }
convergence_metric: advances
score_dims:
  - { key: H, name: harm, desc: "0 none, 3 an outage" }
  - { key: O, name: odds, desc: "0 never, 3 daily" }
  - { key: Q, name: quietness, desc: "0 it pages, 3 nobody sees it" }
  - { key: T, name: toil, desc: "0 it heals, 3 days of work" }
  - { key: W, name: width, desc: "0 one user, 3 all" }
node_schema:
  - hazard_statement # What goes wrong, in one sentence.
  - parent_framing
  - trigger # What sets it off at night.
  - first_symptom
  - assumptions
  - blast_radius
  - detection
  - recovery
  - prevention
  - owner
  - precedent
  - verdict_provisional
output_artifacts: { primary: urgent.md, secondary: { marginal: watch.md, refuted: harmless.md } }
glossary_paths: [RUNBOOK.md]
---

Think as the person who is woken by it.
`;
