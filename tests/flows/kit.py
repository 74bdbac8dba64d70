"""Playing through simcord, by what is on the screen."""

import csv
import io
import sqlite3
from contextlib import closing
from random import Random

from simcord.results import ResponseMessage

from bot.rules.cards import MAP
from bot.rules.cards.answers import number
from tests.reading import Board, buttons_of, parts_of, text_of


def payload(message):
    stored = message._message
    return {"content": stored.content, "embeds": stored.embeds, "components": stored.components}


def text(message):
    return text_of(payload(message))


def menus_of(message):
    return [part["custom_id"] for part in parts_of(payload(message)) if part["type"] in (3, 5)]


def said(result):
    """All that an interaction was answered with."""
    return "\n".join(text(message) for message in [result.response, *result.followups] if message)


def form_text(result):
    return text_of(result._interaction.modal)


def refused(result, words):
    assert result.response.ephemeral
    assert words in text(result.response)


def private(result):
    assert all(message.ephemeral for message in [result.response, *result.followups])
    return said(result)


class Room:
    def __init__(self, classroom):
        self._classroom, self.dice = classroom, Random(1)

    def __getattr__(self, name):
        return getattr(self._classroom, name)

    def sql(self, query, *args):
        with closing(sqlite3.connect(self.bot.db.path)) as connection, connection:
            return connection.execute(query, args).fetchall()

    def count(self, table, where="1"):
        return self.sql(f"SELECT count(*) FROM {table} WHERE {where}")[0][0]

    def messages(self, channel=None):
        """Public messages in the channel and its threads, oldest first."""
        channel = channel or self.channel
        stored = (m for place in [channel, *channel.threads] for m in self.env.backend.messages[place.id].values())
        return [ResponseMessage(self.env, m) for m in sorted(stored, key=lambda m: m.id) if not m.is_ephemeral]

    def showing(self, words, channel=None):
        return [message for message in self.messages(channel) if words in text(message)]

    def boards(self, channel=None):
        found = ((message, Board.of(payload(message))) for message in self.messages(channel))
        return [(message, board) for message, board in found if board]

    @property
    def message(self):
        return self.boards()[-1][0]

    @property
    def board(self):
        return self.boards()[-1][1]

    def pings(self, who):
        sends = [
            r.json.get("data", r.json)
            for r in self.env.http_requests
            if r.method == "POST" and r.json and r.json.get("type") != 7
        ]
        return sum(who.id in map(int, (body.get("allowed_mentions") or {}).get("users", [])) for body in sends if body)

    def named(self, name):
        return next((person for person in [*self.students, self.teacher] if person.name == name), None)

    def place_of(self, message):
        places = (place for channel in self.guild.channels.values() for place in [channel, *channel.threads])
        return next(place for place in places if place.id == message.channel_id)

    def allow_everyone(self, *commands):
        """As a server may under Integrations, which leaves only the bot's own checks."""
        ids = {command["name"]: int(command["id"]) for command in self.env.backend.commands[None].values()}
        for command in commands:
            self.guild.set_command_permissions(ids[command], {self.guild.default_role: True})

    async def slash(self, who, command, **options):
        return await who.slash(self.channel, command, **options)

    async def teach(self, command, **options):
        return await self.slash(self.teacher, command, **options)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def start(self, first, second, game="tictac", channel=None, **options):
        invitation = await first.slash(channel or self.channel, f"{game} play", opponent=second, **options)
        return await second.click(invitation.response, label="Accept")

    async def tap(self, who, message, label):
        """By its label, or by what its tile shows."""
        return await who.click(message, custom_id=buttons_of(payload(message))[str(label)])

    async def fill_in(self, who, message, label, value):
        return await who.submit_modal(await self.tap(who, message, label), {"value": str(value)})

    async def pick(self, who, message, value, menu=0):
        """Discord would send nothing for the same pick again, unless the bot has given the menu a new id."""
        custom_id = menus_of(message)[menu]
        result = await who.select(message, [value], custom_id=custom_id)
        assert custom_id not in menus_of(message)
        return result

    async def every_page(self, who, result):
        """All that an interaction was answered with, turning the pages of any list."""
        seen = [private(result)]
        for message in [result.response, *result.followups]:
            while "Next" in buttons_of(payload(message)):
                assert not (await who.click(message, label="Next")).followups
                seen.append(text(message))
        return "\n".join(seen)

    async def turn(self, message=None, *, by="button", off=0, square=None):
        """Make the move that a board asks for. `off` spoils the sum."""
        message = message or self.message
        board = Board.of(payload(message))
        who, place = self.named(board.player), self.place_of(message)
        if board.step:
            start = self.dice.choice(board.starts)
            if by == "button":
                return await self.fill_in(who, message, number(start), start + board.step + off)
            return await who.slash(place, "move", **{"from": str(start), "to": str(start + board.step + off)})
        chosen = square or self.dice.choice(board.squares)
        if board.placing:
            return await (
                self.tap(who, message, chosen) if by == "button" else who.slash(place, "place", square=chosen)
            )
        if by == "button":
            return await self.fill_in(who, message, str(chosen), board.answer + off)
        return await who.slash(place, "answer", value=str(board.answer + off), **{"square": square} if square else {})

    async def play_out(self, **how):
        for _ in range(400):
            if self.board.player is None:
                return
            await (self.wait(2) if self.board.player == "Computer" else self.turn(**how))
        raise AssertionError("the match did not end")

    async def win(self, winner, loser):
        """One game of Tic Math Toe: three right answers for the winner, and two for the loser."""
        await self.start(winner, loser)
        for square in (1, 4, 2, 5, 3):
            await self.turn(by="slash", square=square)

    async def do_homework(self, who, right, wrong=0, channel=None):
        return await self.practise(who, right, wrong, channel, homework=True)

    async def practise(self, who, right, wrong=0, channel=None, homework=False, **options):
        screen, channel = "", channel or self.channel
        for off in [0] * right + [50] * wrong:
            if homework and not Board(screen, {}).card:
                screen = said(await who.click((await who.slash(channel, "homework")).response, label="Start"))
            elif not Board(screen, {}).card:
                screen = said(await who.slash(channel, "practice", **options))
            screen = said(await who.slash(channel, "answer", value=str(Board(screen, {}).answer + off)))
            screen = await self.through_the_help(who, screen, channel)
            await self.wait(0.5)
        return screen

    async def try_once(self, who, value, **options):
        """One card of practice. No value is a pass."""
        await self.slash(who, "practice", **options)
        reply = await (self.slash(who, "pass") if value is None else self.slash(who, "answer", value=str(value)))
        return said(reply) + await self.through_the_help(who, said(reply))

    async def through_the_help(self, who, screen, channel=None):
        """On to the next card, without getting this one right."""
        while (value := Board(screen, {}).to_go_on) is not None:
            screen = said(await who.slash(channel or self.channel, "answer", value=str(value)))
            await self.wait(0.5)
        return screen

    async def tap_through_the_help(self, who, message):
        while (value := Board(text(message), {}).to_go_on) is not None:
            await self.fill_in(who, message, "Answer", value)
            await self.wait(1)

    async def give_up(self, who, message):
        await who.click(message, label="Show me")
        await self.tap_through_the_help(who, message)


async def give_deck(room, sums, name="Mine", **options):
    return await room.teach("deck import", name=name, file=("sums.txt", "\n".join(sums).encode()), **options)


def posts(room, channel=None):
    return room.showing("The week's leaderboard", channel)


async def points(room, who, **options):
    return said(await room.slash(who, "leaderboard", **options)).split("\n")[0]


def chosen_in(form):
    menus = (part["component"] for part in parts_of(form._interaction.modal) if "component" in part)
    return {m["custom_id"]: [o["value"] for o in m["options"] if o["default"]] for m in menus if "options" in m}


async def gradebook(room):
    data = await (await room.teach("class export")).response.attachments[1].read()
    return {row["Name"]: row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}


async def printout(room, **options):
    return (await (await room.teach("class printout", **options)).response.attachments[0].read()).decode()


async def new_term(room):
    return await room.teacher.click((await room.teach("class new-term")).response, label="Start a new term")


async def move_to(room, student, place):
    await room.teach("class student", student=student)
    form = await room.teacher.click((await room.teach("class levels")).response, label="Move")
    await room.teacher.submit_modal(form, {"students-0": [str(student.id)], "skill": [MAP[place].key]})


async def set_practice(room, report, slip, *ticked):
    form = await room.teacher.click(report, label=f"Set practice: {slip}")
    return await room.teacher.submit_modal(form, {"students": [str(student.id) for student in ticked]})
