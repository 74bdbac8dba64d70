"""The home screen that `/help` opens, and the bot's hello."""

from discord import ButtonStyle

from bot.transactions.classes.class_now import ClassNow
from bot.transactions.classes.home import Moment
from bot.transactions.classes.roster import BENCHED
from bot.views.classes import class_now
from bot.views.common.components import ButtonRow, Component, Screen, button, panel, route
from bot.views.homework.homework import progress_lines, waiting_line
from bot.views.matches.board import GAME_VIEWS
from bot.views.sheets.sheets import start_button

STUDENTS_TITLE, TEACHERS_TITLE = "Math Club", "Math Club for teachers"
_MAIN, _GO = ButtonStyle.primary, ButtonStyle.success


def _together_button() -> Component:
    return button("Play together", "together-form")


def hello() -> Screen:
    tag = "Welcome to Math Club"
    embed = panel(
        "👋 Hello, I am Math Club",
        "I run maths games, practice and homework for your class.",
        "**Teachers:** tap **Set up** to choose your time zone. I will check my permissions too.",
        "**Everyone:** tap **Home**, or type `/help` at any time.",
        footer=tag,
    )
    return Screen(embed=embed, rows=[[button("Set up", "setup-form", _MAIN), button("Home", "home")]], tag=tag)


def home(moment: Moment) -> Screen:
    return _for_teacher(moment, moment.class_now) if moment.class_now else for_student(moment)


def for_student(moment: Moment) -> Screen:
    records: list[ButtonRow] = [
        [button("My progress", "stats"), button("Leaderboard", "leaderboard")],
        [button("Points and commands", "commands")],
    ]
    if moment.benched:
        return Screen(embed=panel(STUDENTS_TITLE, BENCHED), rows=records)
    lines, now = _under_way(moment)
    games = [button(view.TITLE, route("game", page, 0), _MAIN) for page, view in enumerate(GAME_VIEWS.values())]
    free = not (moment.paused or moment.busy)
    rows = [
        now,
        [*games, _together_button()] if free else [],
        [button("Practise", "practise", _MAIN), button("Homework", "homework")],
        *records,
    ]
    return Screen(embed=panel(STUDENTS_TITLE, *(lines or ["Pick a game, or practise by yourself."])), rows=rows)


def _under_way(moment: Moment) -> tuple[list[str], ButtonRow]:
    lines = []
    buttons = []
    if moment.paused:
        lines.append("🔔 Your teacher has paused the games. You can still practise.")
    if moment.starter_id:
        lines.append("⏱️ A starter is on.")
        buttons.append(start_button("starter", moment.starter_id, "Do the starter"))
    if moment.check_id:
        lines.append("📝 You have a check to take.")
        buttons.append(start_button("check", moment.check_id, "Take the check"))
    if moment.in_match:
        lines.append("You are in a match.")
        buttons.append(button("Back to my board", "board", _GO))
    if moment.tournament_id and moment.joined:
        lines.append(f"🏆 {_in_the_tournament(moment)}")
        buttons += [] if moment.signing_up else [button("My place", route("my-place", moment.tournament_id))]
    elif moment.tournament_id:
        lines.append("🏆 A tournament is open." if moment.signing_up else "🏆 A tournament is on.")
        buttons += [button("Join", route("join", moment.tournament_id), _GO)] if moment.can_join else []
    lines += progress_lines(moment.tasks)
    if any(task.grade.owed for task in moment.tasks):
        buttons.append(button("Do my homework", "homework-start", _GO))
    return lines, buttons


def _in_the_tournament(moment: Moment) -> str:
    if moment.knocked_out:
        return "Your tournament is over. You can still play and practise."
    return "The tournament has no round left for you." if moment.left_out else "You are in the tournament."


def _for_teacher(moment: Moment, now: ClassNow) -> Screen:
    """It names nobody, as it may be on the projector."""
    lines, jobs = class_now.under_way(now), [*class_now.controls(now)]
    lines += class_now.how_many_need_you(now)
    everyday = [class_now.open_button(now), class_now.pause_button(now)]
    if now.tournament or now.starter or (now.check and not now.check.closed):
        everyday.append(button("Refresh", "refresh"))
    between_lessons: list[Component] = []
    if not (now.tournament or now.starter):
        lines += _about_homework(moment)
        between_lessons += [] if moment.paused or moment.busy else [_together_button()]
        between_lessons += _homework_buttons(moment)
        if not moment.zone_chosen:
            lines.append("Tap **Set up** to choose your time zone, so that homework is due at the right time.")
            between_lessons.append(button("Set up", "setup-form", _MAIN))
    rows = [jobs, between_lessons, [*everyday, button("More", "teacher-more")]]
    return Screen(embed=panel(TEACHERS_TITLE, *(lines or ["What would you like to do?"])), rows=rows)


def more(moment: Moment) -> Screen:
    """The rest of a teacher's jobs."""
    now = moment.class_now
    results = [button("Check results", route("check-results", now.check.id))] if now and now.check else []
    rows: list[ButtonRow] = [
        [button("Report", "report"), button("Levels", "levels"), *results],
        [*_homework_buttons(moment), button("Choose a starter", "starter-form")],
        [button("Set up", "setup-form"), button("Play or practise", "student-home"), button("Commands", "commands")],
        [button("Back", "refresh")],
    ]
    return Screen(embed=panel(TEACHERS_TITLE, *_about_homework(moment), "What would you like to do?"), rows=rows)


def _about_homework(moment: Moment) -> list[str]:
    lines = [f"🏖️ The class is on holiday until <t:{int(moment.holiday_until)}:D>."] if moment.holiday_until else []
    if work := moment.homework:
        lines.append(waiting_line(work) if work.waiting else f"📚 Homework is due <t:{int(work.due)}:R>.")
    return lines


def _homework_buttons(moment: Moment) -> list[Component]:
    buttons = [] if moment.homework else [button("Set homework", "homework-form")]
    if moment.has_set_homework:
        buttons.append(button("Homework status", "homework-status"))
    if moment.holiday_until or moment.homework_on_holiday:
        buttons.append(button("End the holiday" if moment.holiday_until else "Set this week's now", "holiday-over"))
    return buttons
