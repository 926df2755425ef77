import type { VNode } from "preact";
import type { Place } from "../../src/run/citation";
import { placeLabel } from "../../src/run/words";
import { idOfPlace } from "../../src/views/places";
import { isExported, post } from "../host";
import { usePage } from "../run";
import "./links.css";

/** It has no `href`, because VS Code follows every `href` in a webview, whatever the page does with the click. */
export function PlaceLink({ place, text = placeLabel(place) }: { place: Place; text?: string }): VNode {
  const { state } = usePage();
  if (isExported) return <code>{text}</code>;
  const open = (): void => post({ type: "open", place: idOfPlace(state, place) });
  const openOnEnter = ({ key }: KeyboardEvent): void => {
    if (key === "Enter") open();
  };
  return (
    <span class="place" role="link" tabIndex={0} onClick={open} onKeyDown={openOnEnter}>
      {text}
    </span>
  );
}
