// Each component imports its own styles, which esbuild gathers into panel.css.
declare module "*.css";
