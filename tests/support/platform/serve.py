"""Puts the library lti1p3platform on HTTP, as a course platform on a free port of localhost.

The library makes each launch, and checks the tool's links, requests for access and scores. It has no dynamic
registration, so that part is ours. A test describes a launch as JSON, and reads what has happened from /state.
"""

import json
import sys
import threading
import time
from datetime import datetime
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import jwt
from jwcrypto.jwk import JWK
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService

CLIENT, DEPLOYMENT = "client-1", "deployment-1"
TOOL_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-tool-configuration"

# `answers` replaces the answer for a path, as [status, headers, body].
state = {"tool": None, "requests": [], "links": [], "scores": [], "too_early": 0, "answers": {}}
registration = Registration().set_client_id(CLIENT).set_deployment_id(DEPLOYMENT)
stored_at = {}


def new_keys():
    key = JWK.generate(kty="RSA", size=2048)
    return key.export_to_pem(private_key=True, password=None).decode(), key.export_to_pem().decode()


def replace_keys():
    private, public = new_keys()
    registration.set_platform_private_key(private).set_platform_public_key(public)


def register(tool):
    state["tool"] = tool
    launch_url = tool["redirect_uris"][0]
    registration.set_oidc_login_url(tool["initiate_login_uri"]).set_tool_key_set_url(tool["jwks_uri"])
    registration.set_launch_url(launch_url).set_deeplink_launch_url(launch_url)
    return {"client_id": CLIENT, TOOL_CONFIGURATION: {"deployment_id": DEPLOYMENT}}


class Platform(LTI1P3PlatformConfAbstract):
    def init_platform_config(self):
        self._registration = registration

    def get_registration_by_params(self):
        return registration


class Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class Launch(LTIAdvantageMessageLaunchAbstract):
    def prepare_launch(self, request):
        assert request["redirect_uri"] in state["tool"]["redirect_uris"]
        launch = self.described = json.loads(request["lti_message_hint"])
        self.set_user_data(request["login_hint"], launch["roles"], launch.get("name"), launch.get("email"))
        self.set_launch_context_claim(launch["course"], context_title=launch["course"])
        self.set_resource_link_claim("link", title=launch.get("title"))
        self.set_custom_parameters_claim(launch.get("custom", {}))
        if "column" in launch:
            columns = launch.get("columnsAt", ADDRESS) + "/columns"
            self.set_ags(columns, f"{columns}/{launch['column']}?course=1")
        if launch.get("isDeepLinking"):
            self.set_dl(f"{ADDRESS}/link", extra_data="data-1")

    def render_launch_form(self, form):
        token = altered(form["id_token"], self.described)
        return (
            f'<form method="post" action="{escape(form["launch_url"])}">'
            f'<input name="id_token" value="{token}"><input name="state" value="{escape(form["state"])}"></form>'
            + ("" if self.described.get("isHeld") else "<script>document.forms[0].submit()</script>")
        )


def altered(token, launch):
    """The token with other claims, or with a false signature."""
    if "claims" not in launch and "forgery" not in launch:
        return token
    claims = jwt.decode(token, options={"verify_signature": False}) | launch.get("claims", {})
    key, algorithm = {
        None: lambda: (registration.get_platform_private_key(), "RS256"),
        "another key": lambda: (new_keys()[0], "RS256"),
        "none": lambda: (None, "none"),
        "HS256": lambda: (registration.get_jwks()[0]["n"], "HS256"),
    }[launch.get("forgery")]()
    return jwt.encode(claims, key, algorithm, {"kid": launch.get("kid", registration.get_kid())})


class Grades(AssignmentsGradesService):
    find_lineitems = find_lineitem = create_lineitem = update_lineitem = delete_lineitem = get_results = None

    def update_score(self, column, score):
        # This is Moodle's rule, in whole seconds.
        dated = datetime.fromisoformat(score["timestamp"].replace("Z", "+00:00")).timestamp()
        if int(dated) <= stored_at.get((column, score["userId"]), 0):
            state["too_early"] += 1
            return UpdateScoreStatus.OLD_TIMESTAMP
        stored_at[column, score["userId"]] = int(time.time())
        state["scores"].append({"column": column} | score)
        return UpdateScoreStatus.SUCCESS


def configuration():
    paths = {"authorization_endpoint": "authorize", "token_endpoint": "token", "jwks_uri": "keys"}
    paths["registration_endpoint"] = "register"
    return {"issuer": ADDRESS} | {name: f"{ADDRESS}/{path}" for name, path in paths.items()}


def course_page(launch):
    login = Login(None, Platform())
    login.set_lti_message_hint(launch)
    address = escape(login.initiate_login(json.loads(launch)["user"]))
    if json.loads(launch).get("isInTab"):
        return f'<a href="{address}" target="_blank">Open</a>'
    return f'<iframe src="{address}" width="1200" height="760"></iframe>'


def answer(request):
    """A page as text, JSON, or a whole [status, headers, body]."""
    match request.path.split("/")[1:]:
        case ["course"]:
            return course_page(request.get_data["launch"])
        case ["authorize"]:
            return Launch(request, Platform()).lti_launch()
        case ["keys"]:
            return Platform().get_jwks()
        case ["token"]:
            return Platform().get_access_token(request.form_data)
        case ["link"]:
            items = Platform().validate_deeplinking_resp(request.form_data)
            claims = jwt.decode(request.form_data["JWT"], options={"verify_signature": False})
            state["links"].append({"items": items, "claims": claims})
            return "<main><h1>Linked</h1></main>"
        case ["columns", column, "scores"] if request.get_data == {"course": "1"}:
            response = Grades(request, Platform(), f"{ADDRESS}/columns").handle_update_score(column)
            return [response.code, {}, response.message]
        case ["configuration"]:
            return configuration()
        case ["register"] if request.headers["Authorization"] == "Bearer registration-token":
            return register(request.json)
        case ["new-keys"]:
            replace_keys()
            return {}
        case ["state"]:
            state.update(request.json or {})
            return state
    return [404, {}, ""]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, kind = urlsplit(self.path), self.headers.get("Content-Type", "")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        request = SimpleNamespace(
            method=self.command,
            path=address.path,
            headers=self.headers,
            get_data=dict(parse_qsl(address.query)),
            form_data=dict(parse_qsl(body)),
            json=json.loads(body) if "json" in kind else None,
        )
        if address.path != "/state":
            state["requests"].append(address.path)
        given = state["answers"].get(address.path) or answer(request)
        if isinstance(given, str):
            given = [200, {"Content-Type": "text/html; charset=utf-8"}, "<!doctype html>" + given]
        elif isinstance(given, dict):
            given = [200, {"Content-Type": "application/json"}, json.dumps(given)]
        status, headers, text = given
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(text.encode()), "Connection": "close"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
ADDRESS = f"http://localhost:{server.server_port}"
registration.set_iss(ADDRESS)
replace_keys()
threading.Thread(target=server.serve_forever, daemon=True).start()
print(ADDRESS, flush=True)
# The input ends when the test does.
sys.stdin.read()
