import { useState } from "preact/hooks";
import { language, t } from "../i18n";
import { theme } from "../store/settings";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Library } from "./Library";
import { type Page, page } from "./route";

const LINKS = ["play", "train", "analyse", "learn", "progress"] as const;
const PARENTS: Partial<Record<Page, Page>> = { course: "learn", friend: "play", games: "analyse" };

export function Header() {
  const [showsLibrary, setShowsLibrary] = useState(false);
  const { app, library } = t.value;
  const isDark = theme.current.value === "dark";
  const other = language.current.value === "en" ? "hu" : "en";
  return (
    <header>
      <h1>
        <img src="icon.svg" alt="" width="28" height="28" />
        {app.name}
      </h1>
      <nav>
        {LINKS.map((name) => (
          <a
            key={name}
            href={`#${name}`}
            aria-current={(PARENTS[page.value] ?? page.value) === name ? "page" : undefined}
          >
            <Icon name={name} />
            {app.pages[name]}
          </a>
        ))}
      </nav>
      <div class="header-tools">
        <Button look="icon" icon="history" label={library.title} onClick={() => setShowsLibrary(true)} />
        <Button
          look="icon"
          icon={isDark ? "sun" : "moon"}
          label={isDark ? app.light : app.dark}
          onClick={() => theme.set(isDark ? "light" : "dark")}
        />
        <button type="button" class="button as-icon language" lang={other} onClick={() => language.set(other)}>
          {other === "hu" ? "Magyar" : "English"}
        </button>
      </div>
      {showsLibrary && <Library onClose={() => setShowsLibrary(false)} />}
    </header>
  );
}
