"""Enough of Discord's gateway and REST API, on 127.0.0.1, for the real bot to play against."""

import asyncio
import itertools
import re
import time
from collections import Counter
from dataclasses import dataclass, field

from aiohttp import web
from msgspec import json

from bot.delivery.channels import PERMISSIONS
from bot.views.common.tiles import EVERY_TILE
from tests.load.pacing import Pacing

APP = 10**17
TOKEN = "a.loopback.token"
STAMP = "2026-01-01T00:00:00+00:00"
EPOCH = 1_420_070_400
EPHEMERAL, COMPONENTS_V2, MANAGE_SERVER, VIEW_CHANNEL = 64, 2**15, 32, 1024
COMMAND, BUTTON, FORM = 2, 3, 5
NEW_MESSAGE, THINKING, UPDATE, MODAL = 4, 5, 7, 9
TEXT, VOICE, ANNOUNCEMENTS = 0, 2, 5
THREAD_NOTICE = 18
LARGEST_UPLOAD = 10 * 2**20


class Failure(Exception):
    def __init__(self, status, code=0, **extra):
        self.status, self.body = status, {"code": code, "message": "no", **extra}


def user(user_id):
    return {"id": str(user_id), "username": f"S{user_id}", "discriminator": "0", "avatar": None, "bot": user_id == APP}


def member(user_id, permissions=0):
    return {"user": user(user_id), "roles": [], "joined_at": STAMP, "flags": 0, "permissions": str(permissions)}


@dataclass
class Channel:
    id: int
    guild_id: int
    name: str
    parent_id: int | None = None
    kind: int = TEXT
    archived: bool = False
    members: set = field(default_factory=set)
    messages: dict = field(default_factory=dict)

    def payload(self):
        common = {"id": str(self.id), "guild_id": str(self.guild_id), "name": self.name}
        if self.parent_id is None:
            return common | {
                "type": self.kind,
                "position": 0,
                "permission_overwrites": [],
                "bitrate": 1,
                "user_limit": 0,
            }
        metadata = {"archived": self.archived, "auto_archive_duration": 1440, "archive_timestamp": STAMP}
        thread = {"parent_id": str(self.parent_id), "owner_id": str(APP), "message_count": 0, "member_count": 0}
        return common | thread | {"type": 11, "thread_metadata": metadata}


@dataclass
class Interaction:
    id: int
    channel: Channel
    source: dict | None
    sent: float = field(default_factory=time.perf_counter)
    answered: asyncio.Future = field(default_factory=asyncio.Future)
    finished: asyncio.Future = field(default_factory=asyncio.Future)  # a deferred reply was filled in
    kind: int | None = None
    data: dict = field(default_factory=dict)
    message: dict | None = None
    took: float | None = None
    replies: list = field(default_factory=list)  # the bodies of what followed its first reply

    @property
    def refused(self):
        return self.kind == NEW_MESSAGE and bool(self.data.get("flags", 0) & EPHEMERAL)


class StandIn:
    def __init__(self, tls=None):
        self.tls = tls
        self.channels, self.kicked = {}, set()
        self.interactions, self.nonces = {}, {}
        self.tappable = {}  # public messages that have buttons
        self.requests, self.errors = 0, Counter()
        self.offset = 0.0  # seconds by which this world is ahead of the real clock
        self.weather = None  # async (method, path, apply) that may delay or fail a request
        self.pacing = Pacing()
        self.latency = None  # () -> seconds for one leg of a request's journey
        self.blocked = set()  # of "gateway", "resume" and "files", which are hosts of their own on the real Discord
        self.block = self.refuse  # what a web filter does about them
        self.upload_takes = 0  # seconds
        self.commands, self.attachments = [], {}
        self.connected = asyncio.Event()
        self.resumes = self.identifies = 0
        self._socket, self._session, self._missed = None, None, []
        self._silent, self._announcing = None, set()
        self._ids, self._sequence = itertools.count(), itertools.count(1)
        self.emoji = {}  # by name
        for tile in EVERY_TILE:
            self.add_emoji(tile.name)
        self._routes = [
            (method, re.compile(pattern), handler)
            for method, pattern, handler in (
                ("POST", r"/interactions/(\d+)/\w+/callback", self._callback),
                ("PATCH", r"/channels/(\d+)/messages/(\d+)", self._edit),
                ("GET", r"/channels/(\d+)/messages/(\d+)", self._fetch),
                ("DELETE", r"/channels/(\d+)/messages/(\d+)", self._delete),
                ("POST", r"/channels/(\d+)/messages", self._send),
                ("GET", r"/channels/(\d+)/messages", self._history),
                ("POST", r"/channels/(\d+)/threads", self._open_thread),
                ("GET", r"/channels/(\d+)", lambda query, channel_id: self._channel(channel_id).payload()),
                ("PATCH", r"/channels/(\d+)", self._archive),
                ("POST", r"/webhooks/\d+/t(\d+)", self._follow_up),
                ("PATCH", r"/webhooks/\d+/t(\d+)/messages/@original", self._fill_in),
                ("DELETE", r"/webhooks/.*", lambda body: {}),
                ("PUT", r"/applications/\d+/commands", self._sync),
                ("GET", r"/applications/\d+/emojis", lambda query: {"items": list(self.emoji.values())}),
                ("POST", r"/applications/\d+/emojis", lambda body: self.add_emoji(body["name"], body["image"])),
                ("GET", r"/guilds/\d+/members/(\d+)", lambda query, user_id: member(user_id)),
                ("GET", r"/users/@me", lambda body: user(APP)),
                ("GET", r"/oauth2/applications/@me", self._application),
            )
        ]

    async def __aenter__(self):
        self._runner = web.ServerRunner(web.Server(self._handle, access_log=None), shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024, ssl_context=self.tls).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def snowflake(self):
        return int((time.time() + self.offset - EPOCH) * 1000) << 22 | next(self._ids) % 2**22

    def add_channel(self, guild_id, name="maths", parent_id=None, kind=TEXT):
        channel = Channel(self.snowflake(), guild_id, name, parent_id, kind)
        self.channels[channel.id] = channel
        return channel

    def add_emoji(self, name, image=None):
        if name in self.emoji:
            raise Failure(400, 50035)
        self.emoji[name] = {"id": str(self.snowflake()), "name": name}
        return self.emoji[name]

    def _check_emoji(self, body):
        """A button's must exist. One in text is left to be shown as its name."""
        for row in body.get("components") or ():
            if (emoji := row.get("emoji")) and self.emoji.get(emoji["name"], {}).get("id") != str(emoji["id"]):
                raise Failure(400, 50035)
            self._check_emoji(row)

    @property
    def threads(self):
        return [channel for channel in self.channels.values() if channel.parent_id]

    def pass_time(self, seconds):
        """Only while the bot is down."""
        self.offset += seconds
        self.pacing.pass_time(seconds)
        if seconds > 120:
            self.nonces.clear()

    # The gateway

    async def _gateway(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        try:
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if socket is self._silent:
                    await self.connected.wait()  # until the bot gives up and comes back
                    break
                message = json.decode(frame.data)
                if message["op"] == 1:
                    await socket.send_json({"op": 11})
                elif message["op"] == 2 and not message["d"]["intents"]:  # a second session, which hears nothing
                    await socket.send_json({"op": 0, "s": 1, "t": "READY", "d": self._ready()})
                elif message["op"] == 2:
                    await self._identify(socket)
                elif message["op"] == 6:
                    await self._resume(socket, message["d"])
        except (ConnectionError, TypeError):  # the bot was killed
            pass
        if self._socket is socket:
            self._socket = None
            self.connected.clear()
        return socket

    def _ready(self):
        ready = {"user": user(APP), "session_id": self._session, "application": {"id": str(APP), "flags": 0}}
        return ready | {"resume_gateway_url": f"ws://127.0.0.1:{self.port}/resume"}

    async def _identify(self, socket):
        self.identifies += 1
        self._socket, self._session, self._missed = socket, str(self.snowflake()), []
        guilds = {channel.guild_id for channel in self.channels.values()} - self.kicked
        unavailable = [{"id": str(guild), "unavailable": True} for guild in guilds]
        await self.dispatch("READY", self._ready() | {"guilds": unavailable})
        for guild in guilds:
            places = [c for c in self.channels.values() if c.guild_id == guild and not c.archived]
            data = {"id": str(guild), "name": "class", "owner_id": "1", "unavailable": False, "members": [member(APP)]}
            data["roles"] = [{"id": str(guild), "name": "@everyone", "permissions": str(PERMISSIONS.value)}]
            data["channels"] = [place.payload() for place in places if place.parent_id is None]
            data["threads"] = [place.payload() for place in places if place.parent_id]
            await self.dispatch("GUILD_CREATE", data)
        self.connected.set()

    async def _resume(self, socket, data):
        if data["session_id"] != self._session:
            await socket.send_json({"op": 9, "d": False})
            return
        self.resumes += 1
        self._socket, missed, self._missed = socket, self._missed, []
        for event in [*missed, ("RESUMED", {})]:
            await self.dispatch(*event)
        self.connected.set()

    async def dispatch(self, event, data):
        try:
            if self._socket is None:
                raise ConnectionError
            await self._socket.send_str(
                json.encode({"op": 0, "s": next(self._sequence), "t": event, "d": data}).decode()
            )
        except ConnectionError:
            self._missed = [*self._missed[-1000:], (event, data)]

    async def drop_gateway(self, resumable):
        socket, self._socket = self._socket, None
        self.connected.clear()
        if not resumable:
            self._session = None
        if socket:
            await socket.close(code=4000)

    def silence_gateway(self):
        """The connection stays open, but nothing more crosses it."""
        self._silent, self._socket = self._socket, None
        self.connected.clear()

    async def delete_thread(self, thread):
        del self.channels[thread.id]
        for message_id in thread.messages:
            self.tappable.pop(message_id, None)
        await self.dispatch("THREAD_DELETE", thread.payload())

    async def kick(self, guild_id):
        self.kicked.add(guild_id)
        await self.dispatch("GUILD_DELETE", {"id": str(guild_id)})

    def interaction(self, kind, user_id, channel, data, source=None, teacher=False):
        """A new interaction, and the event that announces it."""
        interaction = Interaction(self.snowflake(), channel, source)
        self.interactions[interaction.id] = interaction
        if len(self.interactions) > 20_000:
            del self.interactions[next(iter(self.interactions))]
        event = {
            "id": str(interaction.id),
            "application_id": str(APP),
            "type": kind,
            "token": f"t{interaction.id}",
            "version": 1,
            "guild_id": str(channel.guild_id),
            "channel": channel.payload(),
            "member": member(user_id, VIEW_CHANNEL | MANAGE_SERVER * teacher),
            "app_permissions": str(PERMISSIONS.value),
            "attachment_size_limit": LARGEST_UPLOAD,
            "data": data,
        }
        return interaction, event | {"message": source} if source else event

    # REST

    async def refuse(self):
        return web.Response(status=403, text="Blocked")

    async def show_a_warning_page(self):
        return web.Response(text="<html>Your school has blocked this site.</html>")

    async def never_answer(self):
        await asyncio.sleep(3600)

    async def _handle(self, request):
        host = request.path.split("/")[1]
        if host in self.blocked:
            return await self.block()
        if host in ("gateway", "resume"):
            return await self._gateway(request)
        if host == "files":
            return web.Response(body=self.attachments.get(request.path, b"\x89PNG"))
        self.requests += 1
        method, path = request.method, request.path.removeprefix("/api/v10")
        try:
            if request.content_type == "multipart/form-data":
                roomy = request.clone(client_max_size=10 * LARGEST_UPLOAD)
                first, *uploads = [await part.read() async for part in await roomy.multipart()]
                body = json.decode(first) | {"uploads": list(map(len, uploads))}
                await asyncio.sleep(self.upload_takes)
            else:
                body = json.decode(await request.read()) if request.can_read_body else request.query
        except ConnectionError:
            return web.Response()

        if self.latency:
            await asyncio.sleep(self.latency())
        headers, throttled = self.pacing.admit(method, path)

        def apply():
            if throttled:
                raise Failure(429, **throttled)
            if isinstance(body, dict) and max(body.get("uploads", [0])) > LARGEST_UPLOAD:
                raise Failure(413, 40005)
            if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
                raise Failure(401)
            if isinstance(body, dict):
                self._check_emoji(body.get("data") or body)
            for verb, pattern, handler in self._routes:
                if verb == method and (found := pattern.fullmatch(path)):
                    return handler(body, *map(int, found.groups()))
            raise AssertionError(f"the stand-in has no {method} {path}")

        try:
            status, answer = 200, await self.weather(method, path, apply) if self.weather else apply()
        except Failure as failure:
            status, answer = failure.status, failure.body
            self.errors["global limit" if answer.get("global") else answer["code"] or status] += 1
        if self.latency:
            await asyncio.sleep(self.latency())
        # discord.py takes a 429 with no Via header for a ban, and a charset on the type for "not JSON".
        return web.Response(
            body=json.encode(answer), status=status, content_type="application/json", headers=headers | {"Via": "1"}
        )

    def _application(self, body):
        names = {"id": str(APP), "name": "Math Club", "description": "", "icon": None, "verify_key": ""}
        return names | {"bot_public": False, "bot_require_code_grant": False, "owner": user(1)}

    def _sync(self, body):
        self.commands = body
        return []

    def _channel(self, channel_id):
        if channel_id not in self.channels:
            raise Failure(404, 10003)
        if self.channels[channel_id].guild_id in self.kicked:
            raise Failure(403, 50001)
        return self.channels[channel_id]

    def _write(self, message, body):
        message["flags"] |= body.get("flags", 0)
        message.update(
            {key: body[key] or type(message[key])() for key in ("content", "embeds", "components") if key in body}
        )
        channel = self.channels.get(int(message["channel_id"]))
        if message["components"] and channel and message["id"] in channel.messages:  # a reply may outlive its message
            self.tappable[message["id"]] = message
        else:
            self.tappable.pop(message["id"], None)
        return message

    def _create(self, channel, body):
        if body.get("flags", 0) & COMPONENTS_V2 and (body.get("content") is not None or "embeds" in body):
            raise Failure(400, 50035)
        channel.members.update(map(int, body.get("allowed_mentions", {}).get("users", [])))  # a ping adds them
        message = {"id": str(self.snowflake()), "channel_id": str(channel.id), "author": user(APP), "type": 0}
        message |= {"content": "", "embeds": [], "components": [], "flags": body.get("flags", 0), "timestamp": STAMP}
        if not message["flags"] & EPHEMERAL:
            channel.messages[message["id"]] = message
            if channel.archived:
                self._archive({"archived": False}, channel.id)
        return self._write(message, body)

    def _callback(self, body, interaction_id):
        interaction = self.interactions.get(interaction_id)
        if interaction and interaction.kind:
            raise Failure(400, 40060)
        if interaction is None or time.perf_counter() - interaction.sent > 3:
            raise Failure(404, 10062)
        channel = self._channel(interaction.channel.id)
        interaction.kind, interaction.data = body["type"], body.get("data") or {}
        answer = {"interaction": {"id": str(interaction_id), "type": BUTTON}}
        if interaction.kind in (NEW_MESSAGE, UPDATE):
            new = interaction.kind == NEW_MESSAGE
            message = (
                self._create(channel, interaction.data) if new else self._write(interaction.source, interaction.data)
            )
            interaction.message = message
            answer["interaction"]["response_message_id"] = message["id"]
            answer["resource"] = {"type": interaction.kind, "message": message}
        interaction.took = time.perf_counter() - interaction.sent
        interaction.answered.set_result(None)
        return answer

    def _follow_up(self, body, interaction_id):
        if interaction_id not in self.interactions or not self.interactions[interaction_id].kind:
            raise Failure(404, 10015)
        self.interactions[interaction_id].replies.append(body)
        return self._create(self.interactions[interaction_id].channel, body)

    def _fill_in(self, body, interaction_id):
        message = self._follow_up(body | {"flags": EPHEMERAL}, interaction_id)
        interaction = self.interactions[interaction_id]
        interaction.message = message
        if not interaction.finished.done():
            interaction.finished.set_result(None)
        return message

    def _send(self, body, channel_id):
        channel = self._channel(channel_id)
        if body["nonce"] not in self.nonces:
            self.nonces[body["nonce"]] = self._create(channel, body)
        return self.nonces[body["nonce"]]

    def _fetch(self, query, channel_id, message_id):
        if str(message_id) not in self._channel(channel_id).messages:
            raise Failure(404, 10008)
        return self.channels[channel_id].messages[str(message_id)]

    def _edit(self, body, channel_id, message_id):
        if self._channel(channel_id).archived:
            raise Failure(400, 50083)
        return self._write(self._fetch({}, channel_id, message_id), body)

    def _delete(self, query, channel_id, message_id):
        self._edit({}, channel_id, message_id)
        self.tappable.pop(str(message_id), None)
        return self.channels[channel_id].messages.pop(str(message_id))

    def _history(self, query, channel_id):
        newest_first = reversed(self._channel(channel_id).messages.values())
        older = (message for message in newest_first if int(message["id"]) < int(query.get("before", 2**64)))
        return list(itertools.islice(older, int(query["limit"])))

    def _open_thread(self, body, channel_id):
        parent = self._channel(channel_id)
        if body["type"] != {TEXT: 11, ANNOUNCEMENTS: 10}.get(parent.kind):
            raise Failure(400, 50035)
        thread = self.add_channel(parent.guild_id, body["name"], channel_id)
        self._create(parent, {"content": thread.name})["type"] = THREAD_NOTICE
        self._announce("THREAD_CREATE", thread.payload() | {"newly_created": True})
        return thread.payload()

    def _announce(self, event, data):
        task = asyncio.ensure_future(self.dispatch(event, data))
        self._announcing.add(task)
        task.add_done_callback(self._announcing.discard)

    def _archive(self, body, channel_id):
        thread = self._channel(channel_id)
        thread.archived = body["archived"]
        self._announce("THREAD_UPDATE", thread.payload())
        return thread.payload()
