"""Filling in a page's result form as a browser would, so that tests send only what a page has."""

from html.parser import HTMLParser

from tests.scoring.helpers import text_of


class _ResultsForm(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.inputs, self.buttons, self.action, self.is_inside = [], [], None, False
        self.feed(html)

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        if tag == "form":
            self.is_inside = attributes.get("id") == "results"
            self.action = attributes.get("action") if self.is_inside else self.action
        elif self.is_inside and "name" in attributes:
            (self.buttons if tag == "button" else self.inputs).append(attributes)

    def handle_endtag(self, tag):
        self.is_inside &= tag != "form"


class OpenForm:
    """A table's page or a round's grid, open on some phone. Each method returns the form itself."""

    def __init__(self, hall, way, table=1, round_number=1, match=1):
        self.client, self.is_grid = hall.client, way == "grid"
        self.at(table, match)
        page = "results/" if self.is_grid else f"tables/{table}/?match={match}"
        self.address = f"{hall.path}rounds/{round_number}/{page}"
        self._show(self.client.get(self.address))

    def _show(self, response):
        self.response, self.text, self.form = (
            response,
            text_of(response),
            _ResultsForm(response.text),
        )

    def at(self, table, match=1):
        """Goes to a row of the grid."""
        self.prefix = f"t{table}m{match}-" if self.is_grid else ""
        return self

    def fields(self, kind):
        return [one for one in self.form.inputs if one["name"].startswith(self.prefix + kind)]

    def totals(self):
        return [box["value"] for box in self.fields("total")]

    def type(self, *totals):
        """None leaves a box as it is."""
        for box, total in zip(self.fields("total"), totals, strict=True):
            box["value"] = box["value"] if total is None else str(total)
        return self

    def tick(self, kind, *places):
        """Exactly those of the row's `absent` or `winner` boxes, counted from 0."""
        for place, box in enumerate(self.fields(kind)):
            box.pop("checked", None)
            box |= {"checked": None} if place in places else {}
        return self

    def answers(self):
        return [button for button in self.form.buttons if button["name"].startswith(self.prefix)]

    def save(self, answer=None):
        """With the Save button, or with the answer of that number to the row's question."""
        sent = {}
        pressed = [] if answer is None else [self.answers()[answer]]
        for field in self.form.inputs + pressed:
            if field.get("type") != "checkbox" or "checked" in field:
                sent.setdefault(field["name"], []).append(field.get("value", "on"))
        self._show(self.client.post(self.form.action or self.address, sent, follow=True))
        return self
