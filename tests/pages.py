"""The pages of a world, served on loopback at the world's own time."""

import re
from contextlib import contextmanager
from html import unescape

import httpx
from prometheus_client import CollectorRegistry

from stridewatch.worker.usecases.links import page_access
from stridewatch.worker.web.listening import listening
from stridewatch.worker.web.pages import addresses
from stridewatch.worker.web.routes import routes

_FORM = re.compile(r'<form method="post" action="(?P<action>[^"]+)".*?</form>', re.DOTALL)
_HIDDEN = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)">')


class Site:
    is_healthy = True

    def __init__(self, runtime):
        self.runtime, self.registry = runtime, CollectorRegistry()
        self.requested = []
        self.url = ""

    def request(self, athlete_id):
        self.requested.append(athlete_id)

    def home(self, athlete_id=None, renew=False):
        return addresses(self.url, page_access(self.runtime, athlete_id, renew))["home"]

    @contextmanager
    def client(self, athlete_id=None):
        """It is signed in, and has no browser."""
        with httpx.Client(base_url=f"{self.url}/app/", follow_redirects=True, timeout=60) as client:
            client.get(self.home(athlete_id)).raise_for_status()
            yield client


@contextmanager
def served(world, runtime=None):
    site = Site(runtime or world.runtime)
    with listening(routes(site.runtime, site, clock=lambda: world.now), "127.0.0.1", 0) as port:
        site.url = f"http://127.0.0.1:{port}"
        yield site


def fields_of(page, action):
    """Gives the hidden fields of the page's first form for that action."""
    form = next(form for form in _FORM.finditer(page.text) if form["action"] == action)
    fields = {}
    for name, value in _HIDDEN.findall(form[0]):
        fields.setdefault(name, []).append(unescape(value))
    return fields


def send(client, page, action, files=None, **typed):
    return client.post(page.url.join(action), data=fields_of(page, action) | typed, files=files)


def text_of(page):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", page.text)).split())
