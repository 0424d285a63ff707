export { FiguresPage as ResultsPage } from "./figures";
