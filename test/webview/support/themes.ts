export const THEMES = ["light", "dark", "high-contrast"] as const;
export type Theme = (typeof THEMES)[number];

/** The colours that the page and the toolkit use, as Light Modern, Dark Modern and High Contrast have them. */
const COLOURS: Record<string, [light: string, dark: string, highContrast: string]> = {
  foreground: ["#3b3b3b", "#cccccc", "#ffffff"],
  focusBorder: ["#005fb8", "#0078d4", "#f38518"],
  contrastBorder: ["", "", "#6fc3df"],
  contrastActiveBorder: ["", "", "#f38518"],
  "editor-background": ["#ffffff", "#1f1f1f", "#000000"],
  "editor-foreground": ["#3b3b3b", "#cccccc", "#ffffff"],
  "editorInfo-foreground": ["#0063d3", "#59a4f9", "#59a4f9"],
  "editorWarning-foreground": ["#bf8803", "#cca700", "#ffd370"],
  "editorError-foreground": ["#e51400", "#f14c4c", "#f48771"],
  "charts-green": ["#388a34", "#89d185", "#89d185"],
  "textLink-foreground": ["#005fb8", "#4daafc", "#21a6ff"],
  "textLink-activeForeground": ["#005fb8", "#4daafc", "#21a6ff"],
  "badge-background": ["#cccccc", "#616161", "#000000"],
  "badge-foreground": ["#3b3b3b", "#f8f8f8", "#ffffff"],
  "button-background": ["#005fb8", "#0078d4", ""],
  "button-foreground": ["#ffffff", "#ffffff", "#ffffff"],
  "button-border": ["#0000001a", "#ffffff12", "#6fc3df"],
  "button-secondaryBackground": ["#e5e5e5", "#313131", ""],
  "button-secondaryForeground": ["#3b3b3b", "#cccccc", "#ffffff"],
  "input-background": ["#ffffff", "#313131", "#000000"],
  "input-foreground": ["#3b3b3b", "#cccccc", "#ffffff"],
  "dropdown-background": ["#ffffff", "#313131", "#000000"],
  "dropdown-foreground": ["#3b3b3b", "#cccccc", "#ffffff"],
  "dropdown-border": ["#cecece", "#3c3c3c", "#6fc3df"],
  "list-hoverBackground": ["#f2f2f2", "#2a2d2e", "#ffffff1a"],
  "list-inactiveSelectionBackground": ["#e4e6f1", "#37373d", ""],
  "panelTitle-activeBorder": ["#005fb8", "#0078d4", "#6fc3df"],
  "progressBar-background": ["#005fb8", "#0078d4", "#6fc3df"],
  "diffEditor-insertedLineBackground": ["#9bb95533", "#9bb95533", ""],
  "diffEditor-removedLineBackground": ["#ff000033", "#ff000033", ""],
  "diffEditor-insertedTextBorder": ["", "", "#33ff2e"],
  "diffEditor-removedTextBorder": ["", "", "#ff008f"],
};

/** The variables that VS Code sets on a webview. */
export function themeCss(theme: Theme): string {
  const colours = Object.entries(COLOURS).flatMap(([name, values]) => {
    const value = values[THEMES.indexOf(theme)];
    return value ? `--vscode-${name}: ${value};` : [];
  });
  return `:root {
    --vscode-font-family: system-ui, sans-serif;
    --vscode-font-size: 13px;
    --vscode-editor-font-family: monospace;
    ${colours.join("\n")}
  }`;
}
