"""Discord's limits that simcord does not enforce. Every request of every flow test is held to them."""

import re

from tests.reading import text_of


def check_request(request):
    body = request.json if isinstance(request.json, dict) else {}
    data = (body.get("data") or {}) if request.path.endswith("/callback") else body
    assert len(data.get("choices", [])) <= 25
    assert all(1 <= len(choice["name"]) <= 100 for choice in data.get("choices", []))
    if "embeds" in data:
        check_message(data)
        assert data["allowed_mentions"].get("parse", []) == []


def check_message(message):
    assert len(message.get("content") or "") <= 2000
    for embed in message["embeds"]:
        assert len(text_of({"embeds": [embed]})) <= 6000
        assert len(embed.get("title", "")) <= 256
        assert len(embed.get("description", "")) <= 4096
        assert all(0 < len(f["name"]) <= 256 and 0 < len(f["value"]) <= 1024 for f in embed.get("fields", []))
        # Subtext is drawn only in a message's content, and headings are not drawn in fields.
        assert not re.search(r"^-# ", text_of({"embeds": [embed]}), re.M)
        assert not any(re.search(r"^#+ ", field["value"], re.M) for field in embed.get("fields", []))
    rows = [row["components"] for row in message.get("components", [])]
    ids = [button["custom_id"] for row in rows for button in row]
    assert len(rows) <= 5
    assert all(1 <= len(row) <= 5 for row in rows)
    assert len(set(ids)) == len(ids)
    assert all(len(custom_id) <= 100 for custom_id in ids)
