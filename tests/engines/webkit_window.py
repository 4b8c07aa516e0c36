"""A window with nothing but WebKit in it, for WebKitWebDriver to drive. Debian's own Python runs it.

The driver's own MiniBrowser has a toolbar, and asks a person where to save or print.
"""

import sys
from pathlib import Path

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("WebKit2", "4.1")

from gi.repository import Gtk, WebKit2  # noqa: E402 - after the versions are chosen

downloads, proxy = Path(sys.argv[1]), sys.argv[2]


def open_window(_session):
    view = WebKit2.WebView(web_context=context, is_controlled_by_automation=True)
    view.get_website_data_manager().set_network_proxy_settings(
        WebKit2.NetworkProxyMode.CUSTOM, WebKit2.NetworkProxySettings(proxy, ["127.0.0.1"])
    )
    # Under a driver print() does nothing. This one returns before the printing starts, as on an iPhone.
    scripts = view.get_user_content_manager()
    scripts.register_script_message_handler("print")
    scripts.connect("script-message-received", lambda *_: print_to_file(view))
    scripts.add_script(
        WebKit2.UserScript(
            "window.print = () => webkit.messageHandlers.print.postMessage(null)",
            WebKit2.UserContentInjectedFrames.TOP_FRAME,
            WebKit2.UserScriptInjectionTime.START,
        )
    )
    window = Gtk.Window(child=view)
    window.show_all()
    view.grab_focus()
    return view


def print_to_file(view):
    (downloads / "printed-address.txt").write_text(view.get_uri())  # What a browser would put in the footer.
    settings = Gtk.PrintSettings()
    settings.set_printer("Print to File")
    settings.set(Gtk.PRINT_SETTINGS_OUTPUT_URI, (downloads / "printed.pdf").as_uri())
    WebKit2.PrintOperation(web_view=view, print_settings=settings).print_()


def save(download, name):
    download.set_destination((downloads / name).as_uri())
    return True


def start(_context, session):
    about = WebKit2.ApplicationInfo()
    about.set_name("WebKit")
    about.set_version(WebKit2.get_major_version(), WebKit2.get_minor_version(), WebKit2.get_micro_version())
    session.set_application_info(about)
    session.connect("create-web-view", open_window)
    session.connect("will-close", Gtk.main_quit)


context = WebKit2.WebContext.new_ephemeral()
context.set_preferred_languages(["es-ES"])
context.set_automation_allowed(True)
context.connect("automation-started", start)
context.connect("download-started", lambda _context, download: download.connect("decide-destination", save))
Gtk.main()
