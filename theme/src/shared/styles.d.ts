// Components import their styles, which build.js gathers into each page's stylesheet.
declare module "*.css";
