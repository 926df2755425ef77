import type { ComponentChildren, VNode } from "preact";

interface Props {
  title: string;
  /** The part's upshot, set beside its title. */
  upshot?: ComponentChildren;
  children: ComponentChildren;
}

export function Part({ title, upshot, children }: Props): VNode {
  return (
    <section class="part stack">
      <div class="row">
        <h3>{title}</h3>
        {upshot}
      </div>
      {children}
    </section>
  );
}
