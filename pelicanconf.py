"""Pelican's settings. `bingo build` adds the output folder and the site's address."""

from bingo import paths
from bingo.common.pool import in_play
from bingo.site import content, templating

SITENAME = content.load_site().name
DEFAULT_LANG = "es"
TIMEZONE = "Europe/Madrid"

PATH = str(paths.CONTENT)
THEME = str(paths.THEME)
THEME_STATIC_PATHS: list[str] = []  # bingo.site.build copies them, with the bundle.
STATIC_PATHS = ["favicon.ico"]
IGNORE_FILES = ["*~", ".#*", ".DS_Store"]

PAGE_URL = "{slug}"
PAGE_SAVE_AS = "{slug}/index.html"
SLUGIFY_SOURCE = "basename"
TEMPLATE_PAGES = {
    "root/situations.json": "situations.json",
    "root/manifest.webmanifest": "manifest.webmanifest",
    "pages/offline.html": "sin-conexion/index.html",
    "pages/guide.html": "como-organizar/index.html",
    "pages/own-diploma.html": "diploma/index.html",
    "root/robots.txt": "robots.txt",
}

JINJA_ENVIRONMENT = dict(templating.OPTIONS)
JINJA_FILTERS = templating.FILTERS
JINJA_GLOBALS = {"situations": in_play(content.load_pool())}

# Pages only: no blog, feeds or plugins.
ARTICLE_PATHS: list[str] = []
DIRECT_TEMPLATES: list[str] = []
PLUGINS: list[str] = []
FEED_ALL_ATOM = CATEGORY_FEED_ATOM = TRANSLATION_FEED_ATOM = AUTHOR_FEED_ATOM = AUTHOR_FEED_RSS = None
