#!/usr/bin/env python3
"""Sends an Earshot export to the project that is open in Wwise.

usage: send_to_wwise.py wwise-2025.json [URL]

Switch on the Wwise Authoring API in Wwise's user preferences first.

The script records in each object's notes what it has sent. It leaves alone
whatever someone has changed in Wwise since, exactly as the editor does.
"""
from __future__ import annotations

import base64
import dataclasses
import hashlib
import http.client
import json
import math
import pathlib
import re
import sys
import urllib.error
import urllib.request
from typing import Any, Iterator

TIMEOUT_S = 60
# The record for a curve of a new attenuation, which may be overwritten.
NOT_YET_SENT = "nothing yet"
# The property that makes up for the normalisation of a bus's response.
GAIN = "BusVolume"


@dataclasses.dataclass
class Part:
    """A property, an RTPC, an attenuation curve, the reverb or the notes."""

    kind: str = "property"
    fingerprint: str = ""
    value: Any = None
    id: str = ""


@dataclasses.dataclass
class Wanted:
    """An object as the export describes it."""

    parent: str
    type: str
    name: str
    is_container: bool
    parts: dict[str, Part]


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:8]


def value_fingerprint(value: Any) -> str:
    """Rounds a number as the export does, and names a referenced object."""
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, (int, float)):
        return f"{math.floor(value * 1e4 + 0.5) / 1e4:.6g}"
    if isinstance(value, dict):
        return str(value.get("name", "none"))
    return str(value).split("\\")[-1]


def curve_fingerprint(curve: Any) -> str:
    text = curve.get("use", "")
    for point in curve.get("points", []):
        x, y = value_fingerprint(point["x"]), value_fingerprint(point["y"])
        text += f" {x} {y} {point.get('shape', '')}"
    return digest(text.encode())


def parse_notes(notes: str) -> tuple[str, dict[str, str]]:
    """Returns the other text, and the fingerprints that were last sent."""
    text, sent = "", {}
    for line in re.split(r"\r?\n", notes):
        if record := re.fullmatch("Earshot sent (.*?) = (.*)", line):
            sent[record[1]] = record[2]
        else:
            text += line + "\n"
    return text.rstrip(" \n"), sent


def format_notes(text: str, sent: dict[str, str]) -> str:
    lines = [f"Earshot sent {key} = {sent[key]}\n" for key in sorted(sent)]
    return (text and text + "\n\n") + "".join(lines)


def add_rtpc(rtpc: Any, parts: dict[str, Part]) -> None:
    parameter = value_fingerprint(rtpc.get("@ControlInput"))
    key = name = f"RTPC {rtpc.get('@PropertyName', '')} by {parameter}"
    number = 1
    while key in parts:
        number += 1
        key = f"{name} {number}"
    fingerprint = curve_fingerprint(rtpc.get("@Curve", {}))
    parts[key] = Part("rtpc", fingerprint, rtpc, rtpc.get("id", ""))


def wanted_reverb(slot: Any, folder: pathlib.Path) -> Part:
    """Puts the response into the call, as Wwise may not see our files."""
    effect = slot["@Effect"]
    files = effect["import"]["files"]
    data = (folder / files[0]["audioFile"]).read_bytes()
    name = f"{effect['name']}_{digest(data)}.wav"
    files[0] = {"audioFileBase64": f"{name}|{base64.b64encode(data).decode()}"}
    return Part("reverb", digest(data), slot)


def wanted_children(
    parent: str, children: Any, folder: pathlib.Path
) -> Iterator[Wanted]:
    for child in children:
        parts = {
            key[1:]: Part("property", value_fingerprint(value), value)
            for key, value in child.items()
            if key.startswith("@") and not isinstance(value, list)
        }
        for rtpc in child.get("@RTPC", []):
            add_rtpc(rtpc, parts)
        if "@Effects" in child:
            parts["reverb"] = wanted_reverb(child["@Effects"][0], folder)
        if text := parse_notes(child.get("notes", ""))[0]:
            parts["notes"] = Part("notes", digest(text.encode()), text)
        name = child["name"]
        yield Wanted(parent, child["type"], name, "@RTPC" in child, parts)
        inner = child.get("children", [])
        yield from wanted_children(f"{parent}\\{name}", inner, folder)


def wanted_objects(file: pathlib.Path) -> list[Wanted]:
    objects: list[Wanted] = []
    for call in json.loads(file.read_text(encoding="utf-8"))["calls"]:
        args = call["args"]
        if "curveType" in args:
            curve = Part("curve", curve_fingerprint(args), args)
            objects[-1].parts["curve " + args["curveType"]] = curve
        else:
            top = args["objects"][0]
            objects += wanted_children(
                top["object"], top["children"], file.parent)
    return objects


class Sender:
    """Brings one object after another up to date."""

    def __init__(self, url: str) -> None:
        self.url = url
        no_proxy = urllib.request.ProxyHandler({})
        self.opener = urllib.request.build_opener(no_proxy)
        # For each path in the export, the object's path in Wwise.
        self.paths: dict[str, str] = {}

    def call(self, function: str, args: Any, **options: Any) -> Any:
        uri = "ak.wwise.core.object." + function
        body = json.dumps({"uri": uri, "args": args, "options": options})
        headers = {"Content-Type": "application/json"}
        try:
            request = urllib.request.Request(self.url, body.encode(), headers)
            with self.opener.open(request, timeout=TIMEOUT_S) as answer:
                return json.loads(answer.read() or "{}")
        except urllib.error.HTTPError as refusal:
            reason = refusal.read().decode(errors="replace")
            sys.exit(f"Wwise refused {uri}: {reason}")
        except (OSError, ValueError, http.client.HTTPException) as problem:
            sys.exit(f"Wwise does not answer at {self.url}: {problem}")

    def query(self, waql: str, *fields: str) -> Any:
        return self.call("get", {"waql": waql}, **{"return": fields})["return"]

    def get(self, guid: str, *fields: str) -> Any:
        return self.query(f'$ "{guid}"', *fields)[0]

    def resolved(self, value: Any) -> Any:
        is_known_path = isinstance(value, str) and value in self.paths
        return self.paths[value] if is_known_path else value

    def find(self, wanted: Wanted) -> Any:
        """A container in another place counts only if it has a record."""
        waql = f'$ from type {wanted.type} where name = "{wanted.name}"'
        path = f"{self.resolved(wanted.parent)}\\{wanted.name}"
        elsewhere = None
        for found in self.query(waql, "id", "path", "notes"):
            if found["path"] == path:
                return found
            _, sent = parse_notes(found.get("notes", ""))
            if sent or not wanted.is_container:
                elsewhere = found
        return elsewhere

    def create(self, wanted: Wanted) -> None:
        child, sent = {"type": wanted.type, "name": wanted.name}, {}
        for key, part in sorted(wanted.parts.items()):
            if part.kind == "curve":
                sent[key] = NOT_YET_SENT
            elif part.kind == "property":
                child["@" + key] = self.resolved(part.value)
                sent[key] = part.fingerprint
        child["notes"] = format_notes("", sent)
        parent = {"object": self.resolved(wanted.parent), "children": [child]}
        self.call("set", {"objects": [parent], "onNameConflict": "fail"})

    def read(self, guid: str, wanted: Wanted, notes: str) -> dict[str, Part]:
        text, sent = parse_notes(notes)
        names = [k for k, p in wanted.parts.items() if p.kind == "property"]
        lists = ["@Effects"] if "reverb" in wanted.parts else []
        lists += ["@RTPC"] if wanted.is_container else []
        found = self.get(guid, "id", *["@" + name for name in names], *lists)
        parts = {"notes": Part("notes", text and digest(text.encode()))}
        for name in names:
            value = found.get("@" + name)
            parts[name] = Part("property", value_fingerprint(value), value)
        for rtpc in found.get("@RTPC", []):
            fields = "id", "@PropertyName", "@ControlInput", "@Curve"
            add_rtpc(self.get(rtpc["id"], *fields), parts)
        for slot in reversed(found.get("@Effects", [])):
            effect = self.get(slot["id"], "@Effect").get("@Effect", {})
            if effect.get("name") in (wanted.name, wanted.name + " (Custom)"):
                # Wwise does not tell which response an effect holds.
                fingerprint = sent.get("reverb", "unknown")
                parts["reverb"] = Part("reverb", fingerprint, id=effect["id"])
        for key, part in wanted.parts.items():
            if part.kind == "curve":
                args = {"object": guid, "curveType": part.value["curveType"]}
                curve = self.call("getAttenuationCurve", args)
                parts[key] = Part("curve", curve_fingerprint(curve))
        return parts

    def write(self, key: str, part: Part, guid: str, changes: Any) -> None:
        """The last of the changes is the one to the object itself."""
        own, value = changes[-1], part.value
        if part.kind == "property":
            own["@" + key] = self.resolved(value)
        elif part.kind == "curve":
            args = {**value, "object": own["object"]}
            self.call("setAttenuationCurve", args)
        elif part.kind == "rtpc" and guid:
            changes.insert(0, {"object": guid, "@Curve": value["@Curve"]})
        elif part.kind == "rtpc":
            value["@ControlInput"] = self.resolved(value["@ControlInput"])
            own.setdefault("@RTPC", []).append(value)
        elif guid:
            files = value["@Effect"]["import"]
            changes.insert(0, {"object": guid, "import": files})
        else:
            own["@Effects"] = [value]

    def update(self, wanted: Wanted, guid: str, notes: str) -> None:
        text, sent = parse_notes(notes)
        found = self.read(guid, wanted, notes)
        changes: list[dict[str, Any]] = [{"object": guid}]
        written = []
        for key, part in sorted(wanted.parts.items()):
            now = found.get(key, Part())
            if key == GAIN:
                continue
            if now.fingerprint != part.fingerprint:
                if sent.get(key, "") not in (now.fingerprint, NOT_YET_SENT):
                    if key != "notes":
                        print(f"Kept as it is in Wwise: {wanted.name}: {key}")
                    continue
                written.append(key)
                if key == "notes":
                    text = part.value
                else:
                    self.write(key, part, now.id, changes)
            sent[key] = part.fingerprint
        if "reverb" in written:
            # The volume follows the response, and keeps a designer's trim.
            gain, now_db = wanted.parts[GAIN], found[GAIN].value
            sent_db = float(sent.get(GAIN, gain.value if now_db else 0))
            changes[-1]["@" + GAIN] = now_db + gain.value - sent_db
            sent[GAIN] = gain.fingerprint
        for key in sorted(sent.keys() - wanted.parts.keys()):
            now = found.get(key, Part())
            if sent.pop(key) == now.fingerprint and now.kind == "rtpc":
                self.call("delete", {"object": now.id})
        if written or (text, sent) != parse_notes(notes):
            changes[-1]["notes"] = format_notes(text, sent)
            self.call("set", {"objects": changes, "listMode": "append"})

    def send(self, wanted: Wanted) -> None:
        found = self.find(wanted)
        if not found:
            self.create(wanted)
            found = self.find(wanted)
        self.paths[f"{wanted.parent}\\{wanted.name}"] = found["path"]
        self.update(wanted, found["id"], found.get("notes", ""))


def main(file: str, url: str = "http://127.0.0.1:8090/waapi") -> None:
    try:
        objects = wanted_objects(pathlib.Path(file))
    except (OSError, ValueError, LookupError, TypeError) as problem:
        sys.exit(f"{file} is not a complete export for Wwise: {problem}")
    sender = Sender(url)
    for wanted in objects:
        sender.send(wanted)
    print(f"Sent {len(objects)} objects.")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
