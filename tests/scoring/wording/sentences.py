"""The sentences that the source asks to have translated, found without gettext's own tools."""

import ast
import re

from django.template import engines
from django.template.base import Lexer, TokenType
from django.templatetags.i18n import BlockTranslateNode, TranslateNode

ARGUMENTS = {
    "_": ("singular",),
    "gettext": ("singular",),
    "gettext_noop": ("singular",),
    "ngettext": ("singular", "plural"),
    "pgettext": ("context", "singular"),
    "npgettext": ("context", "singular", "plural"),
}
CONSTANT = re.compile(r"""(?<!\w)_\((["'])(.*?)\1\)""")


def in_python(source):
    """Each as (context, singular, plural), wherever the call stands."""
    for call in ast.walk(ast.parse(source)):
        if not isinstance(call, ast.Call):
            continue
        function = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        roles = ARGUMENTS.get(function.removesuffix("_lazy"))
        if roles is None:
            continue
        arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
        # Anything but a literal is given as its code, which no catalogue holds.
        texts = [a.value if isinstance(a, ast.Constant) else ast.unparse(a) for a in arguments]
        given = dict(zip(roles, texts, strict=False))
        yield given.get("context"), given["singular"], given.get("plural", "")


def in_template(source):
    """As they are looked up when the template is drawn."""
    nodes = engines["django"].from_string(source).template.nodelist
    for node in nodes.get_nodes_by_type(TranslateNode):
        phrase = node.filter_expression.var
        yield _context_of(node), (phrase.literal or phrase.var).replace("%", "%%"), ""
    for node in nodes.get_nodes_by_type(BlockTranslateNode):
        singular, _ = node.render_token_list(node.singular)
        plural, _ = node.render_token_list(node.plural)
        yield _context_of(node), singular, plural
    for token in Lexer(source).tokenize():
        if token.token_type in (TokenType.VAR, TokenType.BLOCK):
            for _quote, text in CONSTANT.findall(token.contents):
                yield None, text.replace("%", "%%"), ""


def _context_of(node):
    return node.message_context.resolve({}) if node.message_context else None
