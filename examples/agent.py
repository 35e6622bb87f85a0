"""A UIAP agent on Python's standard library.

    python3 agent.py                  lists what the shared tab shows
    python3 agent.py button "Save"    clicks that control, and tells what changed

It needs UIAP_BRIDGE_URL and UIAP_BRIDGE_TOKEN.
"""

import json
import os
import sys
import urllib.error
import urllib.request
import uuid
from datetime import datetime, timezone

# The relay is on this machine, so the token must not go to a proxy.
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Session:
    def __init__(self, base_url, token):
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/uiap+json"}
        sessions = f"{base_url.rstrip('/')}/uiap/sessions"
        offer = {"supportedVersions": ["0.1"], "supportedProfiles": ["web@0.1"], "peer": {"name": "Python example"}}
        self.url = f"{sessions}/{self.post(sessions, 'session.initialize', offer)['sessionId']}"
        self.stream = opener.open(urllib.request.Request(f"{self.url}/events", headers=self.headers))

    def post(self, url, message_type, payload):
        envelope = {
            "uiap": "0.1",
            "kind": "request",
            "type": message_type,
            "id": str(uuid.uuid4()),
            "ts": datetime.now(timezone.utc).isoformat(),
            "source": {"role": "agent", "id": "python-example"},
            "payload": payload,
        }
        with opener.open(urllib.request.Request(url, json.dumps(envelope).encode(), self.headers)) as response:
            answer = json.load(response)
        if answer["kind"] == "error":
            raise RuntimeError(answer["payload"]["message"])
        return answer["payload"]

    def send(self, message_type, **payload):
        return self.post(f"{self.url}/messages", message_type, payload)

    def act(self, **request):
        """Requests an action, and follows the events to its one result."""
        handle = self.send("action.request", **request)["actionHandle"]
        for line in self.stream:
            if not line.startswith(b"data:"):
                continue
            event = json.loads(line[len(b"data:") :])
            if event["payload"].get("actionHandle") != handle:
                continue
            if event["type"] == "action.confirmation.request":
                print("Approve or deny it in the UIAP Bridge popup.", flush=True)
            if event["type"] == "action.result":
                return event["payload"]
        raise RuntimeError("The stream ended before the result came. Look at the page before you try again.")

    def close(self):
        self.send("session.terminate")
        self.stream.close()


def show(elements):
    for element in elements:
        # As JSON, a page's text cannot send escape codes to the terminal.
        print(element["role"], json.dumps(element.get("name", "")))


def click(session, role, name):
    result = session.act(actionId="ui.activate", target={"ref": {"by": "semantic", "role": role, "name": name}})
    if result["status"] != "succeeded":
        raise RuntimeError(f"{result['error']['code']}: {json.dumps(result['error']['message'])}")
    print("succeeded")
    changes = result.get("metadata", {}).get("changes", {})
    show(changes.get("added", []) + changes.get("updated", []))


def main(arguments):
    base_url, token = os.environ.get("UIAP_BRIDGE_URL"), os.environ.get("UIAP_BRIDGE_TOKEN")
    if not base_url or not token or len(arguments) not in (0, 2):
        sys.exit(__doc__)
    session = Session(base_url, token)
    try:
        if arguments:
            click(session, *arguments)
        else:
            show(session.send("web.state.get")["graph"]["elements"])
    finally:
        session.close()


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except urllib.error.HTTPError as refusal:
        sys.exit(json.load(refusal)["payload"]["message"])
    except OSError as error:
        sys.exit(f"The relay cannot be reached: {error}")
    except RuntimeError as error:
        sys.exit(str(error))
