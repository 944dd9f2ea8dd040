"""The app through Flask's client: its pages as documents, and their forms sent as a browser would."""

from io import BytesIO
from pathlib import Path

import lxml.html

from elobatch.app.site import create_site
from elobatch.app.workspace import Workspace


class Client:
    def __init__(self, scratch=Path("scratch")):
        scratch.mkdir(exist_ok=True)
        workspace = Workspace(8000, "key", scratch.resolve())
        self.site, self.origin, self.address = create_site(workspace), f"http://{workspace.host}", "/"
        self._client = self.site.test_client()
        self.get("/?key=key")

    def ask(self, address, data=None):
        return self._client.open(
            address,
            method="GET" if data is None else "POST",
            data=data,
            base_url=self.origin,
            headers={"Origin": self.origin, "Referer": self.origin + self.address},
            follow_redirects=True,
        )

    def get(self, address):
        return self._show(self.ask(address))

    def post(self, address, **data):
        return self._show(self.ask(address, data))

    def _show(self, response):
        page = lxml.html.fromstring(response.text)
        assert response.status_code == 200, text_of(page.get_element_by_id("notices"))
        self.page, self.address = page, response.request.full_path
        return page

    def send(self, form, files=(), **values):
        uploads = {"files": [(BytesIO(Path(each).read_bytes()), Path(each).name) for each in files]}
        return self.post(form.action, **dict(form.form_values()) | values | uploads)

    def form(self, ending):
        return next(each for each in self.page.forms if (each.action or "").endswith(ending))

    def press(self, label, **values):
        button = next(each for each in self.page.iter("button") if label in text_of(each))
        form = next(button.iterancestors("form"))
        form.action = button.get("formaction", form.action)
        return self.send(form, **values, **{button.get("name"): ""} if button.get("name") else {})

    def link(self, label):
        return next(each.get("href") for each in self.page.iter("a") if text_of(each).startswith(label))

    def go(self, label):
        return self.get(self.link(label))

    def rate(self, *files):
        self.get("/")
        return self.send(self.form("/rate"), files)

    def download(self, label, name):
        with self.ask(self.link(label)) as response:
            assert "attachment" in response.headers["Content-Disposition"]
            Path(name).write_bytes(response.data)
        return Path(name)

    def text(self, element_id="main"):
        return text_of(self.page.get_element_by_id(element_id))


def text_of(element):
    return " ".join(" ".join(element.itertext()).split())
