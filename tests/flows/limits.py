"""Discord's limits that simcord does not enforce. Every request of every flow test is held to them."""

import re

from tests.reading import label_of, parts_of, text_of

SILENT, COMPONENTS_V2, UPDATE = 2**12, 2**15, 7


def check_request(request):
    body = request.json if isinstance(request.json, dict) else {}
    data = (body.get("data") or {}) if request.path.endswith("/callback") else body
    assert not (request.path.endswith("/callback") and data.get("attachments"))  # a first reply has three seconds
    assert len(data.get("choices", [])) <= 25
    assert all(1 <= len(choice["name"]) <= 100 for choice in data.get("choices", []))
    if "custom_id" in data:
        check_form(data)
    if "embeds" in data or ("components" in data and "custom_id" not in data):
        check_message(data)
        if data.get("flags", 0) & COMPONENTS_V2 and request.method == "POST" and body.get("type") != UPDATE:
            assert data.get("content") is None
            assert "embeds" not in data
            assert data["flags"] & SILENT
            assert not data["allowed_mentions"].get("users")  # the alert would be blank
        assert data["allowed_mentions"].get("parse", []) == []


def check_message(message):
    assert len(message.get("content") or "") <= 2000
    for embed in message.get("embeds", []):
        assert len(text_of({"embeds": [embed]})) <= 6000
        assert len(embed.get("title", "")) <= 256
        assert len(embed.get("description", "")) <= 4096
        assert all(0 < len(f["name"]) <= 256 and 0 < len(f["value"]) <= 1024 for f in embed.get("fields", []))
        # Subtext is drawn only in a message's content, and headings are not drawn in fields.
        assert not re.search(r"^-# ", text_of({"embeds": [embed]}), re.M)
        assert not any(re.search(r"^#+ ", field["value"], re.M) for field in embed.get("fields", []))
    parts = list(parts_of(message))
    rows = [part["components"] for part in parts if part["type"] == 1]
    ids = [button["custom_id"] for row in rows for button in row]
    if any(part["type"] == 10 for part in parts):  # Components V2
        assert not message.get("content")
        assert not message.get("embeds")
        assert len(parts) <= 40
        assert len(text_of(message)) <= 4000
        blocks = [part["content"] for part in parts if part["type"] == 10]
        assert all(block.strip() for block in blocks)
        assert all(block.count("<:") + block.count("**") // 2 < 80 for block in blocks)  # or a phone may stop drawing
    else:
        assert len(rows) <= 5
    assert all(1 <= len(row) <= 5 for row in rows)
    assert all(1 <= len(label_of(part)) <= 80 for part in parts if part["type"] == 2)
    assert len(set(ids)) == len(ids)
    assert all(len(custom_id) <= 100 for custom_id in ids)


def check_form(form):
    assert len(form["title"]) <= 45
    assert 1 <= len(form["components"]) <= 5
    assert all(len(part.get("label", "")) <= 45 for part in form["components"])
    assert "component" in form["components"][-1]  # a phone's keyboard covers what comes after the input
