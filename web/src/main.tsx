import { render } from "preact";
import { followAddress } from "./state/address";
import { keepAnswerCurrent } from "./state/search";
import { applySettings } from "./state/settings";
import { Page } from "./ui/Page";
import { listenForShortcuts } from "./ui/shortcuts";
import "./style/theme.css";
import "./style/layout.css";
import "./style/controls.css";
import "./style/fields.css";
import "./style/board.css";
import "./style/marks.css";
import "./style/screens.css";

applySettings();
keepAnswerCurrent();
followAddress();
listenForShortcuts();
render(<Page />, document.getElementById("page") ?? document.body);
