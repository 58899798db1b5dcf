import { t } from "../i18n";
import { Select, named } from "../ui/fields";
import { edit, view } from "./study";

/** Changes the rule of the analysis in hand. */
export function RuleChoice({ label }: { label: string }) {
  const { rules } = t.value;
  return (
    <Select
      label={label}
      value={view.value.board.position.rule}
      {...named(rules)}
      onChange={(rule) => edit((study) => study.setRule(rule))}
    />
  );
}
