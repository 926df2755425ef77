/** The only file that knows @vscode/webview-ui-toolkit, which is no longer maintained and may have to go. */
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodePanels,
  vsCodePanelTab,
  vsCodePanelView,
  vsCodeProgressRing,
  vsCodeTextArea,
} from "@vscode/webview-ui-toolkit";
import { type ComponentChildren, h, type VNode } from "preact";
import "./toolkit.css";

provideVSCodeDesignSystem().register(
  vsCodeButton(),
  vsCodePanels(),
  vsCodePanelTab(),
  vsCodePanelView(),
  vsCodeProgressRing(),
  vsCodeTextArea(),
);

function element(name: string, props: object, children?: ComponentChildren): VNode {
  return h(`vscode-${name}`, props, children);
}

interface TabsProps<Id> {
  label: string;
  tabs: { id: Id; label: string; content: ComponentChildren }[];
  active: Id;
  onChange: (id: Id) => void;
}

export function Tabs<Id extends string>({ label, tabs, active, onChange }: TabsProps<Id>): VNode {
  const change = ({ detail }: CustomEvent<Element | undefined>): void => {
    // A `change` from a control within a tab bubbles up to here too.
    const chosen = tabs.find(({ id }) => id === detail?.id);
    if (chosen) onChange(chosen.id);
  };
  return element("panels", { "aria-label": label, activeid: active, onChange: change }, [
    tabs.map(({ id, label }) => element("panel-tab", { id }, label)),
    // At first the toolkit hides the other views a moment late, which would upset a restored scroll position.
    tabs.map(({ id, content }) =>
      element("panel-view", { id: `${id}-view`, hidden: id !== active }, content),
    ),
  ]);
}

interface ButtonProps {
  appearance?: "primary" | "secondary" | "icon";
  /** For a button that shows only an icon. */
  label?: string;
  disabled?: boolean;
  onClick: () => void;
  children: ComponentChildren;
}

export function Button({ appearance = "primary", label, children, ...props }: ButtonProps): VNode {
  return element("button", { "aria-label": label, title: label, appearance, ...props }, children);
}

interface TextAreaProps {
  label: string;
  value: string;
  onInput: (value: string) => void;
  onKeyDown: (event: KeyboardEvent) => void;
}

export function TextArea({ label, onInput, ...props }: TextAreaProps): VNode {
  const input = ({ currentTarget }: { currentTarget: { value: string } }): void =>
    onInput(currentTarget.value);
  return element("text-area", { rows: 3, resize: "vertical", onInput: input, ...props }, label);
}

/** Not the toolkit's, which Escape does not clear. */
export function TextField({ label, value, onInput }: Omit<TextAreaProps, "onKeyDown">): VNode {
  return (
    <input
      type="search"
      class="text-field"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}

interface ToggleProps extends Pick<ButtonProps, "onClick" | "children"> {
  on: boolean;
  count: number;
}

/** A filter, with the number of things that it lets through. The toolkit has none. */
export function Toggle({ on, count, onClick, children }: ToggleProps): VNode {
  return (
    <button type="button" class="toggle" aria-pressed={on} onClick={onClick}>
      {children} <span class="count">{count.toLocaleString("en-US")}</span>
    </button>
  );
}

/** The toolkit makes its ring an assertive alert. The words beside it say more, so it is hidden from readers. */
export function Spinner(): VNode {
  return element("progress-ring", { "aria-hidden": true });
}
