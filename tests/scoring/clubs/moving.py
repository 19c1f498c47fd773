"""Going through the import of past results as a browser would, for tests."""

import html
import re

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.scoring.helpers import text_of

HEADINGS = "Date;Player 1;Player 2;Score 1;Score 2|"


class Import:
    """In a text, | ends a line."""

    def __init__(self, circle, content, game="kasino"):
        self.circle = circle
        content = content if isinstance(content, bytes) else content.replace("|", "\n").encode()
        self.page = self._post({"file": SimpleUploadedFile("results", content)})
        if game and 'name="answer-game"' in self.page.text:
            self.send(**{"answer-game": game})

    def _post(self, fields):
        return self.circle.client.post(self.circle.path + "import/", fields, follow=True)

    @property
    def text(self):
        return text_of(self.page)

    @property
    def questions(self):
        inquiry = self.page.context["chooser"].inquiry
        return inquiry.questions if inquiry else []

    def fields(self, **more):
        grid = re.search(r'name="grid" value="([^"]+)"', self.page.text)[1]
        return {"grid": html.unescape(grid), **more}

    def send(self, **fields):
        self.page = self._post(self.fields(**fields))
        return self

    def answer(self, *labels):
        """One for each question on the page."""
        answers = {}
        for question, label in zip(self.questions, labels, strict=True):
            values = {str(shown): value for value, shown in question.options.items()}
            answers[f"answer-{question.key}"] = values[label]
        return self.send(**answers)

    def adding(self):
        """The fields of the last button."""
        return self.fields(add=re.search(r'name="add" value="(\w+)"', self.page.text)[1])

    def add(self):
        self.page = self._post(self.adding())
        return self.text


def results_of(circle):
    """Each as (day, sides, totals, winner), in the order of play."""
    played = [(one["record"], one["result"]) for one in circle.export()["matches"]]
    return [
        (record["date"], record["sides"], result.get("totals"), result["winner"])
        for record, result in played
    ]


def undo(circle):
    return circle.post(f"import/{circle.club.imports.latest('pk').pk}/undo/")
