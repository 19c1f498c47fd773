"""The one way in which tests and benchmarks use a browser: as a player uses a phone.

phone.py              `Phone`: open, tap, press, type, sees, go offline, restart
match_screens.py      its actions on the home page and the scoreboard, and their markup
pad_screen.py         its actions on the pad, and their markup
pocket_app.py         its actions in the pocket edition
new.py                makes a phone with each browser in it
thumb.js, thumb.py    find what to tap, inside the page
playwright_engine.py  steers Chromium
webdriver_engine.py   steers Firefox, WebKit, and a Chromium that keeps its storage
browsers/             starts each of them
"""
