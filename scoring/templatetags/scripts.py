"""Loading an ES module."""

from functools import lru_cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from scoring.web.static_files import imports_of

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=64)
def script(name: str) -> SafeString:
    """Names its imports too, so that they load side by side and the service worker keeps them."""
    addresses = ([static(imported)] for imported in imports_of(name))
    ahead = format_html_join("", '<link rel="modulepreload" href="{}">', addresses)
    return format_html('<script type="module" src="{}"></script>{}', static(name), ahead)
