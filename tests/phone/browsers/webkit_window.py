"""A WebKit window that a driver can steer, and that keeps its storage and downloads in a folder.

Run by the system's Python, which has the bindings.
"""

import sys

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("WebKit2", "4.1")
from gi.repository import Gtk, WebKit2  # noqa: E402

folder = sys.argv[1]
storage = WebKit2.WebsiteDataManager(
    base_data_directory=f"{folder}/data", base_cache_directory=f"{folder}/cache"
)
context = WebKit2.WebContext(website_data_manager=storage)


def new_window(session):
    view = WebKit2.WebView(web_context=context, is_controlled_by_automation=True)
    window = Gtk.Window(default_width=390, default_height=664)
    view.connect("close", lambda _: window.destroy())
    window.add(view)
    window.show_all()
    view.load_uri("about:blank")
    return view


def begin(context, session):
    about = WebKit2.ApplicationInfo()
    about.set_name("MiniBrowser")  # the name that Selenium asks for
    about.set_version(WebKit2.get_major_version(), WebKit2.get_minor_version(), 0)
    session.set_application_info(about)
    session.connect("create-web-view", new_window)


def save(download, name):
    download.set_destination(f"file://{folder}/downloads/{name}")
    return True


context.connect("automation-started", begin)
context.connect(
    "download-started", lambda _, download: download.connect("decide-destination", save)
)
context.set_automation_allowed(True)
Gtk.main()
