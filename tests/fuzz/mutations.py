"""Ways to spoil a real input a little, so that it gets past the first check and into the parser."""

import copy
import re

NASTY_TEXT = (
    *("\x00", "\ud800", "\u202e", "\u200d", "\ufeff", "\u0301", "\r", "\n", "\t", "\x85", "\x1c"),
    *("²", "٣", "½", "İ", "ß", "ﷺ", "💥", "$x^$", "{}", "{0}", "%s", "\\", "'", '"', '""', "`"),
    *"()[]{}<>,;:=|/.-+*#@!%x ",
    *("0", "-1", "1.5", "1,5", "1/0", "1e99", "nan", "inf", "2147483648", "9" * 15, "9" * 20),
    *("9" * 400, "a" * 41, "none", " and ", " to ", "**", "||", "```", "<@1>", "gm:", "&#0;"),
)
NASTY_VALUES = (
    *(
        None,
        True,
        0,
        -1,
        1,
        2,
        7,
        99,
        10**4,
        10**6,
        -(10**6),
        2**31,
        2**63 - 1,
        2**64,
        10**299,
        10**400,
    ),
    *(0.5, 1e15, 1e308, -1e308, float("nan"), "", " ", "x", "a\nb", "\x00", "\ud800", "W" * 5_000),
    *([], [0], [99, 99], {}, {"99": 1}),
)

_TOKEN = re.compile(r"\w+|\W")


def spoil_text(chance, samples):
    """One of the samples, with a few of its words and marks changed."""
    tokens = _TOKEN.findall(chance.choice(samples))
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(tokens))
        span = slice(at, at + chance.choice((0, 1, 1, 1, 2, 5)))
        match chance.randrange(5):
            case 0:
                tokens[span] = []
            case 1:
                tokens[span] *= chance.choice((2, 3, 30))
            case 2:
                other = _TOKEN.findall(chance.choice(samples))
                start = chance.randint(0, len(other))
                tokens[span] = other[start : start + chance.randint(1, 4)]
            case _:
                tokens[span] = [chance.choice(NASTY_TEXT)]
    return "".join(tokens)


def spoil_bytes(chance, data):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data))
        data[at : at + chance.randint(0, 4)] = chance.randbytes(chance.randint(1, 4))
    return bytes(data)


def spoil_json(chance, document):
    """A copy with one value changed, and where. Each level is as likely as any other to be hit."""
    holder = document = copy.copy(document)
    path = []
    while True:
        key = chance.choice([*holder] if isinstance(holder, dict) else range(len(holder)))
        path.append(key)
        value = holder[key]
        if not (value and isinstance(value, dict | list)) or chance.random() < 0.12:
            break
        holder[key] = copy.copy(value)
        holder = holder[key]
    siblings = [*holder.values()] if isinstance(holder, dict) else holder
    match chance.randrange(8):
        case 0:
            del holder[key]
        case 1:
            holder[key] = chance.choice(siblings)
        case 2 if isinstance(holder, dict):
            holder[str(chance.choice(NASTY_VALUES))] = holder.pop(key)
        case 2:
            holder += [value] * chance.choice((1, 300))
        case _:
            alike = [each for each in NASTY_VALUES if _is_alike(each, value)]
            holder[key] = chance.choice(alike if chance.random() < 0.85 else NASTY_VALUES)
    return document, path


def _is_alike(new, old):
    numbers = (int, float)
    return old is None or type(new) is type(old) or (type(new) in numbers and type(old) in numbers)
