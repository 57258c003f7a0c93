// Lines that site generators read before markdown does. To remark they are text, which goes on with whatever is above.

const SITE_MARK = /^(?::::.*|\{\{[<%].*[>%]\}\}|\{%.*%\}|\{:.*\})$/s;

/** Whether a line's own text is a mark such as `::: tip`, `{{< /note >}}`, `{% endif %}` or `{: .wide}`. */
export function isSiteMark(text: string): boolean {
  return SITE_MARK.test(text.trim());
}
