import { render } from "preact";
import { App } from "./app/App";
import "./ui/focus";
import "./ui/taps";

document.querySelector("#splash")?.remove();
render(<App />, document.querySelector("#app") ?? document.body);
