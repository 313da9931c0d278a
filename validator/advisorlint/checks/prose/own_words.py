"""Telling an author's own statements from quotations, titles, questions and other people's words."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Span
from advisorlint.checks.prose.quotations import double_quoted, in_plain_blocks, single_quoted
from advisorlint.checks.prose.titles import idea_names, titles
from advisorlint.readers.document import Document
from advisorlint.readers.markdown.outline import covers, overlapping

MASK = "\ufffc"  # Stands for each character of code, a quotation or a title.

_EMPHASIS_MARKS = lazy_regex(r"\*|(?<![^\W_])_++|_++(?![^\W_])|&nbsp;")
# A link, what is left of one, a link's definition, a URL, or the line of a conflict marker.
_NOT_PROSE = lazy_regex(
    r"(?:\[(?:[^\[\]]|\[[^\[\]]*+\])*+)?\](?:\((?:[^()]|\([^()]*+\))*+\)|\[(?!\^)[^\[\]]*+\])"
    r"|^\[[^\[\]]++\]:(?= *\S+$)|://\S++|^(?:<{7}|>{7}) .*",
    re.MULTILINE,
)
_SENTENCE_END = lazy_regex(r"(?<![.!?…])[.!?…]++[)\]]*+\s++(?=[^a-z])")
_ABBREVIATION = lazy_regex(r"\b(?:[A-HJ-Z]|e\.g|i\.e|vs|cf|[Cc]hs?|pp?|[Vv]ol|Dr|Mrs?|Ms|Prof|St|Jr)\Z")
_CLAUSE_END = lazy_regex(r"[:;(—?]|\s[-–]{1,2}\s|\b(?:ask|asked|wonder|say|think)(?: myself| them)?,")
_QUESTION_TAG = lazy_regex(r", (?:right|okay|OK|no|yes|you know|remember)\Z")
# What one person asks of another in an interview. Only its "me" is the asker's.
_REQUEST = lazy_regex(
    r"\b(?:(?:tell|show|teach|remind) me(?= *+(?:about|more|how|wh[a-z]++|if|an?|one|some|the|your)\b)"
    r"|(?:walk|talk|take|run|point|bring|guide) me (?:through|back|to)"
    r"|help me (?:to )?(?:understand|see|picture|follow)"
    r"|give me (?:an?|one|some|your|the last)(?: \w+)? (?:examples?|sense|time|instance|moment)"
    r"|(?:describe|explain)(?: [\w ]{1,30}?)? (?:to|for) me)\b",
    re.IGNORECASE,
)
_BEFORE_A_REQUEST = lazy_regex(
    r"(?:\A[\W\d]*+|[:;(—–]|\b(?:ask|try|say|with|like|as|them),?)\s*+(?:(?:please|now|so|then|first),?\s++)?\Z",
    re.IGNORECASE,
)

_SPEAKER = (
    r"(?:user|asker|reader|client|customer|caller|student|learner|founder|patient|player|buyer|seller|prospect"
    r"|counterpart|partner|manager|employee|colleague|spouse|child|person|someone|somebody|anyone)s?"
)
_SPEECH_VERB = (
    r"(?:says?|said|saying|asks?|asked|asking|writes?|wrote|types?|typed|tells?|told|thinks?|thinking|replies|reply"
    r"|answers?|complains?|insists?|admits?|claims?|states?|announces?|declares?|protests?|objects?|mentions?"
    r"|pleads?|confess(?:es)?|reports?|(?:opens?|starts?|begins?|arrives?|comes?|responds?)(?: in| back)? with)"
)
# Words that introduce what someone else says. In "a client asks me", the author is still speaking.
_SPEECH_INTRODUCTION = lazy_regex(
    rf"\b(?:{_SPEAKER}(?:\s++(?!(?:I|me|my)\b)[\w'’]++){{0,3}}?\s++{_SPEECH_VERB}\b"
    r"(?!\s++(?:(?:to\s++)?me|(?:for|about|of)\s++(?:me|my))\b)"
    rf"|(?:people|they|you)(?:\s++\w++){{0,2}}?\s++{_SPEECH_VERB}(?:[:,]|\s++(?:some)?things?\s++like)"
    r"|an?(?:\s++(?!(?:I|me|my|of)\b)[\w-]++){1,3}?\s++(?:says|thinks|(?:may|might|will)\s++(?:say|think))\b"
    r"|(?:tells?|telling|says?\s++to)\s++(?:(?:her|him|your|one)self|themselves)"
    r"|(?:the|a)\s++(?:belief|thought|story|script|feeling|excuse)(?:\s++that\b|[:,])"
    r"|(?:requests?|prompts?|phrases?|questions?|messages?|statements?|complaints?|lines?|openers?|words|pronouns)"
    r",?\s++(?:like|such as)(?!\s++mine\b))",
    re.IGNORECASE,
)
_OPENING_CONDITION = lazy_regex(r"[\W\d]*+(?:when|whenever|if|once|after|before|unless|until)\b", re.IGNORECASE)
_AUTHOR_RESUMES = lazy_regex(r"(?:;|,\s++(?:but|so|yet))\s++(?=I\b|my\b)")
_MAIN_CLAUSE = lazy_regex(r"[^\s,:](?:,|,?\s++(?:then|THEN))\s++(?=I\b|my\b)")
_LABEL = lazy_regex(r"^[-+\d.) \t]*+([A-Z][\w ]{0,24}):", re.MULTILINE)
_USER_LABEL = lazy_regex(
    r"(?:(?:example|sample|typical) )?(?:user|client|situation|q|question|prompt|request|trigger|input)s?"
    r"(?: says| asks| phrases| message)? *",
    re.IGNORECASE,
)
_EXAMPLES_OF_REQUESTS = lazy_regex(
    r"\b(?:(?:example|sample|typical|common|user)\s(?:prompt|request|question|message)s|triggers|trigger phrases)\Z",
    re.IGNORECASE,
)
_LONGEST_INTRODUCTION = 200


class Paragraph:
    """One block of a body. Its methods take and return offsets into the block, not into the file."""

    def __init__(self, document: Document, block: Span) -> None:
        self.start = block.start
        self.written = document.source[block]
        outline = document.outline
        self._code = [self._relative(span) for span in overlapping(outline.code, block)]
        quotations = double_quoted(document.source.text, block, outline.in_code if self._code else None)
        self._double_quoted = [self._relative(span) for span in quotations]

    def _relative(self, span: Span) -> Span:
        return Span(max(span.start - self.start, 0), min(span.end - self.start, len(self.written)))

    def is_own_statement(self, offset: int) -> bool:
        """Return whether the author states the word at this offset, and does not quote it or ask it."""
        if covers(self._double_quoted, offset):  # Settles most uses, with nothing more to work out.
            return False
        if self.text[offset] == MASK:
            return False
        return not any(covers(spans, offset) for spans in self._other_speech)

    def is_quoted(self, offset: int) -> bool:
        """Return whether the word at this offset is in quotation marks, in code or in a link."""
        return self._without_quotations[offset] == MASK

    @cached_property
    def _without_quotations(self) -> str:
        text = _mask(self.written, self._code)
        text = _mask(text, self._double_quoted)
        text = _mask(text, (Span(*match.span()) for match in _NOT_PROSE.finditer(text)))
        return _mask(text, single_quoted(text))

    @cached_property
    def text(self) -> str:
        """The block with code, quotations and titles masked, and with spaces for emphasis marks."""
        text = self._without_quotations
        if "*" in text or "_" in text:
            text = _mask(text, titles(self.written))
        text = _mask(text, idea_names(self.written))
        return _EMPHASIS_MARKS.sub(lambda marks: " " * len(marks[0]), text)

    @cached_property
    def _sentence_starts(self) -> list[int]:
        starts = [0]
        for end in _SENTENCE_END.finditer(self.text):
            if not (end[0][0] == "." and _ABBREVIATION.search(self.text, max(end.start() - 5, 0), end.start())):
                starts.append(end.end())
        return starts

    @cached_property
    def sentences(self) -> list[Span]:
        return list(map(Span, self._sentence_starts, [*self._sentence_starts[1:], len(self.text)]))

    def sentence_at(self, offset: int) -> Span:
        return self.sentences[bisect_right(self._sentence_starts, offset) - 1]

    @cached_property
    def _other_speech(self) -> list[list[Span]]:
        """The questions, the requests, the reported speech and the user's turns, each as a sorted list."""
        questions: list[Span] = []
        requests: list[Span] = []
        reported: list[Span] = []
        for sentence in self.sentences:
            requests += _requests(self.text, sentence)
            questions += _questions(self.text, sentence)
            reported += _reported_speech(self.text, sentence)
        return [questions, requests, reported, list(_user_turns(self.text))]


def _mask(text: str, spans: Iterable[Span]) -> str:
    """Replace sorted spans with `MASK`. One that ends a sentence keeps a full stop as its last character."""
    pieces: list[str] = []
    done = 0
    for start, end in spans:
        if start < done or start == end:
            continue
        ends_sentence = text[start:end].rstrip("\"'”’*_").endswith((".", "!", "?"))
        pieces += text[done:start], MASK * (end - start - 1), "." if ends_sentence else MASK
        done = end
    return "".join([*pieces, text[done:]])


def _questions(text: str, sentence: Span) -> Iterator[Span]:
    """Yield the clauses that end in a question mark. In "I ask: why now?", only the last two words are one."""
    start = sentence.start
    for end in _CLAUSE_END.finditer(text, *sentence):
        if end[0] == "?" and not _QUESTION_TAG.search(text, max(start, end.start() - 12), end.start()):
            yield Span(start, end.end())
        start = end.end()


def _requests(text: str, sentence: Span) -> Iterator[Span]:
    follows_a_request = False
    for request in _REQUEST.finditer(text, *sentence):
        look_back = max(sentence.start, request.start() - _LONGEST_INTRODUCTION)
        if follows_a_request or _BEFORE_A_REQUEST.search(text[look_back : request.start()]):
            follows_a_request = True
            yield Span(*request.span())


def _reported_speech(text: str, sentence: Span) -> Iterator[Span]:
    """Yield the words that a user is said to say, up to where the author speaks again."""
    introduction = _SPEECH_INTRODUCTION.search(text, *sentence)
    if introduction is None:
        return
    # In "When a user says no, I wait", the condition ends at the comma.
    ending = _MAIN_CLAUSE if _OPENING_CONDITION.match(text, *sentence) else _AUTHOR_RESUMES
    resumption = ending.search(text, introduction.end(), sentence.end)
    yield Span(introduction.end(), resumption.end() if resumption else sentence.end)


def _user_turns(text: str) -> Iterator[Span]:
    """Yield the text after a label such as `User:`, up to the next line with a label."""
    labels = list(_LABEL.finditer(text))
    ends = [label.start() for label in labels[1:]] + [len(text)]
    for label, end in zip(labels, ends, strict=False):
        if _USER_LABEL.fullmatch(label[1]):
            yield Span(label.end(), end)


def _listed_user_words(document: Document) -> list[Span]:
    """Return the items of each list that a line such as "A user may say:" introduces."""
    entries = []
    previous_end = document.body.start
    is_user_list = False
    for entry in document.outline.entries:
        if text_above := document.source[Span(previous_end, entry.start)].strip():
            line_above = text_above[-_LONGEST_INTRODUCTION:].rpartition("\n")[2]
            is_user_list = _introduces_user_words(line_above.rstrip("*_: "))
        if is_user_list:
            entries.append(entry)
        previous_end = entry.end
    return entries


def _introduces_user_words(line: str) -> bool:
    if _EXAMPLES_OF_REQUESTS.search(line):
        return True
    introductions = _SPEECH_INTRODUCTION.finditer(line)
    return any(line[match.end() :].strip() in ("", "things like", "something like") for match in introductions)


def own_statements(document: Document, matches: Iterable[re.Match[str]]) -> Iterator[tuple[re.Match[str], Paragraph]]:
    """Yield the matches in a body that its author states, each with its paragraph."""
    paragraphs: dict[Span, Paragraph] = {}
    user_words = None
    for match, block in in_plain_blocks(document, matches):
        span = Span(*match.span())
        if block not in paragraphs:
            paragraphs[block] = Paragraph(document, block)
        if not paragraphs[block].is_own_statement(span.start - block.start):
            continue
        if user_words is None:
            user_words = _listed_user_words(document)
        if not overlapping(user_words, span):
            yield match, paragraphs[block]
