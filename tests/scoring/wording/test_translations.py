import re
import shutil
import subprocess
import sys
from pathlib import Path

import polib
import pytest

from scoring.wording.languages import LANGUAGE_CODE, LANGUAGES
from tests.scoring.wording import sentences

ROOT = Path(__file__).parents[3]
CODES = [code for code, _ in LANGUAGES if code != LANGUAGE_CODE]

# These stand alone in a cell or on a token, so no sentence puts a full stop after them.
MAY_BE_ABBREVIATED = {"Deal", "%(count)s pt", "about %(hours)s h", "forfeit", "walkover"}
NAME_BEFORE_STOP = re.compile(r"%\((side|name|dealer)\)s(?=\.)")
NUMBERED_THING = re.compile(
    r"\b(?:deal|round|table|move|match|player|line)\s(%\((?!count)\w+\)s)", re.IGNORECASE
)
RETIRED_WORDS = {
    "fi": {
        r"^ilmoita$": "ilmoita voitto",
        r"silmämääräi": "eniten",
        r"pisteytyslink": "kirjauslinkki",
        r"pöytäkort": "pöytälappu",
        r"\w & \w+$": "ja",
    },
    "lt": {
        r"\bkrūv(?!el)": "derinys for a build, krūvelė for a pile",
        r"\bdalijim(ai|as)\b(?!$)": "padalijimas",
        r"importuo": "įkelti",
        r"slaptafraz": "slapta frazė",
        r"\w & \w+$": "ir",
    },
}


def catalog(language, root=ROOT):
    return polib.pofile(root / f"scoring/locale/{language}/LC_MESSAGES/django.po")


def forms(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def texts(language):
    return [(entry, text) for entry in catalog(language) for text in forms(entry)]


def by_source(entries):
    return {(e.msgctxt, e.msgid, e.msgid_plural): forms(e) for e in entries}


@pytest.mark.parametrize("language", CODES)
def test_nothing_is_missing_or_fuzzy(language):
    assert [e.msgid for e in catalog(language) if e.fuzzy or not all(forms(e))] == []


@pytest.mark.parametrize("language", CODES)
def test_translations_keep_their_placeholders_and_markup(language):
    def marks(text):
        return set(re.findall(r"%\(\w+\)\w|%[^(]|</?\w+>", text))

    for entry in catalog(language):
        for text in filter(None, forms(entry)):
            # A language's singular may also serve 21, so a count may be added but never lost.
            assert marks(entry.msgid) <= marks(text) <= marks(entry.msgid + entry.msgid_plural)


@pytest.mark.parametrize("language", CODES)
def test_a_phrase_that_may_end_a_sentence_brings_no_full_stop_of_its_own(language):
    """A title such as "Kasino, 16 p." would come out as "16 p.."."""
    phrases = [(e.msgid, text) for e, text in texts(language) if not e.msgid.endswith(".")]
    abbreviated = {english for english, text in phrases if text.endswith(".")}
    assert abbreviated <= MAY_BE_ABBREVIATED


@pytest.mark.parametrize("language", CODES)
def test_no_translation_has_two_full_stops_in_a_row(language):
    assert [text for _, text in texts(language) if ".." in text] == []


@pytest.mark.parametrize("language", CODES)
def test_no_translation_moves_a_name_before_a_full_stop(language):
    """Namesakes are told to add an initial, so a name may end in a full stop too."""
    for entry, text in texts(language):
        assert set(NAME_BEFORE_STOP.findall(text)) <= set(NAME_BEFORE_STOP.findall(entry.msgid))


def test_a_lithuanian_number_that_names_one_thing_does_not_read_as_a_count():
    """Deal 1 is "padalijimas Nr. 1", because "1 padalijimas" is one deal."""
    numbers = [(n, text) for e, text in texts("lt") for n in NUMBERED_THING.findall(e.msgid)]
    assert numbers
    assert [text for n, text in numbers if not re.search(rf"Nr\.\s{re.escape(n)}", text)] == []


@pytest.mark.parametrize("language", CODES)
def test_one_thing_goes_by_one_word(language):
    for retired, word in RETIRED_WORDS[language].items():
        found = [text for _, text in texts(language) if re.search(retired, text, re.IGNORECASE)]
        assert found == [], f"The word is: {word}."


@pytest.mark.parametrize("language", CODES)
def test_the_compiled_catalog_is_current(language):
    source = catalog(language)
    compiled = polib.mofile(str(Path(source.fpath).with_suffix(".mo")))
    assert by_source(compiled) == by_source(source), "Run `make translations`."


@pytest.mark.skipif(not shutil.which("xgettext"), reason="Finding the sentences needs gettext.")
def test_the_catalogs_hold_every_sentence_of_the_source(tmp_path):
    for folder in ("referee", "scoring", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "manage.py", tmp_path)
    subprocess.run([sys.executable, "manage.py", "makemessages", "--all"], cwd=tmp_path, check=True)
    for language in CODES:
        found, listed = by_source(catalog(language, tmp_path)), by_source(catalog(language))
        assert found.keys() == listed.keys(), "Run `make translations`."


@pytest.mark.parametrize("language", CODES)
def test_the_catalogs_hold_the_sentences_that_makemessages_would_miss(language):
    """It does not look inside f-strings, for one."""
    asked = set()
    for path in (ROOT / "scoring").rglob("*.py"):
        asked.update(sentences.in_python(path.read_text("utf-8")))
    for path in (ROOT / "templates").rglob("*.*"):
        asked.update(sentences.in_template(path.read_text("utf-8")))
    missing = asked - by_source(catalog(language)).keys()
    assert not missing, "Give each a plain call of its own, and run `make translations`."


@pytest.mark.parametrize(
    ("source", "sentence"),
    [
        ("""f"{_('Result')}: {headline}" """, (None, "Result", "")),
        ("""f"{pgettext_lazy('rank', 'ace')}" """, ("rank", "ace", "")),
        ("translation.ngettext('deal', 'deals', count)", (None, "deal", "deals")),
        ("gettext(message='Result')", (None, "Result", "")),
        ("_(f'{count} deals')", (None, "f'{count} deals'", "")),
    ],
)
def test_a_sentence_is_found_in_any_call(source, sentence):
    assert list(sentences.in_python(source)) == [sentence]


@pytest.mark.parametrize(
    ("source", "sentence"),
    [
        ("{% if a %}{% translate 'Table' context 'club' %}{% endif %}", ("club", "Table", "")),
        ("{% translate label %}", (None, "label", "")),
        ("{{ name|default:_('Guest') }}", (None, "Guest", "")),
        (
            "{% blocktranslate count n=1 %}deal{% plural %}{{ n }} deals{% endblocktranslate %}",
            (None, "deal", "%(n)s deals"),
        ),
    ],
)
def test_a_sentence_is_found_in_any_tag(source, sentence):
    assert list(sentences.in_template("{% load i18n %}" + source)) == [sentence]


def test_no_translating_function_goes_by_a_name_that_gettext_would_miss():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "scoring").rglob("*.py"))
    assert set(re.findall(r"(\w*gettext\w*) as (\w+)", source)) == {
        ("gettext", "_"),
        ("gettext_lazy", "_"),
    }
