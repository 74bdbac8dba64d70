"""From a challenge to a match: nobody plays without saying yes."""

from collections.abc import Mapping

from bot.rules.cards.decks import OWN_LEVEL, SHARED_PILE, Deck, OwnLevel
from bot.rules.games import PLAY_COMMANDS, AnyOptions
from bot.rules.games.referee import check_seconds
from bot.rules.refusal import Refusal
from bot.transactions.classes import roster
from bot.transactions.classes.roster import Request, class_of
from bot.transactions.learning import decks
from bot.transactions.matches import play
from bot.transactions.matches.play import BoardRef
from db import Class, Job, Match, Player, Tx, invitations, matches, outbox, players, timers, tournaments
from db.events import Closing, GameOn, InvitationClosed
from db.invitations import Guest, Invitation

LIFETIME = 5 * 60
QUIET = 10 * 60  # nobody is pinged by invitations more often than this


def checked(tx: Tx, klass: Class, options: AnyOptions, otherwise: Deck) -> AnyOptions:
    check_seconds(options.seconds)
    name = options.deck_name
    deck = decks.named(tx, klass, name) if name else decks.first_of(tx, klass, otherwise=otherwise)
    return options.with_deck(deck.name)


def one_pile(tx: Tx, request: Request) -> str | None:
    """The deck to ask for, if the class's own would give each player different cards."""
    usual = decks.first_of(tx, class_of(tx, request), otherwise=SHARED_PILE)
    return SHARED_PILE.name if isinstance(usual, OwnLevel) else None


def challenge(
    tx: Tx,
    request: Request,
    options: AnyOptions,
    others: Mapping[int, Guest | None],
    rematch_of: int | None = None,
    own_seat: int = 0,
) -> Invitation | Match:
    """`others` holds every seat but the challenger's and the computer's."""
    klass = class_of(tx, request)
    me = request.person
    options = checked(tx, klass, options, OWN_LEVEL if options.computer and not options.together else SHARED_PILE)
    guests: dict[int, Guest | None] = {own_seat: Guest(me.user_id, me.name, accepted=True), **others}
    user_ids = [guest.user_id for guest in guests.values() if guest]
    if len(set(user_ids)) < len(user_ids):
        raise Refusal("Nobody can play twice in one match, and you are in it already. Pick a different classmate.")
    player = roster.enrol_to_play(tx, klass, me)
    roster.check_can_meet(tx, klass, user_ids)
    if not others:
        withdraw(tx, klass.id, {me.user_id})
        return _start(tx, klass, request, options, {own_seat: player}, None)

    for earlier in invitations.open_in(tx, klass.id):
        if earlier.named[0].user_id == me.user_id:
            _close(tx, earlier, "replaced")
    for guest in filter(None, others.values()):
        guest.pinged = not invitations.lately_pinged(tx, klass.id, guest.user_id)
    invitation = tx.create(
        Invitation,
        made=tx.now,
        options=options,
        guests=guests,
        class_id=klass.id,
        channel_id=request.channel_id,
        rematch_of=rematch_of,
    )
    timers.put(tx, Job.INVITATION, invitation.id, klass.id, tx.now + LIFETIME)
    return invitation


def play_together(
    tx: Tx, request: Request, options: AnyOptions, sides: tuple[str, str], can_attach: bool
) -> Invitation | Match:
    """A teacher's is taken to be on a projector."""
    large = can_attach and roster.is_teacher(tx, request)
    return challenge(tx, request, options.but(together=sides, large=large), {})


def rematch(tx: Tx, request: Request, match_id: int | None, fading: bool = False) -> Invitation | Match:
    """The same people and options. Asking for what a rival has offered is a yes to their invitation."""
    player = roster.player_of(tx, request)
    match_id = match_id or (player and matches.latest_casual(tx, player.id)) or None
    if match_id is None:
        raise Refusal(f"You have no match to play again. Start one with {PLAY_COMMANDS}.")
    match, seat = play.own(tx, request, BoardRef(match_id))
    options = match.game.options.but(fading=True) if fading else match.game.options
    for invitation in invitations.open_in(tx, match.class_id):
        if invitation.rematch_of != match.id:
            continue
        if invitation.options == options:
            return accept(tx, request, invitation.id, None)
        if invitation.challenger_seat != seat ^ 1:
            raise Refusal("A rematch with other rules is already on offer. Accept or decline that one first.")
    if (deck := match.game.options.deck_name) and not decks.find(tx, class_of(tx, request), deck):
        raise Refusal("That match's deck has been deleted. Start a new match with `/tictac play`.")
    if options.together:  # each side keeps its colour
        return challenge(tx, request, options.but(starts=0 if options.computer else 1 - options.starts), {}, match.id)
    return challenge(tx, request, options, _same_people(match, seat), match.id, seat ^ 1)


def _same_people(match: Match, seat: int) -> dict[int, Guest | None]:
    """Other than the one in this seat."""
    others: dict[int, Guest | None] = {}
    for old_seat, participant in match.participants.items():
        if participant.user_id is None:
            raise Refusal("Someone from that match is not free to play right now. Try another classmate.")
        if old_seat != seat:
            others[old_seat ^ 1] = Guest(participant.user_id, participant.name)  # the sides swap, and so does the start
    return others


def _open(tx: Tx, klass: Class, invitation_id: int) -> Invitation:
    invitation = tx.get(Invitation, invitation_id)
    if not (invitation and invitation.open and invitation.class_id == klass.id and tx.now < invitation.made + LIFETIME):
        raise Refusal(f"This invitation is no longer open. Make your own with {PLAY_COMMANDS}.")
    return invitation


def _seat_for(invitation: Invitation, user_id: int) -> int:
    open_seats = (seat for seat, guest in sorted(invitation.guests.items()) if guest is None)
    for seat in (invitation.seat_of(user_id), *open_seats):
        if seat is not None:
            return seat
    raise Refusal(f"This invitation is for someone else. Make your own with {PLAY_COMMANDS}.")


def accept(tx: Tx, request: Request, invitation_id: int, message_id: int | None) -> Invitation | Match:
    klass = class_of(tx, request)
    me = request.person
    invitation = _open(tx, klass, invitation_id)
    if invitation.channel_id != request.channel_id:
        raise Refusal(f"That invitation is in <#{invitation.channel_id}>. Accept it there.")
    guests = invitation.guests
    seat = _seat_for(invitation, me.user_id)
    if (guest := guests[seat]) and guest.accepted:
        raise Refusal("You have your seat already. The match starts when everyone else has accepted.")
    roster.enrol_to_play(tx, klass, me)
    guests[seat] = Guest(me.user_id, me.name, accepted=True, walked_in=guest is None)
    roster.check_can_meet(tx, klass, (guest.user_id for guest in invitation.named if guest.accepted))
    tx.change(invitation, guests=guests, message_id=message_id or invitation.message_id)
    if not all(guest and guest.accepted for guest in guests.values()):
        return invitation

    tx.change(invitation, open=False)
    withdraw(tx, klass.id, {guest.user_id for guest in invitation.named})
    seated = {seat: player for seat, g in guests.items() if g and (player := players.find(tx, klass.id, g.user_id))}
    return _start(tx, klass, request, invitation.options, seated, invitation.message_id)


def _start(
    tx: Tx, klass: Class, request: Request, options: AnyOptions, seated: Mapping[int, Player], message_id: int | None
) -> Match:
    """The board is always a new message, so that nothing said meanwhile is under it."""
    here = request.channel_id
    play.make_way(tx, filter(None, (matches.of_player(tx, player.id) for player in seated.values())))
    if request.threads and (matches.channel_busy(tx, klass.id, here) or tournaments.held_in(tx, klass.id, here)):
        return play.start(tx, klass, options, seated, request.home_id, invitation_message_id=message_id)
    match = play.start(tx, klass, options, seated, request.home_id, channel_id=here)
    if message_id:
        outbox.send(tx, klass.id, here, GameOn(), replacing=message_id)
    return play.answer_with_board(tx, match, request, None)


def decline(tx: Tx, request: Request, invitation_id: int, cancel: bool) -> Invitation | InvitationClosed:
    """The class is never told who declined. A seat that was open to anyone is simply open again."""
    invitation = _open(tx, class_of(tx, request), invitation_id)
    seat = invitation.seat_of(request.person.user_id)
    if seat is None:
        raise Refusal("You have no seat in this invitation, so you can simply ignore it.")
    if seat == invitation.challenger_seat:
        return _close(tx, invitation, "cancelled")
    if cancel:
        raise Refusal("Only the challenger can cancel. You can press Decline.")
    if (guest := invitation.guests[seat]) and guest.walked_in:
        tx.change(invitation, guests=invitation.guests | {seat: None})
        return invitation
    return _close(tx, invitation, "declined")


def waiting_for(tx: Tx, request: Request, *, as_challenger: bool = False) -> int:
    """The newest invitation that a slash command could mean."""
    me = request.person.user_id
    live = invitations.open_in(tx, class_of(tx, request).id)
    mine = [i for i in live if (seat := i.seat_of(me)) is not None and (seat == i.challenger_seat) == as_challenger]
    free = [
        i for i in live if None in i.guests.values() and i.channel_id == request.channel_id and i.seat_of(me) is None
    ]
    found = mine if as_challenger else mine or free
    if not found:
        raise Refusal(f"You have no open invitation. Make one with {PLAY_COMMANDS}.")
    return found[-1].id


def withdraw(tx: Tx, class_id: int, user_ids: set[int | None]) -> None:
    """These people are no longer free, so they give up every seat that they have said yes to."""
    for invitation in invitations.open_in(tx, class_id):
        leaving = {seat: g for seat, g in invitation.guests.items() if g and g.accepted and g.user_id in user_ids}
        if not leaving:
            continue
        if all(guest.walked_in for guest in leaving.values()):
            tx.change(invitation, guests=invitation.guests | dict.fromkeys(leaving))
            timers.put(tx, Job.INVITATION, invitation.id, class_id)
        else:
            _close(tx, invitation, "closed")


def forget(tx: Tx, class_id: int, user_id: int | None) -> None:
    withdraw(tx, class_id, {user_id})
    for invitation in invitations.of_class(tx, class_id):
        if any(guest.user_id == user_id for guest in invitation.named):
            if invitation.open:
                _close(tx, invitation, "closed")
            tx.delete(invitation)


def tick(tx: Tx, invitation_id: int) -> Invitation | None:
    """Returns it if it is still open, as its seats have then changed."""
    invitation = tx.get(Invitation, invitation_id)
    if invitation is None:
        return None
    if invitation.open and tx.now < invitation.made + LIFETIME:
        timers.put(tx, Job.INVITATION, invitation.id, invitation.class_id, invitation.made + LIFETIME)
        return invitation
    if invitation.open:
        _close(tx, invitation, "expired")
    if tx.now < invitation.made + QUIET:
        timers.put(tx, Job.INVITATION, invitation.id, invitation.class_id, invitation.made + QUIET)
    else:
        tx.delete(invitation)
    return None


def _close(tx: Tx, invitation: Invitation, how: Closing) -> InvitationClosed:
    closed = InvitationClosed(how)
    tx.change(invitation, open=False)
    if invitation.message_id:
        outbox.send(tx, invitation.class_id, invitation.channel_id, closed, replacing=invitation.message_id)
    return closed
