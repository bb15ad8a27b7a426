// A finding may offer to choose a context too.
export { default } from "../clusters/layout";
