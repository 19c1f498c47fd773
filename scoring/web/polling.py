"""A part of a page that asks whether it has changed, and is replaced if so."""

from django.utils.html import format_html
from django.utils.safestring import SafeString


def polling(address: str, seconds: float, slow_seconds: float, slow_after: float) -> SafeString:
    return format_html(
        'hx-get="{}" hx-trigger="poll" hx-swap="outerHTML" hx-sync="this:drop" hx-disinherit="*" '
        'data-live="{}" data-slow="{}" data-slow-after="{}"',
        *(address, seconds, slow_seconds, max(0, round(slow_after))),
    )
