import type { VNode } from "preact";
import { isExported } from "../host";
import { Button } from "./toolkit";

/** A button that asks the editor for something, and so is not on an exported page. */
export function HostButton(props: Parameters<typeof Button>[0]): VNode | null {
  return isExported ? null : <Button {...props} />;
}
