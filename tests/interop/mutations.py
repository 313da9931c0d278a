"""The slips that people make in a file's text."""

import re

KEY = re.compile(r"""^[ \t\[{-]*"?([A-Za-z][\w-]+)"?[ \t]*[:=\]]""")
VALUE = re.compile(r"""^[ \t-]*"?[\w-]+"?[ \t]*[:=][ \t]*(\S.*?),?$""")
WRONG_VALUES = ('""', "7", "-0.5", "true", "[]", "[7]", "{}", '"Not this!"', '"🎈 corpos"', "2026-03-09", "nan", "")


def _change(line, pattern, replace):
    match = pattern.match(line)
    return line[: match.start(1)] + replace(match[1]) + line[match.end(1) :] if match else line


def _typo(word, generator):
    index = generator.randrange(len(word) - 1)
    dropped = word[:index] + word[index + 1 :]
    swapped = word[:index] + word[index + 1] + word[index] + word[index + 2 :]
    return generator.choice([dropped, swapped, word + "s", word[:4], word.capitalize(), "colour"])


def _camel_case(word):
    return re.sub("[_-]([a-z])", lambda match: match[1].upper(), word)


def _without_one(line, characters, generator):
    indexes = [index for index, character in enumerate(line) if character in characters]
    index = generator.choice(indexes) if indexes else len(line)
    return line[:index] + line[index + 1 :]


# Each takes a line and a random generator, and gives what stands in its place.
SLIPS = {
    "line removed": lambda line, _: None,
    "line repeated": lambda line, _: f"{line}\n{line}",
    "key misspelt": lambda line, generator: _change(line, KEY, lambda key: _typo(key, generator)),
    "key in camelCase": lambda line, _: _change(line, KEY, _camel_case),
    "wrong value": lambda line, generator: _change(line, VALUE, lambda _: generator.choice(WRONG_VALUES)),
    "colon in a value": lambda line, _: _change(line, VALUE, lambda _: "Note: be brief"),
    "value wrapped": lambda line, _: _change(line, VALUE, lambda value: value.replace(" ", "\n", 1)),
    "comment": lambda line, generator: line + generator.choice([" # why", "#why", " // why"]),
    "indented": lambda line, generator: generator.choice([" ", "  ", "\t"]) + line,
    "not indented": lambda line, generator: generator.choice([line.lstrip(), line.removeprefix(" ")]),
    "quote lost": lambda line, generator: _without_one(line, "\"'", generator),
    "bracket lost": lambda line, generator: _without_one(line, "[]{}", generator),
    "separator lost": lambda line, generator: _without_one(line, ":=,", generator),
    "hyphen lost": lambda line, generator: _without_one(line, "-", generator),
    "no-break space": lambda line, _: line.replace(": ", ":\u00a0", 1),
}


def mutated(text, generator):
    """Return the text with one slip in its data, and at times with the line ends of Windows."""
    lines = text.split("\n")
    data_end = lines.index("---", 1) + 1 if lines[0] == "---" and "---" in lines[1:] else len(lines)
    while True:
        name = generator.choice(list(SLIPS))
        index = generator.randrange(data_end)
        new_line = SLIPS[name](lines[index], generator)
        if new_line != lines[index]:
            break
    lines[index : index + 1] = [] if new_line is None else [new_line]
    return generator.choice(["\n"] * 8 + ["\r\n"]).join(lines)
