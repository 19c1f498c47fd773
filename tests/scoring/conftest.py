import pytest
from django.db import connection
from django.template.base import Template
from django.test import override_settings


@pytest.fixture(autouse=True)
def _database(db):
    """Nearly every page reads it."""


@pytest.fixture(autouse=True)
def _static_files_are_found_when_asked_for():
    """Or else every new test client would begin by listing them all."""
    with override_settings(WHITENOISE_AUTOREFRESH=True):
        yield


@pytest.fixture(autouse=True)
def _templates_make_no_queries(monkeypatch):
    render = Template.render

    def without_queries(template, context):
        def refuse(execute, sql, *_):
            pytest.fail(f"{template.name} made a query: {sql}")

        with connection.execute_wrapper(refuse):
            return render(template, context)

    monkeypatch.setattr(Template, "render", without_queries)
