/** The switches change only CSS: hosts follow the page's `color-scheme` and direction, and inherit its tokens. */
export function startTheme(form) {
  function apply() {
    const { scheme, tokens, direction } = form.elements;
    const page = document.documentElement;
    page.style.colorScheme = scheme.value;
    page.dataset.tokens = tokens.value;
    for (const area of document.querySelectorAll('a2ui-chat, .gallery, .preview')) area.dir = direction.value;
  }
  form.addEventListener('change', apply);
  apply();
}
