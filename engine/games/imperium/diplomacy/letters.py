"""Letters between nations. They are kept until the lock, for spies to steal (N67)."""

from engine.core.refusal import Refusal
from engine.games.imperium import actions as do
from engine.games.imperium.events import LetterArrived
from engine.games.imperium.season.season import Season
from engine.games.imperium.state.affairs import Letter
from engine.games.imperium.state.imperium import Imperium
from engine.games.imperium.state.nation import Nation
from engine.games.imperium.state.news import News

MOST_A_SEASON = 30


def send(season: Season, sender: Nation, action: do.SendLetter) -> None:
    state, recipient = season.state, season.state.find(action.to)
    if recipient is sender:
        raise Refusal(f"{recipient.name} is your own.")
    if recipient.seat is None:
        raise Refusal(f"Nobody plays {recipient.name}.", "Write to the GM with: gm: your words")
    if not action.words:
        raise Refusal("The letter is empty.", f"Write: {action.usage()}")
    if sum(each.sender == sender.id for each in state.letters) >= MOST_A_SEASON:
        raise Refusal(f"You have sent {MOST_A_SEASON} letters this season, which is the limit.")
    signed = not isinstance(action, do.SendAnonymously)
    letter = Letter(sender=sender.id, recipient=recipient.id, words=action.words, signed=signed)
    state.letters.append(letter)
    season.tell(sender, News.LETTER_SENT, "signed" if signed else "anonymous", recipient.name)
    as_read = _as_known_to(state, recipient, letter)
    season.events.append(as_read.model_copy(update={"audience": (recipient.seat,)}))


def files_of(state: Imperium, nation: Nation) -> tuple[LetterArrived, ...]:
    """This season's letters from it and to it, as it knows them."""
    theirs = (each for each in state.letters if nation.id in (each.sender, each.recipient))
    return tuple(_as_known_to(state, nation, each) for each in theirs)


def _as_known_to(state: Imperium, nation: Nation, letter: Letter) -> LetterArrived:
    known = letter.signed or letter.sender == nation.id
    return LetterArrived(
        sender=state.name_of(letter.sender) if known else None,
        recipient=state.name_of(letter.recipient),
        words=letter.words,
    )
